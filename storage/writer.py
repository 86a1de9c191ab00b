"""Every write to a workspace.

A change is stored in this order: the page, the event, the files drawn from the session, and
session.json. Since session.json comes last, an event that it does not take in marks a write that
was cut off, and the next writer to open the goal finishes it.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from goalgraph.domain import clock
from goalgraph.domain.decoding import unicode_encoding
from goalgraph.domain.errors import CorruptWorkspaceError, InvalidInputError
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
from goalgraph.domain.goals.session import SCHEMA_VERSION, Session
from goalgraph.domain.goals.slugs import numbered
from goalgraph.domain.goals.wrap_up.contract import WrapUp
from goalgraph.storage import views
from goalgraph.storage.files import read_object, write_atomically, write_json
from goalgraph.storage.index import update_index
from goalgraph.storage.locks import locked
from goalgraph.storage.workspace import Workspace


@contextmanager
def writing(workspace: Workspace) -> Iterator["Writer"]:
    with locked(workspace) as warnings:
        yield Writer(workspace, warnings)


@dataclass(frozen=True)
class Writer:
    """Holds the workspace's lock. A write that fails becomes a warning, and the others go on."""

    workspace: Workspace
    warnings: list[str]

    def open(self, slug: str) -> Session | None:
        """The goal as it stands now, with any cut-off write finished."""
        goal = self.workspace.folder(slug).load()
        if goal and goal.unsettled:
            self._settle(goal.session, goal.unsettled, again=True)
        return goal.session if goal else None

    def start(self, event: GoalStarted) -> Session:
        """Store a goal under the first slug that is free, from the one that it asks for.

        If another writer has just started the same goal, that one is returned.
        """
        for slug in numbered(event.goal_slug):
            try:
                holder = self.open(slug)
            except (CorruptWorkspaceError, InvalidInputError) as error:
                self.warnings.append(f"The slug {slug!r} was passed over: {error}")
                continue
            if holder and holder.is_active_for(event.goal_text):
                return holder
            if holder is None:
                break
        event = event.model_copy(update={"goal_slug": slug, "seq": 1})
        self._write_event(slug, event)
        session = begin(event)
        self._settle(session, [event])
        return session

    def record(self, session: Session, event: Change) -> Session:
        event = event.model_copy(update={"seq": (session.last_seq or 0) + 1})
        self._write_event(session.goal_slug, event)
        session = advance(session, event)
        self._settle(session, [event])
        return session

    def record_without_session(self, slug: str, event: PageEvaluated) -> None:
        """For a goal whose session.json is damaged. The event joins it once it is mended."""
        earlier = self.workspace.folder(slug).events()
        seq = earlier[-1].seq + 1 if earlier else 1
        self._write_event(slug, event.model_copy(update={"seq": seq}))

    def keep_page(self, slug: str, page: Page) -> None:
        path = self.workspace.folder(slug).page_file(page.url)
        self._write_json(path, page.model_dump(exclude_none=True))

    def keep_wrap_up(self, slug: str, wrap_up: WrapUp) -> None:
        self._write_json(self.workspace.folder(slug).wrap_up_file, wrap_up)

    def activate(self, session: Session) -> None:
        """Point active-goal.json at the goal, and redraw active-session.md."""
        path = self.workspace.active_goal_file
        shared = {"goal_slug", "goal_text", "constraints", "status", "started_at", "finished_at"}
        pointer = {key: value for key, value in self._earlier(path).items() if key not in shared}
        own = session.model_dump(include=shared)
        self._write_json(path, own | pointer | {"updated_at": clock.now()})
        self._draw_active_session(session)

    def _is_active(self, slug: str) -> bool:
        try:
            return self.workspace.active_slug() == slug
        except CorruptWorkspaceError as error:
            self.warnings.append(str(error))
            return False

    def _settle(self, session: Session, events: Sequence[Event], *, again: bool = False) -> None:
        folder = self.workspace.folder(session.goal_slug)
        if session.finished:
            for event in events:
                if isinstance(event, GoalFinished):
                    self._write_ending(session, event.wrap_up, again=again)
            if self._is_active(session.goal_slug):
                self.activate(session)
        elif self._is_active(session.goal_slug):
            self._draw_active_session(session)
        if not all(isinstance(event, GoalFinished) for event in events):
            self._write_criteria(folder.criteria_file, session)
        session.event_count = len(folder.event_names())
        self._write_json(folder.session_file, session)
        if any(isinstance(event, PageEvaluated) for event in events):
            self.warnings.extend(update_index(self.workspace, session))

    def _write_event(self, slug: str, event: Event) -> None:
        self._write_json(self.workspace.folder(slug).new_event_file(event), event)

    def _write_criteria(self, path: Path, session: Session) -> None:
        earlier = self._earlier(path)
        entries = earlier.get("criteria")
        added_keys = {
            str(entry.get("text")): entry
            for entry in (entries if isinstance(entries, list) else ())
            if isinstance(entry, dict)
        }
        own = {
            "schema_version": SCHEMA_VERSION,
            "criteria": [added_keys.get(c.text, {}) | c.model_dump() for c in session.criteria],
            "created_at": earlier.get("created_at") or session.started_at or session.updated_at,
            "updated_at": session.updated_at,
        }
        self._write_json(path, earlier | own)

    def _draw_active_session(self, session: Session) -> None:
        view = views.NO_ACTIVE_GOAL if session.finished else views.active_session(session)
        self._write_view("active-session.md", view)

    def _write_ending(self, session: Session, wrap_up: WrapUp, *, again: bool) -> None:
        self.keep_wrap_up(session.goal_slug, wrap_up)
        self._write_view("latest-session.md", views.latest_session(session, wrap_up))
        path = self.workspace.memory_file("history.md")
        line = views.history_line(session, wrap_up).encode()
        with self._attempt(path):
            history = _read_as_utf8(path)
            if not (again and line in history):
                gap = b"\n" if history and not history.endswith(b"\n") else b""
                write_atomically(path, history + gap + line + b"\n")

    def _earlier(self, path: Path) -> dict[str, Any]:
        """A file that we are about to redraw, for the keys that other clients added to it."""
        try:
            return read_object(path) or {}
        except CorruptWorkspaceError:
            copy = path.with_name(f"{path.name}.damaged")
            with suppress(OSError):  # the write that follows reports a file that is out of reach
                write_atomically(copy, path.read_bytes())
                self.warnings.append(f"{path} was damaged, and is rebuilt. {copy} is a copy.")
            return {}

    def _write_view(self, name: str, view: str) -> None:
        path = self.workspace.memory_file(name)
        with self._attempt(path):
            write_atomically(path, view.encode())

    def _write_json(self, path: Path, value: Any) -> None:
        with self._attempt(path):
            write_json(path, value)

    @contextmanager
    def _attempt(self, path: Path) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            self.warnings.append(f"Could not write {path}: {error.strerror or error}.")


def _read_as_utf8(path: Path) -> bytes:
    data = path.read_bytes() if path.exists() else b""
    encoding = unicode_encoding(data)
    return data if encoding.startswith("utf-8") else data.decode(encoding, "replace").encode()
