"""Reads one goal's folder: its session, and the events that the session does not yet take in."""

import hashlib
import os
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path
from typing import Any

from pydantic import RootModel

from goalgraph.domain import clock
from goalgraph.domain.errors import CorruptWorkspaceError
from goalgraph.domain.goals.events import (
    Event,
    GoalFinished,
    GoalStarted,
    PageEvaluated,
    advance,
    begin,
)
from goalgraph.domain.goals.page import Page
from goalgraph.domain.goals.session import SCHEMA_VERSION, Session
from goalgraph.storage.files import read_model, read_object, unreadable


@dataclass(frozen=True)
class StoredGoal:
    session: Session
    unsettled: list[Event] = field(default_factory=list)
    """Events whose write was cut off. `session` takes them in; the files do not yet."""


@dataclass(frozen=True)
class GoalFolder:
    path: Path

    @property
    def session_file(self) -> Path:
        return self.path / "session.json"

    @property
    def criteria_file(self) -> Path:
        return self.path / "criteria.json"

    @property
    def wrap_up_file(self) -> Path:
        return self.path / "wrap-up.json"

    def page_file(self, url: str) -> Path:
        return self.path / "pages" / f"{hashlib.sha256(url.encode()).hexdigest()[:16]}.json"

    def new_event_file(self, event: Event) -> Path:
        stamp = clock.display(event.at, "%Y%m%dT%H%M%SZ")
        kind = event.operation.replace("_", "-")
        counters = ("" if number == 1 else f"{number:03}" for number in count(1))
        paths = (self.path / "events" / f"{stamp}{counter}-{kind}.json" for counter in counters)
        return next(path for path in paths if not os.path.lexists(path))

    def event_names(self) -> list[str]:
        try:
            names = os.listdir(self.path / "events")  # noqa: PTH208 (Path objects cost more)
        except OSError:
            return []
        return [name for name in names if name.endswith(".json") and not name.startswith(".")]

    def events(self) -> list[Event]:
        """Our events in order. Other clients' have no `seq`; the session is their only record."""
        return sorted(self._readable_events(), key=lambda event: event.seq)

    def _readable_events(self) -> Iterator[Event]:
        for name in self.event_names():
            with suppress(CorruptWorkspaceError):
                event = read_model(self.path / "events" / name, RootModel[Event])
                if event and event.root.seq:
                    yield event.root

    def load(self) -> StoredGoal | None:
        """None if no goal is here. Needs no lock, and writes nothing."""
        session = read_model(self.session_file, Session)
        if session is None:
            return self._rebuild()
        if session.schema_version > SCHEMA_VERSION:
            raise CorruptWorkspaceError(
                f"{self.session_file} has schema_version {session.schema_version}, and this "
                f"goalgraph reads up to {SCHEMA_VERSION}. Upgrade goalgraph."
            )
        session.goal_slug = self.path.name  # a folder that was copied or renamed is its own goal
        if session.event_count == len(self.event_names()):
            return StoredGoal(session)
        return _catch_up(session, self.events())

    def _rebuild(self) -> StoredGoal | None:
        events = self.events()
        whole = [event.seq for event in events] == list(range(1, len(self.event_names()) + 1))
        if events and whole and isinstance(events[0], GoalStarted):
            session = begin(events[0].model_copy(update={"goal_slug": self.path.name}))
            return StoredGoal(_catch_up(session, events).session, events)
        if self.event_names() or os.path.lexists(self.criteria_file):
            raise unreadable(self.session_file, "it is missing, and its events cannot rebuild it")
        return None

    def page(self, url: str) -> Page | None:
        return read_model(self.page_file(url), Page)

    def wrap_up(self) -> dict[str, Any] | None:
        if (stored := read_object(self.wrap_up_file)) is not None:
            return stored
        endings = [event for event in self.events() if isinstance(event, GoalFinished)]
        return endings[-1].wrap_up.model_dump() if endings else None


def _catch_up(session: Session, events: list[Event]) -> StoredGoal:
    unsettled: list[Event] = []
    last_seq = session.last_seq
    for event in events:
        if isinstance(event, GoalStarted) or event.seq <= (last_seq or 0):
            continue
        after = advance(session, event)
        # A session that another client wrote does not say which events it takes in. Only a page
        # that it lacks is surely missing.
        if last_seq is not None or (
            isinstance(event, PageEvaluated) and len(after.pages) > len(session.pages)
        ):
            session = after
            unsettled.append(event)
    session.last_seq = max([last_seq or 0, *(event.seq for event in events)])
    return StoredGoal(session, unsettled)
