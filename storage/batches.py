"""What a `read` needs in order to go on after it is cut off. It is kept until the read ends."""

import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Self
from uuid import uuid4

from filelock import FileLock, Timeout

from goalgraph.storage.files import write_atomically
from goalgraph.storage.workspace import Workspace


@dataclass(frozen=True)
class BatchFolder:
    path: Path

    @classmethod
    def new(cls, workspace: Workspace) -> Self:
        return cls.named(workspace, f"{time.time_ns()}-{uuid4().hex[:8]}")

    @classmethod
    def named(cls, workspace: Workspace, batch_id: str) -> Self:
        return cls(workspace.private_file("batches") / batch_id)

    @classmethod
    def all(cls, workspace: Workspace) -> list[Self]:
        """Oldest first."""
        return [cls(path) for path in sorted(workspace.private_file("batches").glob("*/"))]

    @property
    def id(self) -> str:
        return self.path.name

    @contextmanager
    def claimed(self) -> Iterator[bool]:
        """Yields False if another process is at work on it. A claim dies with its holder."""
        lock = FileLock(self.path / "lock")
        is_free = True
        try:
            self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
            lock.acquire(blocking=False)
        except Timeout:
            is_free = False
        except OSError:
            pass  # nobody else can take up a batch that cannot be stored
        try:
            yield is_free
        finally:
            lock.release()
            if is_free and not self.names():
                shutil.rmtree(self.path, ignore_errors=True)

    def names(self) -> list[str]:
        return [path.name for path in self.path.glob("*") if path.name != "lock"]

    def write(self, name: str, data: bytes) -> list[str]:
        """Returns a warning if it could not."""
        try:
            write_atomically(self.path / name, data)
        except OSError as error:
            return [f"Could not write {self.path / name}: {error.strerror or error}."]
        return []

    def read(self, name: str) -> bytes | None:
        try:
            return (self.path / name).read_bytes()
        except OSError:
            return None

    def remove(self, *names: str) -> None:
        for name in names:
            with suppress(OSError):
                (self.path / name).unlink()
