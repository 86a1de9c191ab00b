"""Sends many documents through evaluate_paths, as a job of the batch graph.

Each document has a thread of its own, so one that was cut off goes on in mid-descent. Its reply is
kept in the batch's folder, under a name that changes when the document does.
"""

import hashlib
import json
from contextlib import suppress
from contextvars import Context
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Self

from langchain_core.runnables import RunnableConfig
from pydantic import BaseModel, ValidationError

from goalgraph.domain.errors import GoalGraphError, InvalidInputError, SourceError
from goalgraph.domain.filing.requests import EvaluatePaths, is_url
from goalgraph.domain.json_values import plain_json
from goalgraph.domain.results import Report, Result
from goalgraph.graph.batch import run_batch
from goalgraph.graph.main import Graph, build_graph
from goalgraph.nodes.services import Services
from goalgraph.nodes.state import Json
from goalgraph.nodes.validate import GraphInput
from goalgraph.sources.wiki.documents import Document, read_body
from goalgraph.sources.wiki.tree import scan
from goalgraph.storage.batches import BatchFolder
from goalgraph.storage.checkpoints import WorkspaceSaver, open_checkpointer

PLAN = "plan.json"
MOST_FAILURES_IN_A_ROW = 3


class Plan(BaseModel):
    documents: list[Document]
    options: Json
    """The fields that all of the requests share."""

    @classmethod
    def checked(cls, documents: list[Document], options: Json) -> Self:
        """Bad options and a missing folder are refused once, and before they are stored."""
        try:
            EvaluatePaths.model_validate(options | {"body": "any"})
        except ValidationError as error:
            raise InvalidInputError.from_validation(error) from error
        if not is_url(options["wiki"]):
            scan(Path(options["wiki"]))
        return cls(documents=documents, options=options)

    @classmethod
    def kept_in(cls, folder: BatchFolder) -> Self | None:
        try:
            return cls.model_validate(json.loads(folder.read(PLAN) or b""))
        except ValueError:
            return None

    def key(self, judge: str) -> str:
        """The same command finds the same batch."""
        return _digest(judge.encode() + self.as_bytes())

    def as_bytes(self) -> bytes:
        # Not pydantic's JSON, which cannot hold a file name that is not Unicode.
        return json.dumps(self.model_dump()).encode()


def request_for(document: Document, options: Json) -> Json:
    return options | document.model_dump(exclude={"file"}) | {"body": read_body(document.file)}


def run_plan(services: Services, plan: Plan, folder: BatchFolder, report: Report) -> None:
    """Reports every document in order, those of an earlier run too. Claim the folder first."""
    with open_checkpointer(services.workspace) as saver:
        job = _Evaluation(services, plan, folder, saver, report)
        job.warnings += folder.write(PLAN, plan.as_bytes())
        try:
            run_batch(job, len(plan.documents), saver, folder.id)
            job.report_up_to(len(plan.documents))
        except SourceError:
            job.close()
            raise
        job.close()


@dataclass
class _Evaluation:
    services: Services
    plan: Plan
    folder: BatchFolder
    saver: WorkspaceSaver
    report: Report
    warnings: list[str] = field(default_factory=list)
    _replies: dict[int, Json] = field(default_factory=dict)
    _reported: int = 0
    _failed: set[int] = field(default_factory=set)
    """Those that the wiki or the model let down, which a later run may get through."""

    @cached_property
    def _graph(self) -> Graph:
        return build_graph(lambda: self.services).copy({"checkpointer": self.saver})

    def prepare(self, item: int) -> str:
        self._replies[item] = self._answer(item)
        return "answered"

    def finish(self, item: int, status: str) -> None:
        self.report_up_to(item + 1)

    def report_up_to(self, end: int) -> None:
        documents = self.plan.documents
        for item in range(self._reported, end):
            reply = self._replies.pop(item, None) or self._answer(item)
            if self._failed.issuperset(range(item + 1 - MOST_FAILURES_IN_A_ROW, item + 1)):
                raise SourceError(
                    f"{reply['error']['message']} The batch stopped after {MOST_FAILURES_IN_A_ROW} "
                    "failures in a row. Run the command again to go on."
                )
            if self.warnings and "error" not in reply:
                reply["warnings"] = [*reply.get("warnings", ()), self.warnings[0]]
            title = documents[item].label
            self.report(Result(number=item, total=len(documents), title=title, reply=reply))
            self._reported = item + 1

    def close(self) -> None:
        """After a failure the replies stay, so that the same command tries only what failed."""
        self.folder.remove(PLAN)
        self.saver.delete_threads(prefix=self.folder.id)
        if not self._failed:
            self.folder.remove(*self.folder.names())

    def _answer(self, item: int) -> Json:
        try:
            fields = plain_json(request_for(self.plan.documents[item], self.plan.options))
        except GoalGraphError as error:
            return error.reply()
        name = f"{item}-{_digest(fields['body'].encode())}.json"
        with suppress(ValueError):
            return dict(json.loads(self.folder.read(name) or b""))
        thread = f"{self.folder.id}/{name}"
        # In a fresh context, or LangGraph would run it as a subgraph of the batch.
        reply = Context().run(self._run, {"operation": "evaluate_paths", "input": fields}, thread)
        if "error" not in reply:
            self.warnings += self.folder.write(name, json.dumps(reply).encode())
        elif reply["error"]["code"] != InvalidInputError.code:
            self._failed.add(item)
        self.saver.delete_thread(thread)
        return reply

    def _run(self, request: GraphInput, thread: str) -> Json:
        config: RunnableConfig = {"configurable": {"thread_id": thread}}
        is_begun = self.saver.get_tuple(config) is not None
        state = self._graph.invoke(None if is_begun else request, config, durability="sync")
        return dict(state["response"])


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]
