"""The files of research: each run's own until it ends, and what a goal's runs have discarded."""

import hashlib
import json
import shutil
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from goalgraph.domain.errors import InvalidInputError
from goalgraph.domain.goals.session import Session
from goalgraph.domain.urls import page_key
from goalgraph.storage.batches import BatchFolder
from goalgraph.storage.files import write_atomically
from goalgraph.storage.workspace import Workspace

_NOTE, _CANCELLED = "run.json", "cancelled"


class RunFolder(BatchFolder):
    @classmethod
    def named(cls, workspace: Workspace, batch_id: str) -> Self:
        if not batch_id.replace("-", "").isalnum():
            raise InvalidInputError("run: is not the name of a run.")
        return cls(workspace.private_file("research") / batch_id)

    @classmethod
    def all(cls, workspace: Workspace) -> list[Self]:
        return [cls(path) for path in sorted(workspace.private_file("research").glob("*/"))]

    def for_page(self, number: int) -> BatchFolder:
        return BatchFolder(self.path / f"page-{number:d}")

    def note_thread(self, slug: str, thread: str) -> None:
        self.write(_NOTE, json.dumps([slug, thread]).encode())

    def slug_and_thread(self) -> tuple[str, str]:
        """Empty if the run did not come through the main graph."""
        with suppress(ValueError, TypeError):
            slug, thread = json.loads(self.read(_NOTE) or b"")
            return str(slug), str(thread)
        return "", ""

    def cancel(self) -> None:
        if self.path.is_dir():
            self.write(_CANCELLED, b"yes")

    @property
    def is_cancelled(self) -> bool:
        return bool(self.read(_CANCELLED))

    def delete(self) -> None:
        shutil.rmtree(self.path, ignore_errors=True)


@dataclass(frozen=True)
class Discards:
    """It holds digests, so it is no reading history. Losing it costs only fetches."""

    path: Path

    @classmethod
    def of(cls, workspace: Workspace, session: Session) -> Self:
        """A goal that is reworded, or begun again under its slug, starts with none."""
        goal = _digest(f"{session.goal_slug} {session.started_at} {session.goal_text}")
        return cls(workspace.private_file("discarded") / f"{goal}.txt")

    def among(self, urls: list[str]) -> set[str]:
        known = self._known()
        return {url for url in urls if _digest(page_key(url)) in known}

    def add(self, urls: list[str]) -> None:
        if urls:
            digests = self._known() | {_digest(page_key(url)) for url in urls}
            with suppress(OSError):
                write_atomically(self.path, "\n".join(sorted(digests)).encode())

    def _known(self) -> set[str]:
        try:
            return set(self.path.read_text(encoding="ascii", errors="replace").split())
        except OSError:
            return set()


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:20]
