"""What a judge is asked, and what it answers. No opinion is stored before rules have checked it."""

from dataclasses import dataclass, field

from pydantic import BaseModel, Field

from goalgraph.domain.goals.claims import ClaimOpinion, Option, Status
from goalgraph.domain.goals.session import Criterion, Relevance
from goalgraph.domain.limits import MAX_QUOTE_CHARS
from goalgraph.domain.token_use import TokenUse

MOST_ENTRIES = 100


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
    options: list[Option] = field(default_factory=list)
    token_use: TokenUse | None = None


class Sentence(BaseModel):
    text: str = Field(
        default="", max_length=MAX_QUOTE_CHARS, description="Leave empty to quote the claim itself."
    )
    cites: list[str] = Field(
        default=[],
        max_length=MOST_ENTRIES,
        description="The stored claims that bear it out: each one's claim_id, or its quote.",
    )


class GivenRuling(BaseModel):
    candidate: str
    constraint: str
    status: Status
    cites: list[str] = Field(max_length=MOST_ENTRIES)


class Conclusion(BaseModel):
    """Whatever is left out is worked out from the matrix."""

    is_choice: bool = Field(default=True, description='False for a "why" or "how" goal.')
    pick: str | None = Field(default=None, description="The best option so far.")
    is_firm: bool = Field(default=True, description="Whether the evidence carries the pick.")
    answer: list[Sentence] = Field(default=[], max_length=3)
    rationale: list[Sentence] = Field(default=[], max_length=MOST_ENTRIES)
    conditions: list[Sentence] = Field(
        default=[], max_length=MOST_ENTRIES, description="What to check, or would change the pick."
    )
    trade_offs: list[Sentence] = Field(default=[], max_length=MOST_ENTRIES)
    learnings: list[Sentence] = Field(default=[], max_length=MOST_ENTRIES)
    rulings: list[GivenRuling] = Field(
        default=[],
        max_length=MOST_ENTRIES,
        description="Constraints that only several pages together settle.",
    )


@dataclass(frozen=True)
class WrapUpOpinion:
    conclusion: Conclusion
    is_limited: bool = False
    """The judge cannot reason, so the reader is told where a stronger one would help."""
    warnings: list[str] = field(default_factory=list)
    token_use: TokenUse | None = None
