"""The dashboard's pages, and the routes that it alone uses. None of these is public."""

from pathlib import Path
from typing import Annotated, Literal

from fastapi import APIRouter, Body, Query
from fastapi.responses import FileResponse, JSONResponse, Response

from goalgraph.domain.goals.asking import words_to_pin
from goalgraph.domain.goals.conclusion import WrapUp
from goalgraph.domain.goals.report import html_report, markdown_report
from goalgraph.domain.goals.revising.finding import page_at
from goalgraph.domain.json_values import plain_json
from goalgraph.nodes.state import Json
from goalgraph.web import dashboard_views as views
from goalgraph.web.backend import Backend, Shared, StoredGoal
from goalgraph.web.replies import dashboard_words, failure, response

STATIC = Path(__file__).with_name("static")
PAGES_AT_ONCE = 25

router = APIRouter(include_in_schema=False)


@router.get("/")
def home() -> FileResponse:
    return FileResponse(STATIC / "index.html")


@router.get("/docs")
def docs() -> FileResponse:
    return FileResponse(STATIC / "docs.html")


@router.post("/sign-in")
async def sign_in(code: Annotated[str, Body(embed=True)], backend: Shared) -> JSONResponse:
    if backend.credentials.redeem(code):
        return JSONResponse({"token": backend.credentials.token})
    return failure("unauthorized", "That link works once, and for two minutes. Paste the token.")


@router.post("/dashboard/run")
async def run(request: Json, backend: Shared) -> JSONResponse:
    """As /api/run, with its messages in a person's words."""
    return await backend.job(lambda: _answer(request, backend))


def _answer(request: Json, backend: Backend) -> JSONResponse:
    reply = backend.runner.answer(request)
    if error := reply.get("error"):
        return failure(error["code"], dashboard_words(error["message"]))
    if request.get("operation") == "ask":
        slug = request["input"].get("goal_slug")
        for passage in (*reply["citations"], *reply["nearest"]):
            text = slug and backend.workspace.folder(slug).text(passage["source_url"])
            passage |= views.passage_view(passage, text)
        for place, cited in enumerate(reply["citations"]):
            cited["to_pin"] = words_to_pin(reply, place)
    return response(reply | {"warnings": list(map(dashboard_words, reply.get("warnings", ())))})


@router.get("/dashboard/goals/{slug}")
def goal(session: StoredGoal, backend: Shared) -> JSONResponse:
    """It needs no judge, so it can follow each change at no cost."""
    view = views.goal_view(backend.workspace.goal(session.goal_slug))
    model = backend.runner.services.settings.chat.current().model
    return response(plain_json(view | {"chat_model": model}))


@router.get("/dashboard/goals/{slug}/pages")
def pages(
    session: StoredGoal, backend: Shared, offset: Annotated[int, Query(ge=0)] = 0
) -> JSONResponse:
    goal = backend.workspace.goal(session.goal_slug)
    records = goal.session.pages[::-1][offset : offset + PAGES_AT_ONCE]
    rows = [views.page_view(goal, page_at(record.url, goal)) for record in records]
    return response(plain_json({"total": len(goal.session.pages), "pages": rows}))


@router.get("/dashboard/goals/{slug}/page")
def page(session: StoredGoal, backend: Shared, url: str) -> JSONResponse:
    """`page` is null if the goal does not have it, and its `text` if none was stored."""
    goal = backend.workspace.goal(session.goal_slug)
    if (found := goal.page(url)) is None:
        return response({"page": None})
    text = backend.workspace.folder(session.goal_slug).text(found.record.url)
    return response(plain_json({"page": views.page_view(goal, found) | {"text": text}}))


@router.get("/dashboard/goals/{slug}/claims")
def claims(session: StoredGoal, backend: Shared, option: str) -> JSONResponse:
    goal = backend.workspace.goal(session.goal_slug)
    return response(plain_json({"claims": views.claims_on(goal, option)}))


@router.post("/dashboard/goals/{slug}/report")
def report(session: StoredGoal, wrap_up: WrapUp, form: Literal["view", "md", "html"]) -> Response:
    """Takes the wrap-up that the page shows, so that an export is of that very draft."""
    if form == "view":
        return response(plain_json(views.report_view(session, wrap_up)))
    document = (html_report if form == "html" else markdown_report)(session, wrap_up)
    return Response(document, media_type="application/octet-stream")
