"""Puts a goal's files right again."""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from goalgraph.domain.errors import CorruptWorkspaceError
from goalgraph.domain.goals.events import GoalFinished
from goalgraph.domain.goals.fold import Goal
from goalgraph.domain.goals.page import Page
from goalgraph.domain.goals.session import Session
from goalgraph.storage.event_log import EventLog
from goalgraph.storage.files import cause_of, json_bytes, keep_damaged, read_model, read_object
from goalgraph.storage.goal_folder import GoalFolder, StoredGoal
from goalgraph.storage.history import has_line
from goalgraph.storage.lookup import require_goal
from goalgraph.storage.salvage import is_finished, salvage
from goalgraph.storage.workspace import Workspace
from goalgraph.storage.writer import Writer, writing


@dataclass(frozen=True)
class Repair:
    rebuilt: bool
    copy: Path | None
    """Of the damaged session.json."""
    unjudged: list[Page]
    """Pages that are kept, but whose evaluation is not."""
    warnings: list[str]


def repair(workspace: Workspace, slug: str) -> Repair:
    """A session.json that can be read stands as it is, and only the other files are redrawn."""
    folder = workspace.folder(slug)
    with writing(workspace) as writer:
        if not writer.may_write:
            raise CorruptWorkspaceError(" ".join(writer.warnings))
        log = folder.events()
        copy, rebuilt = None, False
        try:
            session = require_goal(writer.open(slug), slug)
            unjudged = [] if session.finished else _unjudged(writer, folder, log, session)
            stored = None
        except CorruptWorkspaceError:
            copy, rebuilt = _copy(folder.session_file), True
            unjudged = [] if is_finished(folder, log) else _unjudged(writer, folder, log, None)
            urls = [page.url for page in unjudged]
            session, warnings = salvage(workspace, folder, log, will_judge_again=urls)
            writer.warnings.extend(warnings)
            edit = folder.intake(session, json_bytes(session)).edit
            goal = folder.fold([*log.ours, edit] if edit else log.ours)
            stored = StoredGoal(goal, log.ours, edit)
        _restore_pointer(writer, session)
        goal = writer.settle(slug, stored)
        writer.remove_drafts(slug)
        writer.warnings.extend(folder.conflict_warnings())
        _restore_ending(writer, folder, goal)
        try:
            folder.load()
        except CorruptWorkspaceError as error:
            raise CorruptWorkspaceError(" ".join(writer.warnings) or str(error)) from error
    return Repair(rebuilt, copy, unjudged, list(dict.fromkeys(log.warnings() + writer.warnings)))


def _copy(path: Path) -> Path | None:
    try:
        return keep_damaged(path)
    except FileNotFoundError:
        return None
    except OSError as error:
        raise CorruptWorkspaceError(
            f"{path} was left untouched, since no copy of it could be kept: {cause_of(error)}."
        ) from error


def _restore_ending(writer: Writer, folder: GoalFolder, goal: Goal) -> None:
    endings = [event.wrap_up for event in goal.standing_events if isinstance(event, GoalFinished)]
    if not endings:
        return
    if goal.session.finished and not has_line(writer.workspace, goal.session, endings[-1]):
        writer.add_history_line(goal.session, endings[-1])
    with suppress(CorruptWorkspaceError):
        if read_object(folder.wrap_up_file) is not None:
            return
    if copy := _copy(folder.wrap_up_file):
        writer.warnings.append(f"{folder.wrap_up_file} is rebuilt. {copy} is a copy.")
    writer.keep_wrap_up(folder.path.name, endings[-1])


def _restore_pointer(writer: Writer, session: Session) -> None:
    try:
        writer.workspace.active_slug()
    except CorruptWorkspaceError:
        writer.activate(session)


def _unjudged(
    writer: Writer, folder: GoalFolder, log: EventLog, session: Session | None
) -> list[Page]:
    pages = []
    for path in folder.unjudged_page_files(log, session):
        try:
            pages.append(read_model(path, Page, "delete it and read that page again"))
        except CorruptWorkspaceError as error:
            writer.warnings.append(str(error))
    return [page for page in pages if page]
