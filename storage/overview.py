"""Looks at a workspace for the doors: all of its goals, and what each page of one gave."""

from collections.abc import Iterable
from typing import Any

from goalgraph.domain.errors import CorruptWorkspaceError, GoalGraphError
from goalgraph.domain.goals.evaluation import Evaluation
from goalgraph.domain.goals.session import Session, progress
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


def evaluations(folder: GoalFolder, urls: Iterable[str]) -> dict[str, Evaluation]:
    """By URL, what each page gives the goal now."""
    if (stored := folder.load()) is None:
        return {}
    goal = stored.goal
    return {url: goal.evaluation(page) for url in urls if (page := goal.page(url))}
