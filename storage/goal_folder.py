"""Reads one goal's folder. Reading needs no lock, and writes nothing."""

import gc
import hashlib
import os
import re
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import count
from pathlib import Path
from typing import Any

from goalgraph.domain import clock
from goalgraph.domain.errors import CorruptWorkspaceError
from goalgraph.domain.goals.events import EditedOutside, Event, addresses, text_hash
from goalgraph.domain.goals.fold import Fold, Goal
from goalgraph.domain.goals.page import Page
from goalgraph.domain.goals.session import PageRecord, Session
from goalgraph.storage.event_log import EventFiles, EventLog, Stamp, event_names, stamp_of
from goalgraph.storage.files import read_bytes, read_model, read_object, unreadable
from goalgraph.storage.intake import Intake, intake
from goalgraph.storage.session_file import (
    SessionDrawer,
    drawn_count,
    is_as_drawn,
    parse_session,
    remedy,
)

GOALS_IN_MEMORY = 4
_CONFLICT_COPY = re.compile(r"session(?!\.json$).*(\.json$|conflict)", re.IGNORECASE)


@dataclass(frozen=True)
class StoredGoal:
    goal: Goal
    unseen: list[Event] = field(default_factory=list)
    """Events that `goal` takes in, and the files drawn from it may not yet."""
    edit: EditedOutside | None = None
    """An edit to session.json that `goal` takes in, and the log does not yet."""
    warnings: list[str] = field(default_factory=list)
    names_its_events: bool = True
    """Another client's session.json does not, and must before the log grows."""


class _Memory:
    """What this process has read of a goal. It is used only while the files are the same."""

    def __init__(self, path: Path) -> None:
        self.lock = threading.RLock()
        self.events = EventFiles(path / "events")
        self.fold = Fold(path.name)
        self.drawer = SessionDrawer()
        self.files: tuple[bytes | None, Stamp, int] | None = None
        self.stored: StoredGoal | None = None
        self.hashes: dict[str, str | None] = {}
        """By URL, for pages whose events hold none."""


@contextmanager
def _without_collecting() -> Iterator[None]:
    """A long log is many objects and no garbage. Searching them would double the time to load."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


_memory_of = lru_cache(maxsize=GOALS_IN_MEMORY)(_Memory)
_last_session = lru_cache(maxsize=1)(parse_session)
_last_folded: Path | None = None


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
    def wrap_ups_dir(self) -> Path:
        """The wrap-ups that the goal had before it was reopened."""
        return self.path / "wrap-ups"

    @property
    def events_dir(self) -> Path:
        return self.path / "events"

    @property
    def pages_dir(self) -> Path:
        return self.path / "pages"

    def page_file(self, url: str) -> Path:
        """For the first text that was read at this address."""
        return self.pages_dir / f"{hashlib.sha256(url.encode()).hexdigest()[:16]}.json"

    def later_texts_dir(self, url: str) -> Path:
        return self.page_file(url).with_suffix("")

    def new_event_file(self, event: Event) -> Path:
        stamp = clock.display(event.at, "%Y%m%dT%H%M%SZ")
        kind = event.operation.replace("_", "-")
        counters = ("" if number == 1 else f"{number:03}" for number in count(1))
        paths = (self.events_dir / f"{stamp}{counter}-{kind}.json" for counter in counters)
        return next(path for path in paths if not os.path.lexists(path))

    def event_names(self) -> list[str]:
        return event_names(self.events_dir)

    def events(self) -> EventLog:
        memory = _memory_of(self.path)
        with memory.lock:
            return self._log(memory, self.event_names())

    def fold(self, events: list[Event]) -> Goal:
        memory = _memory_of(self.path)
        with memory.lock:
            return memory.fold.goal(events)

    def intake(self, file: Session, data: bytes) -> Intake:
        memory = _memory_of(self.path)
        with memory.lock:
            log = self._log(memory, names := self.event_names())
            return intake(memory.fold, log, file, data, len(names))

    def session(self) -> Session | None:
        """None if no goal is here. While session.json is as it was drawn, no event is read."""
        data = self._session_bytes()
        if data is not None and self.path != _last_folded:
            file = _last_session(data, self.session_file)
            if file.event_count == len(self.event_names()) and is_as_drawn(data):
                return file
        stored = self._load(data)
        return stored.goal.session if stored else None

    def load(self) -> StoredGoal | None:
        """None if no goal is here."""
        return self._load(self._session_bytes())

    def _session_bytes(self) -> bytes | None:
        return read_bytes(self.session_file, remedy(self.session_file))

    def _load(self, data: bytes | None) -> StoredGoal | None:
        """session.json is read before the events, since a writer writes them the other way."""
        global _last_folded
        has_criteria = data is None and os.path.lexists(self.criteria_file)
        if data is None and not (has_criteria or self.event_names()):
            return None
        memory = _memory_of(self.path)
        with memory.lock, _without_collecting():
            stamp, names = stamp_of(self.events_dir), self.event_names()
            if memory.files != (data, stamp, len(names)):
                log = self._log(memory, names)
                found = self._rebuilt(log) if data is None else self._compared(log, data, names)
                events = [*log.ours, found.edit] if found.edit else log.ours
                counted = None if data is None else drawn_count(data)
                warnings = log.warnings() if found.edit or counted != len(names) else []
                memory.stored = StoredGoal(
                    memory.fold.goal(events), found.unseen, found.edit, warnings, bool(counted)
                )
                memory.files = (data, stamp, len(names))
            _last_folded = self.path
            return memory.stored

    def _log(self, memory: _Memory, names: list[str]) -> EventLog:
        if memory.events.refresh(names):
            memory.fold, memory.files = Fold(self.path.name), None
            memory.hashes.clear()
        return memory.events.log()

    def _compared(self, log: EventLog, data: bytes, names: list[str]) -> Intake:
        is_current = drawn_count(data) == len(names) == len(log.ours) == log.last_seq
        if is_current and is_as_drawn(data):
            return Intake()
        file = _last_session(data, self.session_file)
        found = intake(_memory_of(self.path).fold, log, file, data, len(names))
        if found.edit and found.edit.goal.given.get("status") == "finished":
            with suppress(CorruptWorkspaceError):
                found.edit.wrap_up = read_object(self.wrap_up_file)
        return found

    def _rebuilt(self, log: EventLog) -> Intake:
        is_whole = log.describes_goal and log.is_whole(log.last_seq) and not log.unreadable
        if not is_whole or log.not_taken_in():
            raise unreadable(self.session_file, "it is missing", remedy(self.session_file))
        return Intake(log.ours)

    def drawn(self, session: Session, event_count: int) -> bytes:
        memory = _memory_of(self.path)
        with memory.lock:
            return memory.drawer.drawn(session, event_count)

    def note_event(self, path: Path, event: Event) -> None:
        """Saves reading back what this process has just written."""
        memory = _memory_of(self.path)
        with memory.lock:
            memory.events.written(path.name, event)

    def note_session(self, data: bytes, goal: Goal, event_count: int) -> None:
        memory = _memory_of(self.path)
        with memory.lock:
            if len(memory.events.files) == event_count:
                memory.files = (data, stamp_of(self.events_dir), event_count)
                memory.stored = StoredGoal(goal)

    def conflict_warnings(self) -> list[str]:
        return [
            f"{path} looks like a sync tool's conflict copy. The goal holds the events of both "
            "copies; delete that file unless it has edits by hand that you want."
            for path in sorted(self.path.glob("session*"))
            if _CONFLICT_COPY.match(path.name)
        ]

    def unjudged_page_files(self, log: EventLog, session: Session | None) -> list[Path]:
        """Their events were lost, to a crash or to a merge that kept one of two equal names."""
        urls = {url for event in (*log.ours, *log.theirs) for url in addresses(event)}
        urls |= {page.url for page in session.pages} if session else set()
        return sorted(set(self.pages_dir.glob("*.json")) - set(map(self.page_file, urls)))

    def page(self, url: str) -> Page | None:
        """The text that the goal's judgement of this address rests on."""
        return read_model(self.text_file(url), Page)

    def text(self, url: str) -> str | None:
        with suppress(CorruptWorkspaceError):
            if page := self.page(url):
                return page.extracted_text
        return None

    def text_file(self, url: str) -> Path:
        later_texts = self.later_texts_dir(url)
        if later_texts.is_dir() and (stored := self.load()) and (page := stored.goal.page(url)):
            later = later_texts / f"{page.text_hash}.json"
            if later.exists():
                return later
        return self.page_file(url)

    def page_with_text(self, goal: Goal, wanted: str) -> PageRecord | None:
        """The goal's page whose text has this hash."""
        if key := goal.hashes.get(wanted):
            return goal.pages[key].record
        known = _memory_of(self.path).hashes
        for page in goal.pages.values() if len(goal.hashes) < len(goal.pages) else ():
            url = page.record.url
            if page.text_hash is None:
                if url not in known:
                    known[url] = self.first_text_hash(url)
                if known[url] == wanted:
                    return page.record
        return None

    def first_text_hash(self, url: str) -> str | None:
        with suppress(CorruptWorkspaceError):
            if page := read_model(self.page_file(url), Page):
                return text_hash(page.extracted_text)
        return None

    def wrap_up(self) -> dict[str, Any] | None:
        """The latest, which a goal keeps when it is reopened."""
        if (stored := read_object(self.wrap_up_file)) is not None:
            return stored
        endings = self.fold(self.events().ours).endings
        return endings[-1].wrap_up if endings else None
