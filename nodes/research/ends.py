"""begin and finish: a run's limits and its notice, and its reply."""

import time

from langgraph.types import Command, Overwrite

from goalgraph.domain.errors import GoalGraphError
from goalgraph.domain.goals.session import progress
from goalgraph.domain.json_values import plain_json
from goalgraph.nodes.goals.target import read_open_goal
from goalgraph.nodes.research.run import Run, notice, tell
from goalgraph.nodes.research.spending import note_spending, spent
from goalgraph.nodes.research.state import (
    Limits,
    Loop,
    PageStatus,
    Research,
    ResearchInput,
    changed,
    pages_with,
)
from goalgraph.nodes.services import Services
from goalgraph.nodes.state import Asked, Json
from goalgraph.nodes.validate import checked_request
from goalgraph.sources.document import NEXT_PAGE_UNREAD
from goalgraph.storage.lookup import require_goal
from goalgraph.storage.research_runs import RunFolder


def begin(given: ResearchInput, services: Services) -> Command[str]:
    # Starts from blank, since the thread may have had a run before.
    blank = {name: Overwrite([]) for name in ("refused", "search_outcomes", "warnings")}
    blank["pages"] = Overwrite({})
    state = Loop(run="", round=0, idle_rounds=0, searches=[], own_searches=[], stopped=None)
    state |= Loop(is_scouting=False, response=None)
    try:
        _, fields = checked_request("research", dict(given))
        request, workspace = Research(**fields), services.workspace
        state["request"] = Limits(
            max_pages=request.max_pages, max_searches=request.max_searches, review=request.review
        )
        asked = Asked[Research](operation_name="research", request=request)
        state["own_searches"] = request.search
        state["slug"] = read_open_goal(asked, services).slug
        state["run"] = given.get("run_id") or RunFolder.new(workspace).id
        state["deadline"] = request.max_seconds and time.time() + request.max_seconds
        run = Run.of(state, services)
        tell("notice", run=state["run"], text=notice(list(run.backends.values()), services))
    except GoalGraphError as error:
        return Command(update={**state, **blank, "error": error.reply()}, goto="finish")
    blank["warnings"] = Overwrite(list(run.warnings))
    return Command(update={**state, **blank, "error": None}, goto="plan")


def finish(state: Loop, services: Services) -> Loop:
    for page in pages_with(state, "judged", "chosen"):
        status: PageStatus = "discarded" if page["status"] == "judged" else "declined"
        tell("page", **changed(page, status, _left_over(page["status"])))
    try:
        warnings = [*_still_true(state), *note_spending(state, services)]
        if state["run"]:
            RunFolder.named(services.workspace, state["run"]).delete()
        return {"response": state["error"] or _reply(state, warnings, services)}
    except GoalGraphError as error:
        return {"response": error.reply()}


def _still_true(state: Loop) -> list[str]:
    """The warnings, less those of an unread next page that the run went on to read."""
    read = pages_with(state, "added", "judged", "discarded")
    outdated = tuple(f"{NEXT_PAGE_UNREAD} {page['url']}" for page in read)
    return [warning for warning in state["warnings"] if not warning.endswith(outdated)]


def _reply(state: Loop, warnings: list[str], services: Services) -> Json:
    session = require_goal(services.workspace.session(state["slug"]), state["slug"])
    others = [page for page in state["pages"].values() if page["status"] != "added"]
    reply: Json = {
        "goal_slug": state["slug"],
        "pages": [
            {
                "url": page["stored_as"],
                "title": page["title"],
                "query": page["query"],
                "relevance": page["relevance"],
            }
            for page in pages_with(state, "added")
        ],
        "passed_over": [
            {"url": page["url"], "reason": page["reason"] or _left_over(page["status"])}
            for page in others
        ],
        "searches": [search["query"] for search in state["searches"]],
        "stopped": state["stopped"],
        "progress": progress(session.criteria),
    }
    if state["search_outcomes"] == ["failed"]:
        reply["every_search_failed"] = True
    if (token_use := spent(state)).calls:
        reply["token_use"] = token_use.model_dump()
    return reply | ({"warnings": plain_json(warnings)} if warnings else {})


def _left_over(status: str) -> str:
    return "Other pages tell more." if status == "judged" else "The run stopped first."
