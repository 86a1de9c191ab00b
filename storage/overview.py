"""Looks at a workspace for the doors: all of its goals, and what each page of one gave."""

from collections.abc import Iterable, Sequence
from typing import Any

from goalgraph.domain.errors import CorruptWorkspaceError, GoalGraphError
from goalgraph.domain.goals.events import PageEvaluated
from goalgraph.domain.goals.session import Session, progress
from goalgraph.storage.event_log import EventLog
from goalgraph.storage.goal_folder import GoalFolder
from goalgraph.storage.workspace import Workspace


def readable_goals(workspace: Workspace) -> tuple[list[Session], list[str]]:
    """Latest first. One that cannot be read is a warning, and hides no other."""
    found = list(workspace.survey())
    sessions = [session for session in found if isinstance(session, Session)]
    warnings = [str(error) for error in found if isinstance(error, GoalGraphError)]
    return sorted(sessions, key=lambda session: session.updated_at, reverse=True), warnings


def goal_rows(workspace: Workspace) -> tuple[list[dict[str, Any]], list[str]]:
    sessions, warnings = readable_goals(workspace)
    try:
        current = workspace.active_slug()
    except CorruptWorkspaceError as error:
        current = None
        warnings.append(str(error))
    rows = [
        session.model_dump(include={"goal_slug", "goal_text", "status", "updated_at"})
        | {
            "active": session.goal_slug == current and not session.finished,
            "progress": progress(session.criteria),
            "pages_evaluated": len(session.pages),
        }
        for session in sessions
    ]
    return rows, warnings


def evaluations(folder: GoalFolder, urls: Iterable[str]) -> dict[str, PageEvaluated]:
    """By URL, for the pages that have an event. The latest pages are the quickest to find."""
    missing, found = set(urls), {}
    for name in sorted(folder.event_names(), reverse=True):
        if not missing:
            break
        log = EventLog.read(folder.events_dir, [name])
        events: Sequence[object] = (*log.ours, *log.theirs)
        for event in events:
            if isinstance(event, PageEvaluated) and event.url in missing:
                missing.remove(event.url)
                found[event.url] = event
    return found
