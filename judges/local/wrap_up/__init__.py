"""The local judge's opinion of a goal's evidence."""

from goalgraph.domain.goals.opinions import Brief
from goalgraph.domain.goals.wrap_up import Evidence, WrapUpOpinion, gather_dossiers
from goalgraph.judges.local.choice import is_choice, offers_alternatives
from goalgraph.judges.local.goal_kind import goal_kind
from goalgraph.judges.local.models import Models
from goalgraph.judges.local.wrap_up.appraisal import appraise, may_take_a_side
from goalgraph.judges.local.wrap_up.learnings import pick_learnings

__all__ = ["weigh_evidence"]


def weigh_evidence(evidence: Evidence, models: Models) -> WrapUpOpinion:
    """With no findings there is nothing to weigh, and no model is loaded."""
    goal_text = evidence.goal_text
    if not evidence.findings:
        return WrapUpOpinion(is_choice=is_choice(goal_text, None))
    dossiers = gather_dossiers(evidence, only=may_take_a_side)
    named = sum(dossier.is_named_by_goal for dossier in dossiers)
    kind = goal_kind(Brief(goal_text=goal_text), models)
    chooses = is_choice(goal_text, kind) or (named > 1 and offers_alternatives(goal_text))
    return WrapUpOpinion(
        learnings=pick_learnings(evidence, models, is_choice=chooses),
        is_choice=chooses,
        appraisals=[appraise(dossier, evidence.findings) for dossier in dossiers],
    )
