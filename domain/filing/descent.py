"""The record of a walk down a wiki, and the reply that it makes."""

from collections.abc import Iterable
from typing import Any

from pydantic import BaseModel, Field

from goalgraph.domain.filing import paths
from goalgraph.domain.filing.opinions import Home, Place
from goalgraph.domain.goals.slugs import numbered, slugify

MOST_SUGGESTIONS = 3


class Stop(BaseModel):
    path: str
    kept: list[str]


class Cost(BaseModel):
    listings: int = 0
    full_reads: int = 0
    model_calls: int = 0

    def __add__(self, other: "Cost") -> "Cost":
        return Cost(**{name: count + getattr(other, name) for name, count in self})


class Descent(BaseModel):
    home: Home
    others: list[Place] = Field(default_factory=list)
    """Each once, and never the home."""
    trail: list[Stop] = Field(default_factory=list)
    depth_cap_hit: bool = False
    cost: Cost = Field(default_factory=Cost)

    def reply(self) -> dict[str, Any]:
        places = [Place(path=self.home.path, reason=self.home.reason), *self.others]
        suggestions = [
            {"type": "search", "path": place.path}
            | {"label": paths.last_name(place.path) or place.path, "description": place.reason}
            for place in places[:MOST_SUGGESTIONS]
        ]
        return {
            "recommended_home": self.home.model_dump(),
            "suggestions": suggestions,
            **self.model_dump(include={"trail", "depth_cap_hit", "cost"}),
        }


def distinct(places: Iterable[Place]) -> list[Place]:
    """Each path with the first reason that was given for it."""
    first: dict[str, Place] = {}
    for place in places:
        first.setdefault(place.path, place)
    return list(first.values())


def new_path(parent: str, name: str, taken: set[str]) -> str:
    """A path below `parent` that is not `taken`. A slug is a valid name on disk and in GROWI."""
    slug = slugify(name if any(map(str.isalnum, name)) else "new")
    folded = {path.casefold() for path in taken}
    candidates = (f"{parent}{free}/" for free in numbered(slug))
    return next(path for path in candidates if path.casefold() not in folded)
