"""Puts the page judge's steps in order."""

from goalgraph.domain.goals.opinions import Brief, PageOpinion
from goalgraph.domain.goals.page import Page
from goalgraph.judges.local.models import Models
from goalgraph.judges.local.page.candidates import find_candidates
from goalgraph.judges.local.page.depth import depth_scores
from goalgraph.judges.local.page.findings import pick_findings
from goalgraph.judges.local.page.reading import read
from goalgraph.judges.local.page.relevance import NO_SUBSTANCE, Verdict, weigh
from goalgraph.judges.local.page.weights import fitted_weights


def judge_page(brief: Brief, page: Page, models: Models) -> PageOpinion:
    reading = read(brief, page, models)
    if reading is None:
        return _dismissal(brief, NO_SUBSTANCE)
    weights = fitted_weights()
    scores = depth_scores(reading, weights.depth)
    verdict = weigh(reading, [criterion.text for criterion in brief.criteria], scores, weights)
    if verdict.relevance == "low":
        return _dismissal(brief, verdict)
    return PageOpinion(
        verdict.relevance,
        verdict.confidence,
        verdict.reasoning,
        scores.tolist(),
        pick_findings(brief, page.title, reading, scores, weights.evidence, models),
        find_candidates(brief, page, models),
    )


def _dismissal(brief: Brief, verdict: Verdict) -> PageOpinion:
    """A page on another subject scores nothing, whatever words it shares with a criterion."""
    return PageOpinion("low", verdict.confidence, verdict.reasoning, [0.0] * len(brief.criteria))
