"""Where a goal stands: the reply of resume_goal and of every revision, and `goalgraph status`."""

from typing import Any

from goalgraph.domain.goals.descriptions import described
from goalgraph.domain.goals.fold import Goal
from goalgraph.domain.goals.session import Candidate, Session, progress

MOST_IN_BRIEF = 20
_SHOWN = {"goal_slug", "goal_text", "constraints", "status", "criteria", "pages", "candidates"}


def standing(session: Session) -> dict[str, Any]:
    """The part that session.json alone gives."""
    return session.model_dump(include={*_SHOWN, "token_use", "corrections"}) | {
        "pages_evaluated": len(session.pages),
        "findings_count": len(session.findings),
        "progress": progress(session.criteria),
    }


def full_standing(goal: Goal, *, in_brief: bool = False) -> dict[str, Any]:
    """`in_brief` cuts each candidate's mentions, pros and cons, of which it may have hundreds."""
    from goalgraph.domain.goals.matrix import overview  # slow to import, and few commands need it

    session = goal.session
    if in_brief:
        session = session.model_copy(update={"candidates": list(map(_brief, session.candidates))})
    log = {"revision": goal.revision, "undo": described(goal.last_change, goal.events)}
    unread = sum(page.counts and page.lacks_claims for page in goal.pages.values())
    counts = {"pages_to_judge": len(goal.debts), "pages_without_claims": unread}
    waiting = {name: count for name, count in counts.items() if count}
    return standing(session) | overview(goal.evidence) | log | waiting


def _brief(candidate: Candidate) -> Candidate:
    lists = ("mentions", "pros", "cons")
    return candidate.model_copy(update={k: getattr(candidate, k)[:MOST_IN_BRIEF] for k in lists})
