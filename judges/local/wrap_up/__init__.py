"""The local judge's conclusion. It leaves the pick to the matrix, and answers in quotes."""

from goalgraph.domain.goals.opinions import Brief
from goalgraph.domain.goals.wrap_up import Conclusion, Evidence, Sentence, WrapUpOpinion
from goalgraph.domain.goals.wrap_up.learnings import in_turn_by_criterion
from goalgraph.judges.local.choice import is_choice
from goalgraph.judges.local.goal_kind import goal_kind
from goalgraph.judges.local.models import Models
from goalgraph.judges.local.wrap_up.answer import best_answers

__all__ = ["conclude"]


def conclude(evidence: Evidence, models: Models) -> WrapUpOpinion:
    if _is_choice(evidence, models):
        return WrapUpOpinion(Conclusion(), is_limited=True)
    answers = best_answers(evidence.goal_text, in_turn_by_criterion(evidence), models)
    quoted = [Sentence(cites=[claim.id]) for claim in answers]
    return WrapUpOpinion(Conclusion(is_choice=False, answer=quoted), is_limited=True)


def _is_choice(evidence: Evidence, models: Models) -> bool:
    goal_text = evidence.goal_text
    if not evidence.claims or is_choice(goal_text, None):
        return is_choice(goal_text, None)
    # Where options were firmly judged for this goal, it is one like a purchase.
    if any(c.option and c.weight == 1 and (c.stance or c.status) for c in evidence.claims):
        return is_choice(goal_text, "buying")
    kind = goal_kind(Brief(goal_text=goal_text), models)
    return is_choice(goal_text, kind, has_constraints=bool(evidence.constraints))
