"""What our checkpointers add to LangGraph's: failures become warnings, and threads are tidied."""

import time
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cached_property
from typing import Any, ClassVar
from uuid import uuid4

from langchain_core.runnables import RunnableConfig
from langgraph.checkpoint.base import BaseCheckpointSaver, CheckpointTuple

from goalgraph.storage.files import cause_of

ONE_OFF = "one-off-"
LONG_RUN = "long-run-"
"""A one-off thread that is worth going on with after a kill, for this long:"""
LONG_RUN_SECONDS = 7 * 24 * 3_600
ABANDONED_SECONDS = 600
"""A request that is still running by then loses nothing: its state is in its own memory."""
_CHECKPOINT_KEYS = {"v", "id", "ts", "channel_values", "channel_versions", "versions_seen"}


def one_off_thread(prefix: str = ONE_OFF) -> str:
    """A name that sorts by age."""
    return f"{prefix}{int(time.time())}-{uuid4().hex}"


class WorkspaceSaver(BaseCheckpointSaver[str], ABC):
    """Goes before one of LangGraph's savers among a class's bases."""

    failure: ClassVar[type[Exception]]
    place = ""

    @cached_property
    def warnings(self) -> list[str]:
        return []

    def warn(self, error: Exception) -> None:
        self.warnings[:] = [
            f"Could not keep checkpoints in {self.place}: {cause_of(error)}. They serve only to "
            "remember a thread's goal and to resume work; goals and pages are stored apart."
        ]

    def get_tuple(self, config: RunnableConfig) -> CheckpointTuple | None:
        with self._attempt():
            return self._readable(config)
        return None

    def put(self, config: RunnableConfig, *arguments: Any, **options: Any) -> RunnableConfig:
        with self._attempt():
            return super().put(config, *arguments, **options)
        return config

    def put_writes(self, *arguments: Any, **options: Any) -> None:
        with self._attempt():
            super().put_writes(*arguments, **options)

    def delete_thread(self, thread_id: str) -> None:
        with self._attempt():
            super().delete_thread(thread_id)

    def delete_threads(self, prefix: str) -> None:
        with self._attempt():
            for thread in self._thread_ids(prefix):
                self.delete_thread(thread)

    def tidy(self, thread: str) -> None:
        """After a request: keep what its thread needs, and drop what killed processes left."""
        with self._attempt():
            if thread.startswith((ONE_OFF, LONG_RUN)):
                self.delete_thread(thread)
            else:
                self._keep_latest(thread)
            too_old = f"{ONE_OFF}{int(time.time()) - ABANDONED_SECONDS}"
            for other in self._thread_ids(ONE_OFF):
                if other < too_old and not self._is_paused(other):
                    self.delete_thread(other)
            for other in self._thread_ids(LONG_RUN):
                if other < f"{LONG_RUN}{int(time.time()) - LONG_RUN_SECONDS}":
                    self.delete_thread(other)

    def _readable(self, config: RunnableConfig) -> CheckpointTuple | None:
        """A thread whose checkpoint is garbled begins afresh, or it would fail for ever."""
        with suppress(ValueError, TypeError, NotImplementedError):
            found = super().get_tuple(config)
            if found is None or _CHECKPOINT_KEYS.issubset(found.checkpoint):
                return found
        self.warn(ValueError("a thread's checkpoint was damaged, and is dropped"))
        self.delete_thread(config["configurable"]["thread_id"])
        return None

    def _is_paused(self, thread: str) -> bool:
        latest = self._readable({"configurable": {"thread_id": thread}})
        writes = latest.pending_writes if latest else None
        return any(channel == "__interrupt__" for _, channel, _ in writes or ())

    @abstractmethod
    def _thread_ids(self, prefix: str) -> list[str]: ...

    @abstractmethod
    def _keep_latest(self, thread: str) -> None: ...

    @contextmanager
    def _attempt(self) -> Iterator[None]:
        try:
            yield
        except self.failure as error:
            self.warn(error)
