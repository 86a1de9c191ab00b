"""Finds the batches that a killed process left."""

import json
from collections.abc import Iterator
from contextlib import suppress

from langchain_core.messages import AIMessage
from pydantic import ValidationError

from goalgraph.domain.errors import GoalGraphError, InvalidInputError
from goalgraph.domain.goals.page import Page
from goalgraph.domain.results import Result
from goalgraph.nodes.reading.batch import Batch, Draft, discard
from goalgraph.nodes.reading.steps import WRITES
from goalgraph.nodes.state import Json
from goalgraph.storage.batches import BatchFolder
from goalgraph.storage.checkpoints import WorkspaceSaver, open_checkpointer
from goalgraph.storage.saver import ONE_OFF
from goalgraph.storage.workspace import Workspace


def cut_off_batches(workspace: Workspace, slug: str) -> Iterator[Batch]:
    """Yields the goal's batches that nobody is at work on, held. It clears away dead ones."""
    for folder in BatchFolder.all(workspace):
        batch = Batch.find(folder)
        if batch and batch.is_held:
            continue
        if batch and batch.plan.slug == slug:
            with suppress(InvalidInputError), batch.held():
                with open_checkpointer(workspace) as saver:
                    _take_over_threads(batch, saver)
                yield batch
        elif batch is None or _is_over(workspace, batch.plan.slug):
            with folder.claimed() as is_free:
                if is_free and (batch or not Batch.find(folder)):
                    with open_checkpointer(workspace) as saver:
                        saver.delete_threads(prefix=folder.id)
                        saver.delete_thread(thread_of(folder))
                    discard(folder)


def thread_of(folder: BatchFolder) -> str:
    """A batch runs on one thread however often it is taken up, and so leaves none behind."""
    return ONE_OFF + folder.id


def _is_over(workspace: Workspace, slug: str) -> bool:
    try:
        session = workspace.session(slug)
    except GoalGraphError:
        return False  # it may yet be mended
    return session is None or session.finished


def _take_over_threads(batch: Batch, saver: WorkspaceSaver) -> None:
    """Version 0.1 kept a batch's count in one thread, and each page's verdict in another."""
    if not (values := _values(saver, batch.id)):
        return
    for number in range(values.get("finished", 0)):
        name = batch.plan.sources[number].name
        reply = {"skipped": True, "reason": "reported_earlier"}
        title = name.encode(errors="replace").decode()
        batch.keep_result(
            Result(number=number, total=batch.size, source=title, title=title, reply=reply)
        )
    for name in batch.folder.names():
        stem = name.removesuffix(".json")
        if stem.isdecimal() and (draft := _old_verdict(batch, name, saver)):
            batch.drafts[int(stem)] = draft
            batch.keep_verdict(int(stem))
    saver.delete_threads(prefix=batch.id)


def _old_verdict(batch: Batch, note: str, saver: WorkspaceSaver) -> Draft | None:
    tools = {tool.tool_name: tool for tool in WRITES}
    values = _values(saver, f"{batch.id}/{note.removesuffix('.json')}")
    for message in values.get("writes", ()):
        for call in message.tool_calls if isinstance(message, AIMessage) else ():
            with suppress(ValidationError, ValueError, KeyError):
                tools[call["name"]].model_validate(call["args"])
                draft = Draft.model_validate(json.loads(batch.folder.read(note) or b""))
                draft.page, draft.calls = Page.model_validate(call["args"]["page"]), [dict(call)]
                return draft
    return None


def _values(saver: WorkspaceSaver, thread: str) -> Json:
    latest = saver.get_tuple({"configurable": {"thread_id": thread}})
    return latest.checkpoint["channel_values"] if latest else {}
