"""The reply of suggest_next: what to read now."""

from pydantic import BaseModel

from goalgraph.domain.goals.themes import Theme


class Query(BaseModel):
    criterion: str
    query: str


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
