"""Turns a judge's opinion of the evidence into the wrap-up."""

from goalgraph.domain.goals.session import progress
from goalgraph.domain.goals.wrap_up.contract import Evidence, WrapUp
from goalgraph.domain.goals.wrap_up.opinion import WrapUpOpinion


def compose_wrap_up(evidence: Evidence, opinion: WrapUpOpinion) -> tuple[WrapUp, list[str]]:
    learned = [evidence.findings[place] for place in opinion.learnings]
    wrap_up = WrapUp(
        progress=progress(evidence.criteria),
        pages_evaluated=len(evidence.pages),
        key_learnings=[f"{finding.text} ({finding.source_url})" for finding in learned],
        gaps=[f"{c.text}: no page treats it in depth." for c in evidence.criteria if not c.covered],
        verdict="No recommendation.",
        candidates_compared=evidence.candidates,
    )
    return wrap_up, []
