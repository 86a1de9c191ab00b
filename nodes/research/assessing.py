"""read and assess: pages are judged side by side, and only those that tell most are stored."""

from collections.abc import Callable
from itertools import islice
from typing import Literal

from langgraph.types import Command

from goalgraph.domain.errors import ModelError
from goalgraph.domain.goals.evaluation import Evaluation
from goalgraph.domain.goals.matrix import weigh
from goalgraph.domain.goals.session import progress
from goalgraph.nodes.reading.batch import Batch
from goalgraph.nodes.research.choosing import PAGES_PER_ROUND
from goalgraph.nodes.research.planning import fetches_left, places_left
from goalgraph.nodes.research.run import Run, tell
from goalgraph.nodes.research.state import (
    Loop,
    PageStatus,
    ReadTask,
    TriedPage,
    changed,
    pages_with,
)
from goalgraph.nodes.research.worth import most_telling
from goalgraph.nodes.services import Services
from goalgraph.nodes.state import Json
from goalgraph.storage.lookup import require_open_goal
from goalgraph.storage.research_runs import Discards

RunPage = Callable[[Batch, Literal["judge", "persist"]], None]
"""Takes a batch's one page through the reading graph, up to that step."""

JUDGE_FAILED = "The judge failed: "
_SKIPS = {
    "duplicate": "The goal has this page already.",
    "login_or_blocked": "A login, a paywall or a bot check stands in its way.",
}


def read(task: ReadTask, services: Services, run_page: RunPage) -> Loop:
    run, page = Run.of(task, services), task["page"]
    if run.halt(task["deadline"]):
        page = changed(page, "declined", "The run stopped first.")
        tell("page", **page)
        return {"pages": {page["url"]: page}}
    batch = run.batch(page)
    run_page(batch, "judge")
    draft = batch.drafts[0]
    if evaluation := _evaluation(batch):
        page = {**page, "title": draft.title, "relevance": evaluation.relevance}
        page["stored_as"] = draft.page.url if draft.page else page["url"]
        page["token_use"] = draft.calls[0]["args"].get("token_use")
        is_off = evaluation.relevance == "low"
        page = changed(page, "discarded", "Off the subject.") if is_off else changed(page, "judged")
    else:
        page = changed(page, *_unread(draft.reply or {}))
    tell("page", **page)
    return {"pages": {page["url"]: page}}


def assess(state: Loop, services: Services, run_page: RunPage) -> Command[str]:
    run, slug, workspace = Run.of(state, services), state["slug"], services.workspace
    session = require_open_goal(workspace.session(slug), slug)
    Discards.of(workspace, session).add([page["url"] for page in pages_with(state, "discarded")])
    _check_the_judge(state)

    batches = {page["url"]: run.batch(page) for page in pages_with(state, "judged")}
    # After a kill, those that were stored just before it come first.
    order = [url for url, batch in batches.items() if batch.result(0)]
    judged = {url: found for url, batch in batches.items() if (found := _evaluation(batch))}
    is_last = fetches_left(state) <= 0 or run.halt(state["deadline"])
    room = places_left(state) if is_last else min(PAGES_PER_ROUND, places_left(state))
    # The local judge's scores are rough, and the searches are a second opinion.
    is_rough = services.judge.name == "local"
    trust = {url: state["pages"][url]["promise"] for url in judged if is_rough}
    ranked = most_telling(workspace.evidence(slug), judged, trust)
    telling = dict(islice(ranked, max(0, room - len(order))))
    has_news = bool(order) or any(telling.values())
    order += telling

    stored, warnings = {}, []
    for url in order:
        run_page(batches[url], "persist")
        (result,) = batches[url].results()
        stored[url] = _as_stored(state["pages"][url], result.reply)
        warnings += result.reply.get("warnings", ())
        tell("page", **stored[url])

    evidence = workspace.evidence(slug)
    leader = weigh(evidence).leader
    tell("standing", progress=progress(evidence.criteria), leading=leader and leader.name)
    idle = 0 if has_news else state["idle_rounds"] + 1
    return Command(update=Loop(pages=stored, warnings=warnings, idle_rounds=idle), goto="plan")


def _evaluation(batch: Batch) -> Evaluation | None:
    draft = batch.draft(0)
    given = (call["args"].get("evaluation") for call in (draft.calls if draft else ()))
    return next((Evaluation.model_validate(found) for found in given if found), None)


def _as_stored(page: TriedPage, reply: Json) -> TriedPage:
    return changed(page, "added") if "relevance" in reply else changed(page, *_unread(reply))


def _unread(reply: Json) -> tuple[PageStatus, str]:
    if error := reply.get("error"):
        return "failed", (JUDGE_FAILED if error["code"] == ModelError.code else "") + error[
            "message"
        ]
    # A wall may be gone tomorrow, so only a copy is remembered.
    status: PageStatus = "discarded" if "copy_of" in reply else "failed"
    return status, _SKIPS.get(reply.get("reason", "")) or reply.get("message", "")


def _check_the_judge(state: Loop) -> None:
    """A judge that has failed on every page so far is not sent three times as many."""
    faults = [p["reason"] for p in state["pages"].values() if p["reason"].startswith(JUDGE_FAILED)]
    if faults and not any(page["relevance"] for page in state["pages"].values()):
        raise ModelError(faults[0].removeprefix(JUDGE_FAILED))
