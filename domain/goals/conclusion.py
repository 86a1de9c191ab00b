"""What a wrap-up is made from, and what it says. Reading one needs none of its rules."""

from operator import not_
from typing import Any

from pydantic import BaseModel, Field, SerializerFunctionWrapHandler, model_serializer

from goalgraph.domain.goals.claims import Claim, Sparse
from goalgraph.domain.goals.corrections import Choice, Note, OwnRuling
from goalgraph.domain.goals.session import (
    Candidate,
    Criterion,
    Finding,
    Fraction,
    PageRecord,
    Stored,
)

_NOT_IN_EVERY_WRAP_UP = {"answer", "leading", "reasons", "matrix", "notes", "language", "citations"}


class GoalParts(BaseModel):
    """A goal as a client may describe it."""

    goal_text: str
    constraints: list[str] = Field(default_factory=list)
    criteria: list[Criterion] = Field(default_factory=list)
    pages: list[PageRecord] = Field(default_factory=list)
    findings: list[Finding] = Field(default_factory=list)
    candidates: list[Candidate] = Field(default_factory=list)


class Evidence(GoalParts):
    """A goal with its corrections applied, so that nothing struck or dismissed is in it."""

    claims: list[Claim] = Field(default_factory=list)
    """In the order read. Each names its candidate, criterion and constraint as they are now."""
    rulings: list[OwnRuling] = Field(default_factory=list)
    choice: Choice | None = None
    notes: list[Note] = Field(default_factory=list)


class Recommendation(Stored):
    candidate: str
    reasoning: str = ""
    confidence: Fraction = 0.0
    by_person: bool = Field(default=False, exclude_if=not_)


class Leading(Stored):
    candidate: str
    conditions: list[str] = Field(default_factory=list)
    """What must still be checked, or would change it."""
    by_person: bool = Field(default=False, exclude_if=not_)


class Citation(Sparse):
    """What one "(source: URL)" in a wrap-up's sentences points at."""

    after: str
    """The words that it follows."""
    source_url: str
    claim_id: str
    quote: str = ""
    value: str | None = None
    """Of a table's row, the cell that is meant."""
    start: int | None = None
    end: int | None = None


class WrapUp(Stored):
    answer: str = ""
    leading: Leading | None = None
    recommendation: Recommendation | None = None
    verdict: str
    reasons: list[str] = Field(default_factory=list)
    """For the leading option."""
    progress: Fraction = 0.0
    pages_evaluated: int = 0
    candidates_compared: list[Candidate] = Field(default_factory=list)
    matrix: list[dict[str, Any]] = Field(default_factory=list)
    trade_offs: list[str] = Field(default_factory=list)
    unresolved_conflicts: list[str] = Field(default_factory=list)
    key_learnings: list[str] = Field(default_factory=list)
    gaps: list[str] = Field(default_factory=list)
    suggested_final_actions: list[str] = Field(default_factory=list)
    notes: list[str] = Field(default_factory=list)
    language: str = "en"
    citations: list[Citation] = Field(default_factory=list)

    @model_serializer(mode="wrap")
    def _as_it_was_stored(self, dump: SerializerFunctionWrapHandler) -> dict[str, Any]:
        """One that an earlier version or another client wrote gains no empty fields."""
        lacking = _NOT_IN_EVERY_WRAP_UP - self.model_fields_set
        return {name: value for name, value in dump(self).items() if name not in lacking}
