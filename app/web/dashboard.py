"""The dashboard's pages, and the routes that it alone uses. None of these is public."""

from pathlib import Path
from typing import Annotated, Literal

from fastapi import APIRouter, Body
from fastapi.responses import FileResponse, JSONResponse, Response

from goalgraph.domain.goals.report import html_report, markdown_report, report_tree
from goalgraph.domain.goals.wrap_up import Conclusion, WrapUp, WrapUpOpinion, compose_wrap_up
from goalgraph.web.backend import Shared, StoredGoal
from goalgraph.web.replies import failure

STATIC = Path(__file__).with_name("static")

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


@router.get("/dashboard/goals/{slug}/comparison")
def comparison(session: StoredGoal, backend: Shared) -> JSONResponse:
    """The tables and conflicts need no judge, so they can follow each page at no cost."""
    evidence = backend.workspace.evidence(session.goal_slug)
    wrap_up, _ = compose_wrap_up(evidence, WrapUpOpinion(Conclusion()))
    shown = wrap_up.model_dump(
        include={"candidates_compared", "matrix", "unresolved_conflicts", "citations"}
    )
    tree = report_tree(session, WrapUp(verdict="", **shown))
    return JSONResponse({"sections": tree["sections"]})


@router.post("/dashboard/goals/{slug}/report")
def report(session: StoredGoal, wrap_up: WrapUp, form: Literal["tree", "md", "html"]) -> Response:
    """Takes the wrap-up that the page shows, so that an export is of that very draft."""
    if form == "tree":
        return JSONResponse(report_tree(session, wrap_up))
    document = (html_report if form == "html" else markdown_report)(session, wrap_up)
    return Response(document, media_type="application/octet-stream")
