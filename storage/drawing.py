"""The files that are drawn from a goal, but for session.json. Only a `Writer` draws them."""

import os
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from goalgraph.domain.errors import CorruptWorkspaceError, GoalGraphError
from goalgraph.domain.goals.conclusion import WrapUp
from goalgraph.domain.goals.events import (
    Event,
    GoalFinished,
    GoalReopened,
    PageEvaluated,
    Undone,
    undone_ids,
)
from goalgraph.domain.goals.fold import Goal
from goalgraph.domain.goals.session import Session
from goalgraph.storage import copies, files, history, views
from goalgraph.storage.workspace import Workspace


@dataclass
class Drawing:
    workspace: Workspace
    warnings: list[str]
    may_write: bool = True

    def draw(self, goal: Goal, events: Sequence[Event], *, again: bool = False) -> None:
        """What `events` change. With `again`, some of it may be drawn already."""
        session = goal.session
        if any(isinstance(event, GoalFinished | GoalReopened | Undone) for event in events):
            self._draw_wrap_ups(goal, events, again=again)
        if self.is_active(session.goal_slug):
            if session.finished or not all(isinstance(event, PageEvaluated) for event in events):
                self._redraw_pointer(session)
            self._draw_active_session(session)
        if [type(event) for event in events] != [GoalFinished]:
            path = self.workspace.folder(session.goal_slug).criteria_file
            self.write_json(path, copies.criteria(session, self._earlier(path)))

    def is_active(self, slug: str) -> bool:
        try:
            return self.workspace.active_slug() == slug
        except CorruptWorkspaceError as error:
            self.warnings.append(str(error))
            return False

    def point_at(self, session: Session) -> bool:
        path = self.workspace.active_goal_file
        is_written = self.write_json(path, copies.active_goal(session, self._earlier(path)))
        self._draw_active_session(session)
        return is_written

    def deactivate(self, slug: str) -> None:
        """For a goal that is gone."""
        if self.is_active(slug):
            self.write_view("active-session.md", views.NO_ACTIVE_GOAL)
            self.remove(self.workspace.active_goal_file)

    def add_history_line(self, session: Session, wrap_up: WrapUp) -> None:
        path = self.workspace.memory_file("history.md")
        self.write(path, lambda: history.with_line(path, session, wrap_up))

    def _redraw_pointer(self, session: Session) -> None:
        path = self.workspace.active_goal_file
        earlier = self._earlier(path)
        pointer = copies.active_goal(session, earlier)
        if pointer | {"updated_at": ""} != earlier | {"updated_at": ""}:
            self.write_json(path, pointer)

    def _draw_active_session(self, session: Session) -> None:
        view = views.NO_ACTIVE_GOAL if session.finished else views.active_session(session)
        self.write_view("active-session.md", view)

    def _draw_wrap_ups(self, goal: Goal, events: Sequence[Event], *, again: bool) -> None:
        """wrap-up.json is the latest. Each that the goal went on after is also in wrap-ups/."""
        folder, endings = self.workspace.folder(goal.session.goal_slug), goal.endings
        earlier = endings[:-1] if goal.session.finished else endings
        for number, ending in enumerate(earlier, 1):
            if not os.path.lexists(path := folder.wrap_ups_dir / f"{number}.json"):
                self.write_json(path, ending.wrap_up)
        self.remove(folder.wrap_ups_dir / f"{len(earlier) + 1}.json")

        undone = undone_ids(events)
        latest = next((e for e in events if endings and e.id == endings[-1].event_id), None)
        if isinstance(latest, GoalFinished):
            self._write_ending(goal, latest.wrap_up, again=again)
        elif any(isinstance(event, GoalFinished) and event.id in undone for event in goal.events):
            if endings:
                self.write_json(folder.wrap_up_file, endings[-1].wrap_up)
            else:
                self.remove(folder.wrap_up_file)
            self._withdraw_latest_session(goal)

    def _withdraw_latest_session(self, goal: Goal) -> None:
        """If it shows a wrap-up that was undone, the last one that stands takes its place."""
        path = self.workspace.memory_file("latest-session.md")
        shown = None
        with suppress(OSError):
            shown = path.read_bytes()
        undone = undone_ids(goal.events)
        withdrawn = (e for e in goal.events if isinstance(e, GoalFinished) and e.id in undone)
        if not any(shown == _latest_session(goal.session, event) for event in withdrawn):
            return
        slug = goal.session.goal_slug
        endings = [(goal.session, event) for event in _finishings(goal)]
        for other in self.workspace.survey():
            if isinstance(other, Session) and other.finished and other.goal_slug != slug:
                with suppress(GoalGraphError):
                    endings += [
                        (other, e) for e in _finishings(self.workspace.goal(other.goal_slug))
                    ]
        if last := max(endings, key=lambda ending: ending[1].at, default=None):
            self.write(path, lambda: _latest_session(*last))
        else:
            self.remove(path)

    def _write_ending(self, goal: Goal, wrap_up: WrapUp, *, again: bool) -> None:
        session = goal.session
        path = self.workspace.folder(session.goal_slug).wrap_up_file
        is_repeat = sum(isinstance(event, GoalFinished) for event in goal.events) > 1
        # The line is written last, but also where the files before it could not be.
        has_line = (again or is_repeat) and history.has_line(self.workspace, session, wrap_up)
        if is_repeat or not (has_line and os.path.lexists(path)):
            self.write_json(path, wrap_up)
        if session.finished and (is_repeat or not has_line):
            self.write_view("latest-session.md", views.latest_session(session, wrap_up))
            if not has_line:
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

    def write_view(self, name: str, view: str) -> None:
        self.write(self.workspace.memory_file(name), view.encode)

    def write_json(self, path: Path, value: Any) -> bool:
        return self.write(path, lambda: files.json_bytes(value))

    def write(self, path: Path, contents: Callable[[], bytes]) -> bool:
        if not self.may_write:
            return False
        try:
            files.write_atomically(path, contents())
        except OSError as error:
            self.warnings.append(f"Could not write {path}: {files.cause_of(error)}.")
            return False
        return True

    def remove(self, path: Path) -> None:
        if self.may_write and os.path.lexists(path):
            try:
                path.unlink()
            except OSError as error:
                self.warnings.append(f"Could not delete {path}: {files.cause_of(error)}.")


def _finishings(goal: Goal) -> list[GoalFinished]:
    """Latest first."""
    return [event for event in reversed(goal.standing_events) if isinstance(event, GoalFinished)]


def _latest_session(session: Session, ending: GoalFinished) -> bytes:
    finished = session.model_copy(update={"finished_at": ending.at})
    return views.latest_session(finished, ending.wrap_up).encode()
