"""What a judge is asked, and what it answers. No opinion is stored before rules have checked it."""

from dataclasses import dataclass, field

from pydantic import BaseModel, Field

from goalgraph.domain.goals.session import Candidate, Criterion, Relevance
from goalgraph.domain.token_use import TokenUse


class Brief(BaseModel):
    """The little that a judge needs of a goal, however long its history."""

    goal_text: str
    constraints: list[str] = Field(default_factory=list)
    criteria: list[Criterion] = Field(default_factory=list)
    candidate_names: list[str] = Field(default_factory=list)
    """Options met so far, so that a judge spells them the same way."""
    attribute_keys: list[str] = Field(default_factory=list)
    """The keys that the goal has settled on, so that candidates line up."""


@dataclass(frozen=True)
class ChecklistOpinion:
    criteria: list[str]
    warnings: list[str] = field(default_factory=list)
    token_use: TokenUse | None = None


@dataclass(frozen=True)
class FindingOpinion:
    """A judge points at the page; code makes the quote."""

    type: str
    start: int
    end: int
    criterion: int | None = None
    """The place in the brief's criteria of the one that it bears on most."""
    text: str | None = None
    """The finding in the judge's words, where the quote alone would not do."""


@dataclass(frozen=True)
class PageOpinion:
    relevance: Relevance
    confidence: float
    reasoning: str
    scores: list[float]
    """Depth of coverage, for each of the brief's criteria in order."""
    findings: list[FindingOpinion] = field(default_factory=list)
    """Best first."""
    candidates: list[Candidate] = field(default_factory=list)
    token_use: TokenUse | None = None
