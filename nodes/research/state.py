"""What flows through the research loop: addresses and statuses. Hits and pages stay on the disk."""

from collections.abc import Sequence
from typing import Annotated, Literal, NotRequired, Self

from langgraph.channels import EphemeralValue
from pydantic import BaseModel, Field, model_validator
from typing_extensions import TypedDict

from goalgraph.domain.goals.requests import GoalReference
from goalgraph.nodes.state import Json

FETCHES_PER_PAGE = 3

Stopped = Literal["settled", "budget", "nothing_new", "cancelled"]
PageStatus = Literal["chosen", "judged", "added", "discarded", "failed", "declined"]


OwnSearches = Annotated[
    list[Annotated[str, Field(max_length=1_000, pattern=r"\S")]], Field(max_length=10)
]


class Steering(BaseModel):
    """An answer to a review, in full."""

    pages: list[str] | None = Field(default=None, description="Those to read. By default, all.")
    search: OwnSearches = Field(default=[], description="Searches to make next.")


class Research(GoalReference):
    max_pages: int = Field(default=20, ge=1, le=500, description="The most to add to the goal.")
    max_searches: int = Field(default=30, ge=1, le=1_000)
    max_seconds: float | None = Field(
        default=None, gt=0, le=1e6, description="Nothing is begun later. By default, no limit."
    )
    search: OwnSearches = Field(default=[], description="Searches of your own, made first.")
    review: bool = Field(default=False, description="Pause before each round of reading.")
    thread_id: str | None = Field(
        default=None, description="To answer a review: the one that came with its `interrupt`."
    )
    answer: bool | list[str] | Steering | None = Field(
        default=None,
        description="With thread_id: true reads the pages offered, a list those addresses, "
        "and false stops the run.",
    )

    @model_validator(mode="before")
    @classmethod
    def _null_is_the_default(cls, given: object) -> object:
        if isinstance(given, dict):
            return {name: value for name, value in given.items() if value is not None}
        return given

    @model_validator(mode="after")
    def _answers_a_thread(self) -> Self:
        if (self.thread_id is None) != (self.answer is None):
            raise ValueError("thread_id and answer go together")
        return self


class Limits(TypedDict):
    max_pages: int
    max_searches: int
    review: bool


class Search(TypedDict):
    query: str
    need: str
    """What it is after, which stays the same however a judge words it."""
    round: int


class TriedPage(TypedDict):
    url: str
    stored_as: str
    """Another address, where a saved file names its own."""
    number: int
    title: str
    query: str
    promise: float
    """What the searches said of it: its places in them, times its fit to the subject."""
    status: PageStatus
    reason: str
    relevance: str | None
    token_use: NotRequired[dict[str, int] | None]


def _merged(pages: dict[str, TriedPage], changes: dict[str, TriedPage]) -> dict[str, TriedPage]:
    return pages | changes


def _joined(known: list[str], more: Sequence[str]) -> list[str]:
    return list(dict.fromkeys([*known, *more]))


class ResearchInput(TypedDict, total=False):
    # Ephemeral, or a run would inherit the limits of its thread's last.
    goal_slug: Annotated[str, EphemeralValue]
    goal_text: Annotated[str, EphemeralValue]
    max_pages: Annotated[int, EphemeralValue]
    max_searches: Annotated[int, EphemeralValue]
    max_seconds: Annotated[float, EphemeralValue]
    search: Annotated[list[str], EphemeralValue]
    review: Annotated[bool, EphemeralValue]
    run_id: Annotated[str, EphemeralValue]


class ResearchOutput(TypedDict, total=False):
    response: Json | None


class Loop(ResearchOutput, total=False):
    request: Limits
    slug: str
    run: str
    deadline: float | None
    chosen_at: float
    round: int
    is_scouting: bool
    """Only the goal itself has been searched for, and the round's other searches are to come."""
    idle_rounds: int
    """How many in a row have brought nothing that the goal lacked."""
    own_searches: list[str]
    """What the person asked for at the last review."""
    searches: list[Search]
    pages: Annotated[dict[str, TriedPage], _merged]
    refused: Annotated[list[str], _joined]
    """The back ends that are asked no more."""
    search_outcomes: Annotated[list[str], _joined]
    """Which of "answered" and "failed" any search has been."""
    warnings: Annotated[list[str], _joined]
    stopped: Stopped | None
    error: Json | None


class SearchTask(TypedDict):
    slug: str
    run: str
    deadline: float | None
    number: int
    query: str
    backend: str


class ReadTask(TypedDict):
    slug: str
    run: str
    deadline: float | None
    page: TriedPage


def pages_with(state: Loop, *statuses: PageStatus) -> list[TriedPage]:
    return [page for page in state["pages"].values() if page["status"] in statuses]


def changed(page: TriedPage, status: PageStatus, reason: str = "") -> TriedPage:
    return {**page, "status": status, "reason": reason}
