"""What a judge is asked, and what it answers. No opinion is stored before rules have checked it."""

from dataclasses import dataclass, field

from pydantic import BaseModel, Field

from goalgraph.domain.goals.claims import ClaimOpinion, Option
from goalgraph.domain.goals.session import Candidate, Criterion, Relevance
from goalgraph.domain.token_use import TokenUse


class Brief(BaseModel):
    """The little that a judge needs of a goal, however long its history."""

    goal_text: str
    constraints: list[str] = Field(default_factory=list)
    criteria: list[Criterion] = Field(default_factory=list)
    candidate_names: list[str] = Field(default_factory=list)
    """Options met so far, so that a judge spells them the same way."""
    own_options: list[Option] = Field(default_factory=list)
    """Those that the person added, which a judge must look for."""
    attribute_keys: list[str] = Field(default_factory=list)
    """The keys that the goal has settled on, so that candidates line up."""


@dataclass(frozen=True)
class ChecklistOpinion:
    criteria: list[str]
    warnings: list[str] = field(default_factory=list)
    token_use: TokenUse | None = None


@dataclass(frozen=True)
class PageOpinion:
    relevance: Relevance
    confidence: float
    reasoning: str
    scores: list[float]
    """Depth of coverage, for each of the brief's criteria in order."""
    claims: list[ClaimOpinion] = field(default_factory=list)
    """Best first: the first ten are the page's findings."""
    candidates: list[Candidate] = field(default_factory=list)
    token_use: TokenUse | None = None
    options: list[Option] = field(default_factory=list)
