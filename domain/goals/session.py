"""A goal as `session.json` holds it."""

import operator
from collections.abc import Sequence
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, field_validator, model_validator
from pydantic_core import PydanticUseDefault

from goalgraph.domain.goals.corrections import Corrections
from goalgraph.domain.goals.slugs import same_goal_text
from goalgraph.domain.token_use import TokenUse

SCHEMA_VERSION = 2

Relevance = Literal["high", "medium", "low"]
Fraction = Annotated[float, Field(ge=0, le=1)]

# A language model writes the other client's files, and may put null for "nothing".
_OFTEN_NULL = ("attributes", "confidence", "cons", "constraints", "pros", "reasoning", "source_url")


def _left_out_when_empty(**default: Any) -> Any:
    """A field that the contract lacks, so that it appears only where it says something."""
    return Field(**default, exclude_if=operator.not_)


def _count() -> Any:
    return Field(default=None, exclude_if=lambda value: value is None)


class Stored(BaseModel):
    """Part of a file that other clients also write: the keys they add survive our rewrite."""

    model_config = ConfigDict(extra="allow")

    @field_validator(*_OFTEN_NULL, mode="before", check_fields=False)
    @classmethod
    def _null_is_absent(cls, value: Any) -> Any:
        if value is None:
            raise PydanticUseDefault
        return value


class Criterion(Stored):
    text: str
    covered: bool = False
    best_relevance: Fraction = 0.0
    sources: int = Field(default=0, ge=0)
    weight: float = Field(default=1.0, ge=0, le=10, exclude_if=lambda weight: weight == 1)
    by_person: bool = _left_out_when_empty(default=False)
    """The person said whether it is covered."""

    @model_validator(mode="before")
    @classmethod
    def _from_bare_text(cls, value: Any) -> Any:
        return {"text": value} if isinstance(value, str) else value


class PageRecord(Stored):
    url: str
    title: str | None = ""
    relevance: Relevance = "medium"
    confidence: Fraction = 0.0
    reasoning: str = ""
    evaluated_at: str = ""
    by_ocr: bool = _left_out_when_empty(default=False)


class Finding(Stored):
    type: str = "other"
    text: str
    source_url: str = ""
    quote: str | None = _left_out_when_empty(default=None)
    criterion: str | None = _left_out_when_empty(default=None)
    """The criterion that it bears on most."""


class Mention(Stored):
    """What one page said of a candidate."""

    source_url: str
    attributes: dict[str, Any] = Field(default_factory=dict)
    pros: list[str] = Field(default_factory=list)
    cons: list[str] = Field(default_factory=list)


class Candidate(Stored):
    name: str
    aliases: list[str] = _left_out_when_empty(default_factory=list)
    attributes: dict[str, Any] = Field(default_factory=dict)
    pros: list[str] = Field(default_factory=list)
    cons: list[str] = Field(default_factory=list)
    mentions: list[Mention] = _left_out_when_empty(default_factory=list)
    by_person: bool = _left_out_when_empty(default=False)
    """The person added it."""


class Session(Stored):
    schema_version: int = SCHEMA_VERSION
    goal_slug: str
    goal_text: str
    constraints: list[str] = Field(default_factory=list)
    status: str = "active"
    started_at: str = ""
    updated_at: str = ""
    finished_at: str | None = _left_out_when_empty(default=None)
    last_seq: int | None = _count()
    """The last event that this file takes in. Another client's file has none."""
    event_count: int | None = _count()
    """How many event files there were then. While that holds, none of them needs reading."""
    checksum: str | None = _left_out_when_empty(default=None)
    """Of the file as it was drawn. While that holds, nobody has edited it."""
    token_use: dict[str, TokenUse] = _left_out_when_empty(default_factory=dict)
    """In all, for each judge that counts tokens."""
    criteria: list[Criterion] = Field(default_factory=list)
    pages: list[PageRecord] = Field(default_factory=list)
    findings: list[Finding] = Field(default_factory=list)
    candidates: list[Candidate] = Field(default_factory=list)
    corrections: Corrections | None = _left_out_when_empty(default=None)

    @property
    def finished(self) -> bool:
        return self.status == "finished"

    def is_active_for(self, goal_text: str) -> bool:
        return not self.finished and same_goal_text(self.goal_text, goal_text)


def count_covered(criteria: Sequence[Criterion]) -> int:
    return sum(criterion.covered for criterion in criteria)


def progress(criteria: Sequence[Criterion]) -> float:
    return count_covered(criteria) / len(criteria) if criteria else 0.0


def spare_criterion(criteria: Sequence[Criterion]) -> str:
    """The one that would be missed least: the lightest, least answered and lowest."""
    return min(reversed(criteria), key=lambda c: (c.weight, c.covered, c.sources)).text
