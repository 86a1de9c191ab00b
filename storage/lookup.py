"""Which stored goal a request means."""

from goalgraph.domain.errors import (
    CorruptWorkspaceError,
    GoalFinishedError,
    GoalNotFoundError,
    InvalidInputError,
)
from goalgraph.domain.goals.session import Session
from goalgraph.domain.goals.slugs import same_goal_text
from goalgraph.domain.text import fold
from goalgraph.storage.workspace import Workspace

_HOW_TO_START = "Start one with generate_criteria (`goalgraph start`)"


def find_goal(
    workspace: Workspace, slug: str | None, goal_text: str | None = None
) -> Session | None:
    """The goal under `slug`, or without one the goal that active-goal.json names.

    Older clients work slugs out themselves and know nothing of `-2`, so `goal_text` corrects a
    slug that is finished, damaged or holds another goal.
    """
    try:
        meant = slug or workspace.active_slug()
        session = workspace.session(meant) if meant else None
    except CorruptWorkspaceError:
        if goal_text and (restarted := workspace.active_session_for(goal_text)):
            return restarted
        raise
    if goal_text is None or (slug and session is None):
        return session
    if session and session.is_active_for(goal_text):
        return session
    if active := workspace.active_session_for(goal_text):
        return active
    if session and same_goal_text(session.goal_text, goal_text):
        return session
    return _last_finished(workspace, goal_text) or session


def _last_finished(workspace: Workspace, goal_text: str) -> Session | None:
    """A request repeated for a finished goal must not fall on another that holds its slug."""
    sessions = (found for found in workspace.survey() if isinstance(found, Session))
    same = (session for session in sessions if same_goal_text(session.goal_text, goal_text))
    return max(same, key=lambda session: session.updated_at, default=None)


def require_goal(session: Session | None, slug: str | None) -> Session:
    if session is None:
        missing = (
            f"No goal {slug!r} fits the request" if slug else "No active goal fits the request"
        )
        raise GoalNotFoundError(
            f"{missing}. {_HOW_TO_START}, or name another (`goalgraph goals` lists them)."
        )
    return session


def require_open_goal(session: Session | None, slug: str | None) -> Session:
    session = require_goal(session, slug)
    if not session.finished:
        return session
    if slug is None:
        raise GoalNotFoundError(
            f"No goal is active: the last one, {session.goal_slug!r}, is finished. "
            f"{_HOW_TO_START}, resume another (`goalgraph goals` lists them), or go on with this "
            "one by reopen_goal (`goalgraph reopen`)."
        )
    raise GoalFinishedError(
        f"The goal {session.goal_slug!r} is finished. create_wrap_up (`goalgraph wrap-up`) shows "
        "its result, and reopen_goal (`goalgraph reopen`) lets you go on with it."
    )


def slug_for(workspace: Workspace, name: str) -> str:
    """The goal that a person means by its slug, or by a part of its slug or text."""
    folders = workspace.goal_names()
    if name in folders or not name.strip():
        return name
    wanted = fold(name)
    found = [
        slug
        for slug, text in folders.items()
        if wanted in fold(text) or "-".join(wanted.split()) in fold(slug)
    ]
    if len(found) > 1:
        raise InvalidInputError(
            f"{name!r} fits several goals: {', '.join(found)}. Give more of it."
        )
    return found[0] if found else name
