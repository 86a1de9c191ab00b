"""read_sources: what it does before the reading subgraph, and after it."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, BinaryIO, Self, get_args

from pydantic import AfterValidator, BaseModel, Field, model_validator

from goalgraph.domain.errors import InvalidInputError, SourceError
from goalgraph.domain.goals.requests import GoalReference, Slug
from goalgraph.domain.urls import without_credentials
from goalgraph.nodes.goals.target import read_open_goal
from goalgraph.nodes.reading.batch import Batch, Plan, discard
from goalgraph.nodes.services import Services
from goalgraph.nodes.state import Asked, Channels, Json, State
from goalgraph.sources.allowed import Allowed
from goalgraph.sources.listing import Source, TakeAs, list_sources
from goalgraph.storage.batches import BatchFolder

MOST_SOURCES = 10_000
BatchId = Annotated[str, Field(pattern=r"^[0-9]+-[0-9a-f]+$", max_length=40)]
_WEB_ADDRESS = re.compile(r"\s*https?://[^\s/]\S*\s*", re.IGNORECASE)


def check_take_as(value: str) -> str:
    if value not in get_args(TakeAs) and not _WEB_ADDRESS.fullmatch(value):
        raise ValueError("should be links, page, or an http or https address")
    return value.strip()


def checked_take_as(value: str | None, label: str) -> str | None:
    try:
        return value if value is None else check_take_as(value)
    except ValueError as error:
        raise InvalidInputError(f"{label} {error}.") from error


class ReadSources(GoalReference):
    sources: list[str] = Field(
        default_factory=list,
        max_length=MOST_SOURCES,
        description="Web addresses, and paths of files and folders.",
    )
    take_as: Annotated[str, AfterValidator(check_take_as)] | None = Field(
        default=None,
        description='"links" or "page" settles a file that could be either. '
        "An address stores the one saved file under it.",
    )
    again: bool = Field(
        default=False, description="Read stored pages again, and replace those that have changed."
    )
    batch: BatchId | None = Field(
        default=None,
        description="Instead of sources: a batch that is waiting, or was cut off.",
    )

    @model_validator(mode="after")
    def _names_one_thing(self) -> Self:
        if bool(self.sources) == bool(self.batch):
            raise ValueError("needs sources, or else a batch")
        return self


class Target(BaseModel):
    slug: Slug
    batch: BatchId


def read(state: Asked[ReadSources], services: Services) -> Target:
    request = state.request
    if request.batch:
        return Target(slug=_stored(request.batch, services).plan.slug, batch=request.batch)
    slug = read_open_goal(state, services).slug
    return Target(slug=slug, batch=BatchFolder.new(services.workspace).id)


@contextmanager
def held_batch(state: State[ReadSources, Target], services: Services) -> Iterator[Batch]:
    """The request's batch, which is begun unless the request is being resumed."""
    request, target = state.request, state.goal
    folder = BatchFolder.named(services.workspace, target.batch)
    if request.batch or Batch.find(folder):
        batch = _stored(target.batch, services)
        with batch.held():
            yield batch
        return
    if services.allowed:
        for name in request.sources:
            _check_allowed(name, services.allowed)
    sources = list_sources(request.sources, _no_input, listed_as(request.take_as))
    with Batch.begun(folder, plan_for(target.slug, sources, request.take_as, request.again)) as new:
        yield new


def compute(state: State[ReadSources, Target], services: Services) -> Channels:
    """A node of its own, so that the reply is checkpointed before its batch is deleted."""
    target = state.goal
    discard(BatchFolder.named(services.workspace, target.batch))
    return {"thread_goal": target.slug}


def reply(batch: Batch) -> Json:
    rows = (result.model_dump(include={"source", "title", "reply"}) for result in batch.results())
    return {"results": list(rows)}


def listed_as(take_as: str | None) -> TakeAs | None:
    if take_as is None:
        return None
    return "links" if take_as == "links" else "page"


def plan_for(slug: str, sources: list[Source], take_as: str | None, again: bool) -> Plan:
    if take_as is None or take_as in get_args(TakeAs):
        return Plan(slug=slug, sources=sources, again=again)
    if len(sources) != 1 or sources[0].kind == "url":
        raise InvalidInputError("An address can be given to one saved file only. Name just that.")
    return Plan(slug=slug, sources=sources, again=again, address=without_credentials(take_as))


def _stored(batch_id: str, services: Services) -> Batch:
    if batch := Batch.find(BatchFolder.named(services.workspace, batch_id)):
        return batch
    raise InvalidInputError(f"batch: {batch_id} has ended, or never began. Send its sources again.")


def _no_input() -> BinaryIO:
    raise SourceError("Standard input is read only by `goalgraph read -`. Give a path.")


def _check_allowed(name: str, allowed: Allowed) -> None:
    """Listing looks into files, so links that lead out of a folder are refused before it."""
    if name.strip().lower().startswith(("http://", "https://")):
        return
    # A file: URL would pass as a relative path, and then be read as an absolute one.
    allowed.check_folder("sources", "\0" if "://" in name else name)
    for path in Path(os.path.expanduser(name)).rglob("*"):  # noqa: PTH111 (never raises)
        if path.is_symlink() and path.is_file():
            allowed.check_folder("sources", str(path))
