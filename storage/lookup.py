"""Which stored goal a request means."""

from goalgraph.domain.errors import GoalFinishedError, GoalNotFoundError
from goalgraph.domain.goals.session import Session
from goalgraph.storage.workspace import Workspace

_HOW_TO_START = "Start one with generate_criteria (`goalgraph start`)"


def find_goal(
    workspace: Workspace, slug: str | None, goal_text: str | None = None
) -> Session | None:
    """The goal under `slug`, or without one the goal that active-goal.json names.

    Older clients work slugs out themselves and know nothing of `-2`, so `goal_text` corrects a
    slug that is finished or holds another goal.
    """
    meant = slug or workspace.active_slug()
    session = workspace.session(meant) if meant else None
    if goal_text is None or (slug and session is None):
        return session
    if session and session.is_active_for(goal_text):
        return session
    return workspace.active_session_for(goal_text) or session


def require_goal(session: Session | None, slug: str | None) -> Session:
    if session is None:
        missing = f"There is no goal {slug!r}" if slug else "No goal is active"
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
            f"{_HOW_TO_START}, or resume another (`goalgraph goals` lists them)."
        )
    raise GoalFinishedError(
        f"The goal {session.goal_slug!r} is finished. create_wrap_up (`goalgraph wrap-up`) shows "
        "its result; to go on researching, start it again."
    )
