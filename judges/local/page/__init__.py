"""The local judge's opinion of one page."""

from goalgraph.domain.goals.opinions import Brief, FindingOpinion, PageOpinion
from goalgraph.domain.goals.page import Page
from goalgraph.judges.layout import split_sections
from goalgraph.judges.local.language import is_english
from goalgraph.judges.local.models import Models
from goalgraph.judges.local.page.candidates import find_candidates

__all__ = ["judge_page"]


def judge_page(brief: Brief, page: Page, models: Models) -> PageOpinion:
    text = page.extracted_text
    embedder = models.embedder(english=is_english(brief.goal_text) and is_english(text))
    passages = [p for section in split_sections(text[:40_000]) for p in section.passages]
    queries = embedder.embed([brief.goal_text, *(criterion.text for criterion in brief.criteria)])
    cosines = queries @ embedder.embed([p.of(text) for p in passages] or [text]).T
    best = cosines.max(axis=1)
    scores = [round(min(max(2 * float(cosine) - 0.4, 0), 1), 2) for cosine in best[1:]]
    if best.max() < 0.3 or not passages:
        return PageOpinion("low", 0.6, "The page is about another subject.", [0.0] * len(scores))
    findings = {}
    for place, score in enumerate(scores):
        sentence = passages[int(cosines[place + 1].argmax())].sentences[0]
        if score >= 0.3:
            findings[sentence] = FindingOpinion("fact", sentence.start, sentence.end, place)
    return PageOpinion(
        "high" if best.max() >= 0.5 else "medium",
        0.6,
        f"The page bears on {len(findings)} of the criteria.",
        scores,
        list(findings.values()),
        find_candidates(brief, page, models),
    )
