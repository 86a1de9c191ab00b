"""Where a goal stands: the reply of resume_goal and of every revision, and `goalgraph status`."""

from typing import Any

from goalgraph.domain.goals.descriptions import described
from goalgraph.domain.goals.fold import Goal
from goalgraph.domain.goals.session import Session, progress

_SHOWN = {"goal_slug", "goal_text", "constraints", "status", "criteria", "pages", "candidates"}


def standing(session: Session) -> dict[str, Any]:
    """The part that session.json alone gives."""
    return session.model_dump(include={*_SHOWN, "token_use", "corrections"}) | {
        "pages_evaluated": len(session.pages),
        "findings_count": len(session.findings),
        "progress": progress(session.criteria),
    }


def full_standing(goal: Goal) -> dict[str, Any]:
    from goalgraph.domain.goals.matrix import overview  # slow to import, and few commands need it

    log = {"revision": goal.revision, "undo": described(goal.last_change)}
    owed = {"pages_to_judge": len(goal.debts)} if goal.debts else {}
    return standing(goal.session) | overview(goal.evidence) | log | owed
