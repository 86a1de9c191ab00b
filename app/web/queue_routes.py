"""The routes that read pages: at once, or through the server's queue."""

from typing import Annotated

from fastapi import APIRouter, Query, Request
from fastapi.responses import JSONResponse

from goalgraph.domain.errors import InvalidInputError
from goalgraph.domain.goals.events import find_page
from goalgraph.domain.goals.session import Session
from goalgraph.nodes.reading.batch import Batch, Plan
from goalgraph.nodes.reading.operation import MOST_SOURCES, checked_take_as, listed_as, plan_for
from goalgraph.runner import reply_of
from goalgraph.sources.listing import Source, uploaded_sources, web_source
from goalgraph.storage.batches import BatchFolder
from goalgraph.storage.lookup import require_open_goal
from goalgraph.web import openapi
from goalgraph.web.backend import Shared, StoredGoal
from goalgraph.web.replies import response

router = APIRouter(prefix="/api/goals/{slug}")

FileName = Annotated[str | None, Query(max_length=255, description="A file's name.")]
TakeAs = Annotated[
    str | None, Query(alias="as", description="`links`, `page`, or the file's web address.")
]
Again = Annotated[bool, Query(description="Replace a stored page that has changed.")]


@router.post("/pages", summary="Read a page", openapi_extra=openapi.PAGE_BODY)
async def read(
    request: Request,
    session: StoredGoal,
    backend: Shared,
    url: Annotated[str | None, Query(description="The page's http or https address.")] = None,
    name: FileName = None,
    take_as: TakeAs = None,
    again: Again = False,
) -> JSONResponse:
    """As `goalgraph read`. With `url` and no body, the page is fetched. With `url` and a body, that
    is the page's HTML in UTF-8. With `name`, the body is a file, which may list URLs. Gives
    `results`, with a `source`, a `title` and a `reply` for each page."""
    body = await request.body()

    def answer() -> JSONResponse:
        if url and name is None:
            plan = _plan(session, [web_source(url.strip(), body)], take_as, again)
        elif name and url is None:
            plan = _plan(session, _file(name, body, take_as), take_as, again)
        else:
            raise InvalidInputError("Give either url or name in the query, and not both.")
        with Batch.begun(BatchFolder.new(backend.workspace), plan) as batch:
            return response(reply_of(backend.runner.read(batch)))

    return await backend.job(answer)


@router.post("/queue", summary="Queue pages to read", openapi_extra=openapi.PAGE_BODY)
async def add(
    request: Request,
    session: StoredGoal,
    backend: Shared,
    name: FileName = None,
    take_as: TakeAs = None,
    again: Again = False,
) -> JSONResponse:
    """The body is addresses, one a line, or with `name` a file. Gives the `batch` and its `size`
    at once. The server reads it whether or not anyone is watching, after a restart too."""
    body = await request.body()

    def answer() -> JSONResponse:
        sources = _file(name, body, take_as) if name else _addresses(body)
        batch = backend.queue.add(_plan(session, sources, take_as, again))
        return response({"batch": batch.id, "size": batch.size})

    return await backend.job(answer)


@router.get("/queue", summary="Show the queue")
def queue(session: StoredGoal, backend: Shared) -> JSONResponse:
    """`items` in the order added, each with `batch`, `number`, `source`, `title`, a `state` of
    waiting, reading or done, and when done the outline of its `reply`."""
    return response({"items": backend.queue.items(session.goal_slug)})


@router.post("/queue/cancel", summary="Cancel queued pages")
def cancel(
    session: StoredGoal,
    backend: Shared,
    batch: Annotated[str | None, Query(description="By default, all of the goal's.")] = None,
) -> JSONResponse:
    """A page that the judge already has is still stored. Gives the queue."""
    backend.queue.cancel(session.goal_slug, batch)
    return queue(session, backend)


@router.post("/queue/retry", summary="Queue a page again")
def retry(session: StoredGoal, backend: Shared, batch: str, number: int) -> JSONResponse:
    """One that failed, or a duplicate, which replaces the stored page if it has changed. Gives
    the queue."""
    backend.queue.retry(session.goal_slug, batch, number)
    return queue(session, backend)


@router.post("/queue/clear", summary="Forget the queue's outcomes")
def clear(session: StoredGoal, backend: Shared) -> JSONResponse:
    """Gives the queue, which now holds only what is not done."""
    backend.queue.clear(session.goal_slug)
    return queue(session, backend)


def _plan(session: Session, sources: list[Source], take_as: str | None, again: bool) -> Plan:
    slug = require_open_goal(session, session.goal_slug).goal_slug
    # A file's new version takes the old one's address, which need not be of the web.
    if not (again and take_as and find_page(session, take_as)):
        take_as = checked_take_as(take_as, "as:")
    return plan_for(slug, sources, take_as, again)


def _file(name: str, body: bytes, take_as: str | None) -> list[Source]:
    return uploaded_sources(name, body, listed_as(take_as))


def _addresses(body: bytes) -> list[Source]:
    lines = [line.strip() for line in body.decode(errors="replace").splitlines() if line.strip()]
    if not 0 < len(lines) <= MOST_SOURCES:
        raise InvalidInputError(f"Send 1 to {MOST_SOURCES:,} addresses, one a line, or a file.")
    return [web_source(line) for line in lines]
