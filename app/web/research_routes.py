"""The routes that start, watch, steer and stop research."""

from typing import Annotated, Any

from fastapi import APIRouter, Query, Request
from fastapi.responses import JSONResponse

from goalgraph.domain.errors import InvalidInputError
from goalgraph.domain.json_values import plain_json
from goalgraph.domain.raw_request import parse_request
from goalgraph.nodes.research.run import backends_for, notice
from goalgraph.nodes.validate import checked_request
from goalgraph.storage.lookup import require_open_goal
from goalgraph.web.backend import Shared, StoredGoal
from goalgraph.web.replies import response

router = APIRouter(prefix="/api/goals/{slug}/research")


@router.get("/notice", summary="Say what research would send, and to whom")
def what_leaves(session: StoredGoal, backend: Shared) -> JSONResponse:
    """`notice`, to show before starting, the `backends` in use, and `warnings`."""
    services = backend.runner.services
    ready, warnings = backends_for(session, services.settings)
    names = [one.name for one in ready]
    return response({"notice": notice(ready, services), "backends": names, "warnings": warnings})


@router.post("", summary="Start research")
async def start(request: Request, session: StoredGoal, backend: Shared) -> JSONResponse:
    """The body, if any, is the input of `research`. It gives the run at once, which goes on whether
    or not anyone is watching, after a restart too."""
    slug = require_open_goal(session, session.goal_slug).goal_slug
    backend.research.start(slug, checked_request("research", await _object(request))[1])
    return watch(session, backend)


@router.get("", summary="Watch research")
def watch(
    session: StoredGoal,
    backend: Shared,
    after: Annotated[int, Query(ge=0, description="Leave out this many events.")] = 0,
) -> JSONResponse:
    """The goal's latest run: its `state` (none, running, review, stopping or done), its `events`,
    the `review` that waits, and when done its `reply`."""
    return response(plain_json(backend.research.view(session.goal_slug, after)))


@router.post("/review", summary="Answer a review")
async def review(request: Request, session: StoredGoal, backend: Shared) -> JSONResponse:
    """The body may hold `pages`, the addresses to read (by default all), and `search`, further
    searches. Gives the run."""
    given = await _object(request)
    backend.research.answer(session.goal_slug, {"pages": None} | given)
    return watch(session, backend)


@router.post("/stop", summary="Stop research")
def stop(session: StoredGoal, backend: Shared) -> JSONResponse:
    """The pages that the judge already has are still weighed. Gives the run."""
    backend.research.stop(session.goal_slug)
    return watch(session, backend)


async def _object(request: Request) -> dict[str, Any]:
    body = (await request.body()).decode(errors="replace")
    given = parse_request(body) if body.strip() else {}
    if not isinstance(given, dict):
        raise InvalidInputError("The body should be a JSON object.")
    return dict(plain_json(given))
