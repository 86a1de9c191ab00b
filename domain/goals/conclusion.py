"""What a wrap-up is made from, and what it says. Reading one needs none of its rules."""

from pydantic import BaseModel, Field

from goalgraph.domain.goals.claims import Claim
from goalgraph.domain.goals.corrections import Choice, Note, OwnRuling
from goalgraph.domain.goals.session import (
    Candidate,
    Criterion,
    Finding,
    Fraction,
    PageRecord,
    Stored,
)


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


class WrapUp(Stored):
    progress: Fraction = 0.0
    pages_evaluated: int = 0
    key_learnings: list[str] = Field(default_factory=list)
    gaps: list[str] = Field(default_factory=list)
    verdict: str
    recommendation: Recommendation | None = None
    candidates_compared: list[Candidate] = Field(default_factory=list)
    trade_offs: list[str] = Field(default_factory=list)
    unresolved_conflicts: list[str] = Field(default_factory=list)
    suggested_final_actions: list[str] = Field(default_factory=list)
