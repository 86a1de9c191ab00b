"""What a filing judge says. Code makes the paths, the counts and the reply from it."""

from dataclasses import dataclass, field
from typing import Literal, get_args

from pydantic import BaseModel

Verdict = Literal["○", "△", "×"]
Reason = Literal[
    "clear-misplacement", "axis-mismatch", "personal-area", "vague-catch-all", "too-deep"
]
REASONS: tuple[Reason, ...] = get_args(Reason)


class Place(BaseModel):
    path: str
    reason: str


class Home(BaseModel):
    path: str
    is_new: bool
    reason: str


@dataclass(frozen=True)
class Choice:
    """One step of the descent: to a shortlisted child, or else it ends here."""

    reason: str
    move_to: str | None = None
    new_folder: str | None = None
    """A name for a folder to hang here, when nothing fits."""
    also: list[Place] = field(default_factory=list)
    """Other good places, best first."""


class Digest(BaseModel):
    subject: str
    key_terms: list[str]


@dataclass(frozen=True)
class Mark:
    verdict: Verdict
    why: str
    reason: Reason | None = None


@dataclass(frozen=True)
class Grading:
    digest: Digest
    organization: str
    marks: list[Mark]
    """One for each site that the judge was given, in order."""
    note: str = ""
