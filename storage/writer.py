"""Every write to a workspace.

A change is stored in this order: the page, the event, the files drawn from the session, and
session.json. Since session.json comes last, an event that it does not take in marks a write that
was cut off, and the next writer finishes it.
"""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from goalgraph.domain.errors import CorruptWorkspaceError, GoalGraphError
from goalgraph.domain.goals.conclusion import WrapUp
from goalgraph.domain.goals.events import (
    Change,
    Event,
    GoalFinished,
    GoalStarted,
    PageEvaluated,
    advance,
    begin,
)
from goalgraph.domain.goals.page import Page
from goalgraph.domain.goals.session import PageRecord, Session
from goalgraph.domain.goals.slugs import numbered
from goalgraph.domain.urls import page_key
from goalgraph.storage import copies, files, history, last_session, views
from goalgraph.storage.intent import Intent, clear_intent, note_intent, noted_intent
from goalgraph.storage.locks import locked
from goalgraph.storage.workspace import Workspace


@contextmanager
def writing(workspace: Workspace) -> Iterator["Writer"]:
    with locked(workspace) as warnings:
        has_lock = not warnings
        # A lock file that fails does so for every writer. A database may fail for this one alone.
        writer = Writer(workspace, warnings, may_write=has_lock or not workspace.database_url)
        if has_lock and (intent := noted_intent(workspace)):
            writer.recover(intent)
        yield writer
        if has_lock:
            clear_intent(workspace)


def finish_cut_off_write(workspace: Workspace) -> None:
    """For a request that may end before it writes, or that depends on which goal is active."""
    if noted_intent(workspace):
        with writing(workspace):
            pass


@dataclass
class Writer:
    """Holds the workspace's lock. A write that fails becomes a warning, and the others go on."""

    workspace: Workspace
    warnings: list[str]
    may_write: bool = True
    _intent: Intent | None = None

    def recover(self, intent: Intent) -> None:
        """Finish what a writer was doing when it died."""
        self._intent = intent
        with suppress(GoalGraphError):  # damage is reported to whoever asks for that goal
            self.remove_drafts(intent.slug)
            if (session := self.open(intent.slug)) and intent.activate:
                self.activate(session)
        self._intent = None

    def remove_drafts(self, slug: str) -> None:
        folder = self.workspace.folder(slug)
        shared = (self.workspace.goals_dir, self.workspace.memory_dir)
        files.remove_drafts(folder.path, folder.events_dir, folder.pages_dir, *shared)

    def open(self, slug: str) -> Session | None:
        """The goal as it stands now, with any cut-off write finished."""
        goal = self.workspace.folder(slug).load()
        if goal is None:
            return None
        self.warnings.extend(goal.warnings)
        if goal.unsettled:
            self.settle(goal.session, goal.unsettled)
        return goal.session

    def settle(self, session: Session, events: Sequence[Event]) -> None:
        """Write the files that events change, some of which may be written already."""
        self._intend(session.goal_slug)
        self._draw(session, events, again=True)
        self._write_session(session)

    def start(self, event: GoalStarted, *, activate: bool = False) -> Session:
        """Store a goal under the first slug that is free, from the one that it asks for.

        If another writer has just started the same goal, that one is returned.
        """
        for slug in numbered(event.goal_slug):
            try:
                holder = self.open(slug)
            except GoalGraphError as error:
                self.warnings.append(f"The slug {slug!r} was passed over: {error}")
                continue
            if holder is None or holder.is_active_for(event.goal_text):
                break
        event = event.model_copy(update={"goal_slug": slug, "seq": 1})
        session = holder or begin(event)
        self._intend(slug, activate=activate)
        if (holder or self._commit(session, event)) and activate:
            self.activate(session)
        return session

    def record(self, session: Session, event: Change) -> Session:
        self._intend(session.goal_slug)
        if session.event_count is None:
            # Another client's file must say which events it takes in, before we add to them.
            self._write_session(session)
        event = event.model_copy(update={"seq": (session.last_seq or 0) + 1})
        session = advance(session, event)
        self._commit(session, event)
        return session

    def record_without_session(
        self, slug: str, page: Page, event: PageEvaluated
    ) -> PageRecord | None:
        """For a goal whose session.json is damaged. The event joins it once it is mended.

        If an event already holds this page, nothing is written and its record is returned.
        """
        folder = self.workspace.folder(slug)
        log = folder.events()
        for earlier in (*log.theirs, *log.ours):
            if isinstance(earlier, PageEvaluated) and page_key(earlier.url) == page_key(page.url):
                return earlier.record()
        self.keep_page(slug, page)
        # An unreadable event may be the last, and then the session has used up its number.
        last = (log.ours[-1].seq if log.ours else 0) + len(log.unreadable)
        seq = max(last, folder.claimed_seq()) + 1
        self._write_event(slug, event.model_copy(update={"seq": seq}))
        return None

    def keep_page(self, slug: str, page: Page) -> None:
        self._intend(slug)
        path = self.workspace.folder(slug).page_file(page.url)
        self._write_json(path, page.model_dump(exclude_none=True))

    def keep_wrap_up(self, slug: str, wrap_up: WrapUp) -> None:
        self._intend(slug)
        self._write_json(self.workspace.folder(slug).wrap_up_file, wrap_up)

    def add_history_line(self, session: Session, wrap_up: WrapUp) -> None:
        path = self.workspace.memory_file("history.md")
        self._write(path, lambda: history.with_line(path, session, wrap_up))

    def activate(self, session: Session) -> None:
        """Point active-goal.json at the goal, and redraw active-session.md."""
        self._intend(session.goal_slug, activate=True)
        path = self.workspace.active_goal_file
        self._write_json(path, copies.active_goal(session, self._earlier(path)))
        self._draw_active_session(session)

    def _intend(self, slug: str, *, activate: bool = False) -> None:
        noted = self._intent
        if self.may_write and not (noted and noted.slug == slug and noted.activate >= activate):
            self._intent = Intent(slug=slug, activate=activate)
            note_intent(self.workspace, self._intent)

    def _is_active(self, slug: str) -> bool:
        try:
            return self.workspace.active_slug() == slug
        except CorruptWorkspaceError as error:
            self.warnings.append(str(error))
            return False

    def _commit(self, session: Session, event: Event) -> bool:
        """Either the event or session.json stores a change. No other file shows one that is not."""
        if self._write_event(session.goal_slug, event):
            self._draw(session, [event])
            self._write_session(session)
        elif self._write_session(session):
            self._draw(session, [event])
        else:
            return False
        return True

    def _draw(self, session: Session, events: Sequence[Event], *, again: bool = False) -> None:
        if session.finished:
            for event in events:
                if isinstance(event, GoalFinished):
                    self._write_ending(session, event.wrap_up, again=again)
            if self._is_active(session.goal_slug):
                self.activate(session)
        elif self._is_active(session.goal_slug):
            self._draw_active_session(session)
        if [type(event) for event in events] != [GoalFinished]:
            path = self.workspace.folder(session.goal_slug).criteria_file
            self._write_json(path, copies.criteria(session, self._earlier(path)))

    def _write_session(self, session: Session) -> bool:
        folder = self.workspace.folder(session.goal_slug)
        session.event_count = len(folder.event_names())
        data = files.json_bytes(session)
        last_session.remember(data, session)
        return self._write(folder.session_file, lambda: data)

    def _write_event(self, slug: str, event: Event) -> bool:
        return self._write_json(self.workspace.folder(slug).new_event_file(event), event)

    def _draw_active_session(self, session: Session) -> None:
        view = views.NO_ACTIVE_GOAL if session.finished else views.active_session(session)
        self._write_view("active-session.md", view)

    def _write_ending(self, session: Session, wrap_up: WrapUp, *, again: bool) -> None:
        path = self.workspace.folder(session.goal_slug).wrap_up_file
        # The line is written last, but also where the files before it could not be.
        has_line = again and history.has_line(self.workspace, session, wrap_up)
        if not (has_line and os.path.lexists(path)):
            self.keep_wrap_up(session.goal_slug, wrap_up)
        if not has_line:
            self._write_view("latest-session.md", views.latest_session(session, wrap_up))
            self.add_history_line(session, wrap_up)

    def _earlier(self, path: Path) -> dict[str, Any]:
        """A file that we are about to redraw, for the keys that other clients added to it."""
        try:
            return files.read_object(path) or {}
        except CorruptWorkspaceError:
            with suppress(OSError):  # the write that follows reports a file that is out of reach
                if self.may_write:
                    copy = files.keep_damaged(path)
                    self.warnings.append(f"{path} was damaged, and is rebuilt. {copy} is a copy.")
            return {}

    def _write_view(self, name: str, view: str) -> None:
        self._write(self.workspace.memory_file(name), view.encode)

    def _write_json(self, path: Path, value: Any) -> bool:
        return self._write(path, lambda: files.json_bytes(value))

    def _write(self, path: Path, contents: Callable[[], bytes]) -> bool:
        if not self.may_write:
            return False
        try:
            files.write_atomically(path, contents())
        except OSError as error:
            self.warnings.append(f"Could not write {path}: {files.cause_of(error)}.")
            return False
        return True
