"""One page's steps: fetch, route, judge, persist. Each notes its work in the page's draft.

Routing and judging are the steps of pw_page_kind_route and evaluate_page, so a page that is read
meets the same checks as one that is sent.
"""

import hashlib
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from urllib.parse import quote

from langchain_core.messages import AIMessage
from langgraph.prebuilt import ToolNode
from langgraph.types import Command

from goalgraph.domain.errors import SourceError
from goalgraph.domain.json_values import plain_json
from goalgraph.domain.results import Result
from goalgraph.domain.settings import ChatSettings
from goalgraph.domain.text import one_line
from goalgraph.domain.urls import page_key, without_credentials
from goalgraph.nodes.operations import OPERATIONS
from goalgraph.nodes.read_refs import read_refs
from goalgraph.nodes.reading.addresses import already_read, has_changed, settle_address
from goalgraph.nodes.reading.batch import Batch, Draft, shared_reader
from goalgraph.nodes.reading.replies import cancelled_reply, skipped_reply, with_warnings
from goalgraph.nodes.respond import respond
from goalgraph.nodes.services import Services
from goalgraph.nodes.state import Channels, Json, blank_request
from goalgraph.nodes.validate import checked_request
from goalgraph.sources.document import Document
from goalgraph.sources.formats import page_probe
from goalgraph.sources.listing import Source
from goalgraph.storage.origins import Origin, digest, note_origin

WRITES = OPERATIONS["evaluate_page"].writes


def fetch(batch: Batch, number: int, services: Services) -> None:
    source, plan = batch.plan.sources[number], batch.plan
    draft = batch.drafts[number] = Draft(title=one_line(plain_json(source.name)))
    if batch.is_cancelled:
        draft.reply = cancelled_reply(draft.title)
        return
    if source.kind == "file":
        services.check_path("sources", source.value)
    if source.kind in ("url", "captured") and not plan.again:
        draft.reply = already_read(services.workspace, plan.slug, source.name)
    if draft.reply is None:
        batch.documents[number] = (batch.read_supplied or shared_reader().read)(
            batch.source(number)
        )


def route(batch: Batch, number: int, services: Services) -> None:
    source, draft = batch.source(number), batch.drafts[number]
    document = batch.documents.pop(number)
    draft.warnings += plain_json(document.warnings)
    draft.reply = obstacle_reply(document, services)
    if draft.reply:
        return
    draft.page = document.page(source.name)
    draft.title, draft.redirected_to = draft.page.title, document.redirected_to
    given = without_credentials(source.value) if source.kind == "url" else source.name
    is_on_the_web = source.kind in ("url", "captured") and not given.startswith("file:")
    if batch.plan.address:
        draft.page.url = batch.plan.address
    elif not is_on_the_web and document.url.startswith("http"):
        draft.own_url = _own_url(source)
    is_named = bool(batch.plan.address) or page_key(document.url) == page_key(given)
    is_found = bool(batch.read_supplied) or not is_named
    draft.is_supplied = is_found and document.url.startswith("http")
    draft.origin = Origin(
        etag=document.etag, last_modified=document.last_modified, text_digest=digest(document.text)
    )


def judge(batch: Batch, number: int, services: Services) -> None:
    draft, plan = batch.drafts[number], batch.plan
    if batch.is_cancelled:
        draft.reply = cancelled_reply(draft.title)
        return
    settle_address(draft, plan, services.workspace)
    if draft.reply or draft.page is None:
        return
    fields = {"goal_slug": plan.slug, "page": draft.page.model_dump(), "replace": plan.again}
    state = _computed(
        "evaluate_page", fields, services, group=plan.group, is_supplied=draft.is_supplied
    )
    draft.reply = plain_json(state["reply"])
    draft.warnings += plain_json(state["warnings"])
    calls = [call for m in state["writes"] if isinstance(m, AIMessage) for call in m.tool_calls]
    draft.calls = [dict(call) for call in calls]
    batch.keep_verdict(number)


def recheck(batch: Batch, number: int, services: Services) -> None:
    """A page that was judged ahead of its turn has not met the pages stored since."""
    if batch.drafts[number].calls:
        settle_address(batch.drafts[number], batch.plan, services.workspace)


def persist(batch: Batch, number: int, services: Services, tools: ToolNode) -> None:
    draft = batch.drafts[number]
    if draft.calls:
        done = tools.invoke({"writes": [AIMessage("", tool_calls=draft.calls)]})
        state = blank_request() | Channels(writes=done["writes"], reply=draft.reply)
        draft.reply = respond(state)["response"]
    if draft.page and "relevance" in (draft.reply or {}):
        note_origin(services.workspace, batch.plan.slug, draft.page.url, draft.origin)
    is_duplicate = draft.reply and draft.reply.get("reason") == "duplicate"
    if is_duplicate and draft.page and has_changed(services.workspace, batch.plan.slug, draft.page):
        draft.warnings.append(
            f"{plain_json(batch.plan.sources[number].name)} differs from the page that is stored "
            "under its address. Read it with --again to replace that one."
        )


def conclude(batch: Batch, number: int) -> Result:
    source, draft = batch.plan.sources[number], batch.drafts[number]
    result = Result(
        number=number,
        total=batch.size,
        source=plain_json(source.name),
        title=draft.title,
        reply=plain_json(
            with_warnings(draft.reply or {}, [*source.notes, *draft.warnings, *batch.warnings])
        ),
    )
    batch.keep_result(result)
    return result


def page_kind(document: Document, services: Services) -> Json:
    fields = {"url": document.url, "page_probe": page_probe(document)}
    return respond(_computed("pw_page_kind_route", fields, services))["response"] or {}


def obstacle_reply(document: Document, services: Services) -> Json | None:
    """The reply for a document that is not to be judged."""
    if document.could_be_wall:
        kind = page_kind(document, _with_local_judge(services))["page_kind"]
        if kind == "login_or_blocked":
            return skipped_reply("login_or_blocked", document.url)
    if document.failure:
        raise SourceError(document.failure)
    return skipped_reply(document.obstacle, document.url) if document.obstacle else None


@lru_cache(maxsize=1)
def _with_local_judge(services: Services) -> Services:
    """The local rules look for walls under any judge, so that a page costs one call."""
    return Services(replace(services.settings, chat=ChatSettings()))


def _computed(operation: str, fields: Json, services: Services, **known: object) -> Channels:
    """An operation's steps, up to where it would store anything."""
    state = blank_request()
    state["operation_name"], state["request"] = checked_request(operation, fields)
    state |= read_refs(state, services)
    state["goal"] |= known
    row = OPERATIONS[operation]
    update = row.compute(row.state.model_validate(state), services)
    assert not isinstance(update, Command)
    return state | update


def _own_url(source: Source) -> str:
    if source.kind == "url":  # a hit in a folder
        return source.value
    if source.kind == "file":
        return Path(source.value).as_uri()
    name = quote(plain_json(source.name), safe="")
    return f"upload:{hashlib.sha256(source.data).hexdigest()[:16]}/{name}"
