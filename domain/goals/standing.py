"""Where a goal stands: the reply of resume_goal, and of `goalgraph status`."""

from typing import Any

from goalgraph.domain.goals.session import Session, progress


def standing(session: Session) -> dict[str, Any]:
    shown = {"goal_slug", "goal_text", "constraints", "status", "criteria", "pages", "candidates"}
    return session.model_dump(include={*shown, "token_use"}) | {
        "pages_evaluated": len(session.pages),
        "findings_count": len(session.findings),
        "progress": progress(session.criteria),
    }
