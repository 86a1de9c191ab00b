"""A page's evaluation: what a judge said of it, once code has checked that."""

from typing import Any

from pydantic import BaseModel, Field

from goalgraph.domain.goals.claims import Claim, Option
from goalgraph.domain.goals.session import Candidate, Fraction, PageRecord, Relevance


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
    """The options that the judge is sure of, with what the claims say of them."""
    criteria_relevance: list[Score]
    options: list[Option] = Field(default_factory=list)
    """The doubtful ones too, which other pages may bear out."""
    claims: list[Claim] = Field(default_factory=list)

    def reply(self) -> dict[str, Any]:
        return self.model_dump(exclude={"options": True, "findings": {"__all__": {"criterion"}}})


def duplicate_reply(url: str, earlier: PageRecord) -> dict[str, Any]:
    return {
        "skipped": True,
        "reason": "duplicate",
        "url": url,
        "previous_relevance": earlier.relevance,
        "previous_evaluated_at": earlier.evaluated_at,
    }
