"""Reads one goal's folder: its session, and the events that the session does not yet take in."""

import hashlib
import os
import shlex
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path
from typing import Any

from goalgraph.domain import clock
from goalgraph.domain.errors import CorruptWorkspaceError, GoalGraphError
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
from goalgraph.storage import last_session
from goalgraph.storage.event_log import EventLog, event_names
from goalgraph.storage.files import (
    parse_model,
    read_beginning,
    read_bytes,
    read_model,
    read_object,
    unreadable,
)

SAME_SECOND_EVENTS = 32
"""File names give the order of events only roughly, so this many more are read than are sought."""


class NewerFormatError(GoalGraphError):
    """Unlike damage, this is neither worked around nor repaired."""

    code = CorruptWorkspaceError.code


@dataclass(frozen=True)
class StoredGoal:
    session: Session
    unsettled: list[Event] = field(default_factory=list)
    """Events whose write was cut off. `session` takes them in; the files do not yet."""
    warnings: list[str] = field(default_factory=list)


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

    @property
    def events_dir(self) -> Path:
        return self.path / "events"

    @property
    def pages_dir(self) -> Path:
        return self.path / "pages"

    def page_file(self, url: str) -> Path:
        return self.pages_dir / f"{hashlib.sha256(url.encode()).hexdigest()[:16]}.json"

    def new_event_file(self, event: Event) -> Path:
        stamp = clock.display(event.at, "%Y%m%dT%H%M%SZ")
        kind = event.operation.replace("_", "-")
        counters = ("" if number == 1 else f"{number:03}" for number in count(1))
        paths = (self.events_dir / f"{stamp}{counter}-{kind}.json" for counter in counters)
        return next(path for path in paths if not os.path.lexists(path))

    def event_names(self) -> list[str]:
        return event_names(self.events_dir)

    def events(self) -> EventLog:
        return EventLog.read(self.events_dir, self.event_names())

    def events_after(self, seq: int, expected: int) -> list[Event]:
        newest = self._newest(seq, expected).ours if expected else []
        return [event for event in newest if event.seq > seq]

    def claimed_seq(self) -> int:
        """The `last_seq` of a damaged session.json, which may be that of an event that is gone."""
        seq = read_beginning(self.session_file).get("last_seq")
        return seq if isinstance(seq, int) else 0

    def _newest(self, seq: int, expected: int) -> EventLog:
        """Reads the whole log only if its end lacks the events that are expected after `seq`."""
        names = sorted(self.event_names())
        log = EventLog.read(self.events_dir, names[-(abs(expected) + SAME_SECOND_EVENTS) :])
        later = [event.seq for event in log.ours if event.seq > seq]
        is_complete = 0 < expected <= len(later) == later[-1] - seq
        return log if is_complete else EventLog.read(self.events_dir, names)

    def load(self) -> StoredGoal | None:
        """None if no goal is here. Needs no lock, and writes nothing."""
        session = self._session()
        if session is None:
            return self._rebuild()
        session.goal_slug = self.path.name  # a folder that was copied or renamed is its own goal
        if session.last_seq is None or session.event_count is None:
            return _catch_up(session, self.events())
        if unseen := len(self.event_names()) - session.event_count:
            return _catch_up(session, self._newest(session.last_seq, unseen))
        return StoredGoal(session)

    def _session(self) -> Session | None:
        if (data := read_bytes(self.session_file, self._remedy)) is None:
            return None
        if session := last_session.recall(data):
            return session
        try:
            session = parse_model(data, self.session_file, Session, self._remedy)
        except CorruptWorkspaceError:
            self._check_version(read_beginning(self.session_file).get("schema_version"))
            raise
        self._check_version(session.schema_version)
        last_session.remember(data, session)
        return session

    def _check_version(self, version: object) -> None:
        if isinstance(version, int | float) and version > SCHEMA_VERSION:
            raise NewerFormatError(
                f"{self.session_file} has schema_version {version}, and this goalgraph reads up "
                f"to {SCHEMA_VERSION}. Upgrade goalgraph."
            )

    @property
    def _remedy(self) -> str:
        return f"run `goalgraph repair {shlex.quote(self.path.name)}`"

    def _rebuild(self) -> StoredGoal | None:
        # In this order, since a writer that is starting the goal just now writes its event first.
        has_criteria = os.path.lexists(self.criteria_file)
        names = self.event_names()
        log = EventLog.read(self.events_dir, names)
        whole = [event.seq for event in log.ours] == list(range(1, len(names) + 1))
        if names and whole and isinstance(start := log.ours[0], GoalStarted):
            session = begin(start.model_copy(update={"goal_slug": self.path.name}))
            return StoredGoal(_catch_up(session, log).session, log.ours)
        if names or has_criteria:
            raise unreadable(self.session_file, "it is missing", self._remedy)
        return None

    def page(self, url: str) -> Page | None:
        return read_model(self.page_file(url), Page)

    def wrap_up(self) -> dict[str, Any] | None:
        if (stored := read_object(self.wrap_up_file)) is not None:
            return stored
        endings = [event for event in self.events().ours if isinstance(event, GoalFinished)]
        return endings[-1].wrap_up.model_dump() if endings else None


def _catch_up(session: Session, log: EventLog) -> StoredGoal:
    unsettled: list[Event] = []
    last_seq = session.last_seq
    for event in log.ours:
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
    session.last_seq = max([last_seq or 0, *(event.seq for event in log.ours)])
    return StoredGoal(session, unsettled, log.warnings())
