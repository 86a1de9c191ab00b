"""Reads a goal's events: ours, which have a `seq`, and the evaluations that other clients left."""

import os
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from typing import Any, Self

from pydantic import RootModel, ValidationError

from goalgraph.domain.errors import CorruptWorkspaceError
from goalgraph.domain.goals.events import Event, PageEvaluated
from goalgraph.domain.goals.session import PageRecord
from goalgraph.storage.files import read_model, read_object

_OurEvent = RootModel[Event]


def event_names(folder: Path) -> list[str]:
    try:
        names = os.listdir(folder)  # noqa: PTH208 (Path objects cost more)
    except OSError:
        return []
    return [name for name in names if name.endswith(".json") and not name.startswith(".")]


@dataclass
class EventLog:
    ours: list[Event] = field(default_factory=list)
    """In `seq` order."""
    theirs: list[PageEvaluated] = field(default_factory=list)
    """In the order of their file names."""
    unreadable: list[Path] = field(default_factory=list)

    @classmethod
    def read(cls, folder: Path, names: Iterable[str]) -> Self:
        log = cls()
        for name in sorted(names):
            try:
                log._add(folder / name)
            except CorruptWorkspaceError:
                log.unreadable.append(folder / name)
        log.ours.sort(key=lambda event: event.seq)
        return log

    def warnings(self) -> list[str]:
        return [
            f"{path} cannot be read, and is passed over. If the goal lacks the change that it "
            "held, make that change again."
            for path in self.unreadable
        ]

    def _add(self, path: Path) -> None:
        with suppress(CorruptWorkspaceError):
            if (event := read_model(path, _OurEvent)) and event.root.seq:
                self.ours.append(event.root)
                return
        fields = read_object(path) or {}
        if "seq" in fields:
            self.unreadable.append(path)
        elif "url" in fields:
            try:
                self.theirs.append(_their_evaluation(fields, path.name))
            except (ValidationError, TypeError):
                self.unreadable.append(path)


def _their_evaluation(fields: dict[str, Any], name: str) -> PageEvaluated:
    """They quote nothing, and need not say more of a page than its address."""
    record = PageRecord.model_validate(fields)
    unquoted = {"type": "other", "quote": "", "start": 0, "end": 0}
    return PageEvaluated.model_validate(
        record.model_dump(include={"url", "relevance", "confidence", "reasoning"})
        | {
            "title": record.title or "",
            "at": record.evaluated_at or _time_in(name),
            "findings": [unquoted | finding for finding in fields.get("findings") or ()],
            "candidates": fields.get("candidates") or [],
            "criteria_relevance": fields.get("criteria_relevance") or [],
        }
    )


def _time_in(name: str) -> str:
    try:
        return f"{datetime.fromisoformat(name.partition('Z')[0]).isoformat()}Z"
    except ValueError:
        return ""
