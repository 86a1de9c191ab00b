"""The public routes. Changes go through the graph, while looking needs only the files."""

from collections.abc import AsyncIterator
from dataclasses import asdict
from typing import Annotated

import anyio
from fastapi import APIRouter, Query, Request
from fastapi.responses import JSONResponse
from fastapi.sse import EventSourceResponse, ServerSentEvent

from goalgraph.domain.decoding import unicode_encoding
from goalgraph.domain.goals.evaluation import Evaluation
from goalgraph.domain.goals.events import find_page
from goalgraph.domain.goals.session import PageRecord, Session
from goalgraph.domain.json_values import plain_json
from goalgraph.domain.raw_request import parse_request
from goalgraph.nodes.state import Json
from goalgraph.storage import index, overview, watching
from goalgraph.storage.lookup import require_goal
from goalgraph.web import openapi
from goalgraph.web.backend import Shared, StoredGoal
from goalgraph.web.replies import response

POLL_SECONDS = 0.25

router = APIRouter(prefix="/api")


@router.post("/run", summary="Run an operation", openapi_extra=openapi.RUN_BODY)
async def run(request: Request, backend: Shared) -> JSONResponse:
    """Takes `{"operation": NAME, "input": {...}}`, and gives the operation's reply."""
    body = await request.body()

    def answer() -> JSONResponse:
        encoding = unicode_encoding(body[:4])
        text = body.decode(encoding, "surrogateescape" if "utf-8" in encoding else "replace")
        return response(backend.runner.answer(parse_request(text)))

    return await backend.job(answer)


@router.get("/goals", summary="List the goals")
def goals(backend: Shared) -> JSONResponse:
    """`goals`, latest first, and `warnings` for any that cannot be read."""
    rows, warnings = overview.goal_rows(backend.workspace)
    return response(plain_json({"goals": rows, "warnings": warnings}))


@router.get("/goals/{slug}", summary="Show where a goal stands")
def goal(session: StoredGoal, backend: Shared) -> JSONResponse:
    """As the reply of `resume_goal`, for a finished goal too. It changes nothing."""
    return response(plain_json(backend.workspace.standing(session.goal_slug)))


@router.get("/goals/{slug}/pages", summary="List what a goal's pages gave")
def pages(
    session: StoredGoal,
    backend: Shared,
    url: Annotated[str | None, Query(description="Only this page.")] = None,
    offset: Annotated[int, Query(ge=0)] = 0,
    limit: Annotated[int, Query(ge=1, le=1_000)] = 50,
) -> JSONResponse:
    """`total`, and `pages`, latest first, each with its `criteria_relevance` and `findings`."""
    records = session.pages if url is None else list(filter(None, [find_page(session, url)]))
    shown = records[::-1][offset : offset + limit]
    folder = backend.workspace.folder(session.goal_slug)
    events = overview.evaluations(folder, (page.url for page in shown))
    rows = [_page_row(session, page, events.get(page.url)) for page in shown]
    return response({"total": len(records), "pages": rows})


def _page_row(session: Session, page: PageRecord, event: Evaluation | None) -> Json:
    """Another client may have left no event, and then only the findings are known."""
    findings = (
        event.findings if event else [f for f in session.findings if f.source_url == page.url]
    )
    return page.model_dump() | {
        "criteria_relevance": [s.model_dump() for s in event.criteria_relevance] if event else [],
        "findings": [
            {"type": f.type, "text": f.text, "quote": f.quote or None, "criterion": f.criterion}
            for f in findings
        ],
    }


@router.get("/search", summary="Search what was read")
def search(
    backend: Shared,
    q: Annotated[str, Query(description="Words, each of which must occur.")],
    goal: Annotated[str | None, Query(description="A goal's slug. By default, all goals.")] = None,
    limit: Annotated[int, Query(ge=1, le=1_000)] = 10,
) -> JSONResponse:
    """`hits`, each with `kind`, `goal_slug`, `url`, `title` and `text`."""
    workspace = backend.workspace
    if goal:
        sessions = [require_goal(workspace.session(goal), goal)]
    else:
        sessions, _ = overview.readable_goals(workspace)
    return response({"hits": list(map(asdict, index.search(workspace, sessions, q, limit)))})


@router.get("/changes", summary="Follow changes", response_class=EventSourceResponse)
async def changes(backend: Shared) -> AsyncIterator[ServerSentEvent]:
    """Server-sent events: `ready`, then a `change` with a `goal_slug` when any door changes a goal.
    A null slug means that another goal may now be the active one. Quick changes come as one.
    A `queue` or `research` event says that this work for its `goal_slug` has moved on."""
    before = await anyio.to_thread.run_sync(watching.stamps, backend.workspace)
    workers = {"queue": backend.queue.stamps, "research": backend.research.stamps}
    told = {event: stamps() for event, stamps in workers.items()}
    yield ServerSentEvent(event="ready", data={})
    while not backend.stopping.is_set():
        await anyio.sleep(POLL_SECONDS)
        after = await anyio.to_thread.run_sync(watching.stamps, backend.workspace)
        for slug in watching.changed(before, after):
            yield ServerSentEvent(event="change", data=plain_json({"goal_slug": slug}))
        before = after
        for event, stamps in workers.items():
            earlier, told[event] = told[event], stamps()
            for slug, _ in told[event].items() - earlier.items():
                yield ServerSentEvent(event=event, data={"goal_slug": slug})
