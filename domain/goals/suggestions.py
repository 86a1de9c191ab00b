"""The reply of suggest_next: what to read now."""

from typing import Literal

from pydantic import BaseModel

from goalgraph.domain.goals.claims import Sparse
from goalgraph.domain.goals.themes import Theme

Purpose = Literal["constraint", "conflict", "source", "case_against", "cell", "criterion"]


class Query(Sparse):
    criterion: str
    """What it is after: a criterion, a constraint or an attribute. Empty for a whole option."""
    query: str
    purpose: Purpose = "criterion"
    candidate: str | None = None


class UnreadLink(BaseModel):
    url: str
    text: str
    criterion: str
    found_on: str


class Suggestions(BaseModel):
    goal_slug: str
    queries: list[Query]
    links: list[UnreadLink]
    new_criteria: list[Theme]
