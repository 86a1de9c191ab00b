"""A page's evaluation, and the checks that turn a judge's opinion into one."""

from typing import Any

from pydantic import BaseModel

from goalgraph.domain.goals.names import short_forms
from goalgraph.domain.goals.opinions import Brief, FindingOpinion, PageOpinion
from goalgraph.domain.goals.page import Page
from goalgraph.domain.goals.session import Candidate, Fraction, PageRecord, Relevance
from goalgraph.domain.json_values import json_text
from goalgraph.domain.limits import MAX_ATTRIBUTE_KEYS, MAX_FINDING_CHARS, MAX_FINDINGS_PER_PAGE
from goalgraph.domain.text import counted, fold, one_line
from goalgraph.domain.words import numbers


class QuotedFinding(BaseModel):
    type: str
    text: str
    quote: str
    start: int
    end: int
    criterion: str | None = None


class Score(BaseModel):
    criterion: str
    relevance: Fraction


class Evaluation(BaseModel):
    relevance: Relevance
    confidence: Fraction
    reasoning: str
    findings: list[QuotedFinding]
    candidates: list[Candidate]
    criteria_relevance: list[Score]

    def reply(self) -> dict[str, Any]:
        return self.model_dump(exclude={"findings": {"__all__": {"criterion"}}})


def duplicate_reply(url: str, earlier: PageRecord) -> dict[str, Any]:
    return {
        "skipped": True,
        "reason": "duplicate",
        "url": url,
        "previous_relevance": earlier.relevance,
        "previous_evaluated_at": earlier.evaluated_at,
    }


def ground(opinion: PageOpinion, brief: Brief, page: Page) -> tuple[Evaluation, list[str]]:
    """Keep what the page bears out, and count the rest in warnings."""
    quoted = (_quote(finding, brief, page.extracted_text) for finding in opinion.findings)
    findings = [finding for finding in quoted if finding]
    candidates = _presented(opinion.candidates, brief, page)
    dropped = {
        "finding": len(opinion.findings) - len(findings),
        "candidate": len(opinion.candidates) - len(candidates),
    }
    uncovered = {criterion.text for criterion in brief.criteria if not criterion.covered}
    findings.sort(key=lambda finding: finding.criterion not in uncovered)
    evaluation = Evaluation(
        relevance=opinion.relevance,
        confidence=_fraction(opinion.confidence),
        reasoning=one_line(opinion.reasoning),
        findings=findings[:MAX_FINDINGS_PER_PAGE],
        candidates=candidates,
        criteria_relevance=[
            Score(criterion=criterion.text, relevance=_fraction(score))
            for criterion, score in zip(brief.criteria, opinion.scores, strict=True)
        ],
    )
    return evaluation, [
        f"Dropped {counted(count, noun)} that the page does not bear out."
        for noun, count in dropped.items()
        if count
    ]


def _fraction(value: float) -> float:
    return round(min(float(value), 1.0), 2) if value > 0 else 0.0


def _quote(finding: FindingOpinion, brief: Brief, page_text: str) -> QuotedFinding | None:
    if not 0 <= finding.start < finding.end <= len(page_text):
        return None
    quote = page_text[finding.start : finding.end]
    text = one_line(finding.text or quote)
    if not 0 < len(text) <= MAX_FINDING_CHARS or not set(numbers(text)) <= set(numbers(quote)):
        return None
    criteria: dict[int | None, str] = dict(enumerate(c.text for c in brief.criteria))
    return QuotedFinding(
        type=one_line(finding.type) or "other",
        text=text,
        quote=quote,
        start=finding.start,
        end=finding.end,
        criterion=criteria.get(finding.criterion),
    )


def _presented(candidates: list[Candidate], brief: Brief, page: Page) -> list[Candidate]:
    """The candidates that the page names, less any value with a number that it lacks."""
    if not candidates:
        return []
    source = f"{page.title}\n{page.extracted_text}\n{json_text(page.structured or '')}"
    letters, page_numbers = _letters(source), set(numbers(source))
    keys = list(brief.attribute_keys)

    def is_named(name: str) -> bool:
        return any(form and form in letters for form in map(_letters, (name, *short_forms(name))))

    def borne_out(value: Any) -> bool:
        return value not in (None, "") and page_numbers.issuperset(numbers(json_text(value)))

    def has_column(key: str) -> bool:
        if key not in keys and len(keys) < MAX_ATTRIBUTE_KEYS:
            keys.append(key)
        return key in keys

    return [
        Candidate(
            name=one_line(candidate.name),
            attributes={
                key: value
                for key, value in candidate.attributes.items()
                if borne_out(value) and has_column(key)
            },
            pros=[one_line(pro) for pro in candidate.pros if borne_out(pro)],
            cons=[one_line(con) for con in candidate.cons if borne_out(con)],
        )
        for candidate in candidates
        if is_named(candidate.name)
    ]


def _letters(text: str) -> str:
    """A judge may respell a name to match an earlier page's, so spacing and signs don't count."""
    return "".join(filter(str.isalnum, fold(text.replace("™", ""))))
