"""The local judge's opinion of a goal's evidence."""

from goalgraph.domain.goals.wrap_up import Evidence, WrapUpOpinion
from goalgraph.judges.local.models import Models


def weigh_evidence(evidence: Evidence, models: Models) -> WrapUpOpinion:
    return WrapUpOpinion(learnings=list(range(len(evidence.findings)))[:8])
