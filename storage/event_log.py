"""Reads a goal's events: ours, which have a `seq`, and the evaluations that other clients left."""

import hashlib
import os
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from pydantic import RootModel, ValidationError

from goalgraph.domain.errors import CorruptWorkspaceError
from goalgraph.domain.goals.events import (
    EditedOutside,
    Erased,
    Event,
    GoalStarted,
    PageEvaluated,
    addresses,
    in_order,
)
from goalgraph.domain.goals.session import PageRecord
from goalgraph.domain.urls import page_key
from goalgraph.storage.files import read_model, read_object

DERIVED_ID = "seq-"
"""Begins the id of an event that was stored before events had ids."""

Stamp = tuple[int, int, int] | None
_OurEvent = RootModel[Event]


def event_names(folder: Path) -> list[str]:
    try:
        names = os.listdir(folder)  # noqa: PTH208 (Path objects cost more)
    except OSError:
        return []
    return [name for name in names if name[-5:] == ".json" and name[0] != "."]


def stamp_of(path: Path | str) -> Stamp:
    try:
        status = os.stat(path)  # noqa: PTH116 (Path objects cost more)
    except OSError:
        return None
    return status.st_ino, status.st_size, status.st_mtime_ns


class EventFile(NamedTuple):
    stamp: Stamp
    event: Event | None
    is_readable: bool = True


@dataclass(frozen=True)
class EventLog:
    ours: list[Event] = field(default_factory=list)
    """In order. A copy of an event, such as a sync tool makes, is left out."""
    theirs: list[PageEvaluated] = field(default_factory=list)
    """In the order of their file names."""
    unreadable: list[Path] = field(default_factory=list)

    @property
    def last_seq(self) -> int:
        return self.ours[-1].seq if self.ours else 0

    @property
    def has_ids(self) -> bool:
        return any(not event.id.startswith(DERIVED_ID) for event in self.ours)

    @property
    def describes_goal(self) -> bool:
        return any(
            isinstance(event, GoalStarted) or (isinstance(event, EditedOutside) and event.is_first)
            for event in self.ours
        )

    def is_whole(self, up_to: int) -> bool:
        return len({event.seq for event in self.ours if event.seq <= up_to}) >= up_to

    def contested(self) -> set[int]:
        """The `seq` values that two copies of the workspace have each used."""
        return {seq for seq, n in Counter(event.seq for event in self.ours).items() if n > 1}

    def not_taken_in(self) -> list[PageEvaluated]:
        """Their evaluations of pages that none of our events speaks of."""
        if not self.theirs:
            return []
        known = {page_key(url) for event in self.ours for url in addresses(event)}
        return [event for event in self.theirs if page_key(event.url) not in known]

    def warnings(self) -> list[str]:
        return [
            f"{path} cannot be read, and is passed over. If the goal lacks the change that it "
            "held, make that change again."
            for path in self.unreadable
        ]


class EventFiles:
    """A folder of events, each of which is parsed once."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self.files: dict[str, EventFile] = {}

    def refresh(self, names: Iterable[str]) -> bool:
        """Returns whether a file that was known has changed or gone."""
        before, self.files = self.files, {}
        prefix = f"{self._folder}{os.sep}"
        for name in names:
            stamp, known = stamp_of(prefix + name), before.get(name)
            is_same = known and known.stamp == stamp
            self.files[name] = known if known and is_same else _read(self._folder / name, stamp)
        return any(self.files.get(name) is not known for name, known in before.items())

    def written(self, name: str, event: Event) -> None:
        self.files[name] = EventFile(stamp_of(self._folder / name), event)

    def log(self) -> EventLog:
        log, ours = EventLog(), dict[str, Event]()
        for name in sorted(self.files):
            _, event, is_readable = self.files[name]
            if not is_readable:
                log.unreadable.append(self._folder / name)
            elif event and event.seq:
                if event.id not in ours or isinstance(event, Erased):
                    ours[event.id] = event
            elif isinstance(event, PageEvaluated):
                log.theirs.append(event)
        log.ours.extend(sorted(ours.values(), key=in_order))
        return log


def _read(path: Path, stamp: Stamp) -> EventFile:
    with suppress(CorruptWorkspaceError):
        if (parsed := read_model(path, _OurEvent)) and (event := parsed.root).seq > 0:
            if "id" not in event.model_fields_set:
                event.id = _derived_id(event)
            if isinstance(event, PageEvaluated):
                for claim in event.claims:  # which saves the fold a copy of each
                    vars(claim)["source_url"] = event.url
            return EventFile(stamp, event)
    with suppress(CorruptWorkspaceError, ValidationError, TypeError):
        fields = read_object(path) or {}
        if "seq" not in fields:
            return EventFile(stamp, _their_evaluation(fields, path.name))
    return EventFile(stamp, None, is_readable=False)


def _derived_id(event: Event) -> str:
    identity = f"{event.at} {event.operation} {addresses(event)}".encode(errors="replace")
    return f"{DERIVED_ID}{event.seq}-{hashlib.sha256(identity).hexdigest()[:8]}"


def _their_evaluation(fields: dict[str, object], name: str) -> PageEvaluated | None:
    if "url" not in fields:
        return None
    record = PageRecord.model_validate(fields)
    record.evaluated_at = record.evaluated_at or _time_in(name)
    judged = {part: fields.get(part) for part in ("findings", "candidates", "criteria_relevance")}
    return PageEvaluated.of_record(record, **judged)


def _time_in(name: str) -> str:
    try:
        return f"{datetime.fromisoformat(name.partition('Z')[0]).isoformat()}Z"
    except ValueError:
        return ""
