"""Runs a request through the graph, with checkpoints. Every door sends its requests here."""

import logging
from collections.abc import Generator, Iterator, Mapping
from contextlib import closing, contextmanager
from typing import Any

from langchain_core.runnables import RunnableConfig
from langgraph.checkpoint.base import BaseCheckpointSaver
from langgraph.runtime import RunControl
from langgraph.types import Command

from goalgraph.domain.errors import InvalidInputError
from goalgraph.domain.json_values import plain_json
from goalgraph.domain.raw_request import SHAPE
from goalgraph.domain.request_size import check_request_size
from goalgraph.graph.main import Graph, build_graph
from goalgraph.nodes.operation import AnyOperation
from goalgraph.nodes.operations import OPERATIONS
from goalgraph.nodes.reading.batch import Batch
from goalgraph.nodes.reading.cut_off import thread_of
from goalgraph.nodes.services import Services
from goalgraph.nodes.state import Json, Options
from goalgraph.nodes.validate import checked_request
from goalgraph.storage.checkpoints import open_checkpointer
from goalgraph.storage.saver import LONG_RUN, ONE_OFF, WorkspaceSaver, one_off_thread

Request = Mapping[str, Any] | Command[Any] | None

LARGE_REQUEST = 100_000
"""Characters and values. Checkpointing more, only to refuse it, would make the refusal slow."""

logger = logging.getLogger(__name__)


class Runner:
    def __init__(
        self, services: Services, checkpointer: BaseCheckpointSaver[Any] | None = None
    ) -> None:
        self.services = services
        self._graph = build_graph(lambda: services)
        self._checkpointer = checkpointer

    def answer(self, request: Request) -> Json:
        return reply_of(self.stream(request))

    def read(self, batch: Batch, control: RunControl | None = None) -> Iterator[Json]:
        """The steps of read_sources, for a batch that the door has made or found."""
        request = {"operation": "read_sources", "input": {"batch": batch.id}}
        return self.stream(request, thread_id=thread_of(batch.folder), control=control)

    def stream(
        self,
        request: Request,
        config: RunnableConfig | None = None,
        thread_id: str | None = None,
        context: Options | None = None,
        control: RunControl | None = None,
    ) -> Iterator[Json]:
        """Draining `control` ends the run after the step under way, with `GraphDrained`."""
        config = config or {}
        configurable = config.get("configurable", {})
        named = thread_id or configurable.get("thread_id")
        row = _row(request)
        thread = str(named or one_off_thread(LONG_RUN if row and row.outlives_a_kill else ONE_OFF))
        try:
            graph_input = None if request is None and named else _graph_input(request)
            if row and graph_input and (answered := _answered(graph_input, row, named)):
                thread, graph_input = answered
            _check_thread(thread)
        except InvalidInputError as error:
            yield {"step": "respond", "response": error.reply()}
            return
        config = {**config, "configurable": {**configurable, "thread_id": thread}}

        last: Json = {}
        # Only a pause tells the caller the name of a one-off thread.
        is_kept = not thread.startswith(ONE_OFF)
        resumable = bool(is_kept or (context and context.get("review_criteria")))
        with self._checkpointed_graph(resumable) as (graph, own_saver):
            try:
                steps = _steps(graph, graph_input, config, context, control or RunControl())
                with closing(steps):
                    for last in steps:
                        if "response" not in last:
                            yield last
            finally:
                is_given_up = not (named or is_kept or "response" in last)
                if own_saver and (last.get("step") == "respond" or is_given_up):
                    own_saver.tidy(thread)
        if own_saver and own_saver.warnings and "error" not in last["response"]:
            last["response"].setdefault("warnings", []).extend(own_saver.warnings)
        yield last

    @contextmanager
    def _checkpointed_graph(self, resumable: bool) -> Iterator[tuple[Graph, WorkspaceSaver | None]]:
        if self._checkpointer is not None:
            yield self._graph.copy({"checkpointer": self._checkpointer}), None
            return
        with open_checkpointer(self.services.workspace, resumable=resumable) as saver:
            yield self._graph.copy({"checkpointer": saver}), saver


def reply_of(steps: Iterator[Json]) -> Json:
    for step in steps:
        # A caller that does not stream must still be told what is about to leave the machine.
        if step.get("research", {}).get("event") == "notice":
            logger.info(step["research"]["text"])
    reply: Json = step["response"]
    return reply


def _check_thread(thread: str) -> None:
    if "\0" in thread or plain_json(thread) != thread:
        raise InvalidInputError("thread_id: holds NUL or a lone surrogate. Choose another name.")


def _graph_input(request: Request) -> Any:
    """The input is checkpointed before validate sees it, so it must already be plain JSON."""
    if isinstance(request, Command):
        if request.resume is None:
            raise InvalidInputError("Command: resume with True, or as the interrupt says.")
        return request
    if not isinstance(request, Mapping):
        raise InvalidInputError(f"The request is not an object. {SHAPE}")
    if check_request_size(request) > LARGE_REQUEST:
        checked_request(request.get("operation"), request.get("input"))
    try:
        return {key: plain_json(request.get(key)) for key in ("operation", "input")}
    except ValueError as error:
        raise InvalidInputError(f"The request cannot be read: {error}. {SHAPE}") from error


def _answered(request: Json, row: AnyOperation, named: object) -> tuple[str, Command[Any]] | None:
    """Callers that speak only JSON answer a pause with a request that holds its `thread_id`."""
    given = request["input"]
    if not (row.pauses and isinstance(given, dict) and given.get("thread_id") is not None):
        return None
    _, fields = checked_request(request["operation"], given)
    thread = fields["thread_id"]
    # A server's callers must not reach a thread that its owner named.
    if not (thread == named if named else thread.startswith(LONG_RUN)):
        raise _not_paused(thread)
    return thread, Command(resume=fields["answer"])


def _not_paused(thread: str) -> InvalidInputError:
    return InvalidInputError(
        f"thread_id: {thread[:200]!r} is not paused. Pass the one that came with the interrupt."
    )


def _steps(
    graph: Graph,
    graph_input: Any,
    config: RunnableConfig,
    context: Options | None,
    control: RunControl,
) -> Generator[Json, None, None]:
    thread = config["configurable"]["thread_id"]
    if isinstance(graph_input, Command) and not graph.get_state(config).tasks:
        yield {"step": "respond", "response": _not_paused(thread).reply()}
        return
    if graph_input is None and not (state := graph.get_state(config)).tasks:
        yield {"step": "respond", "response": _last_reply(thread, state.values.get("response"))}
        return
    subgraphs = _runs_a_subgraph(graph_input)  # streaming them costs a waiting thread for each step
    parts: Any = graph.stream(
        graph_input,
        config,
        context=context,
        stream_mode=["updates", "custom"] if subgraphs else ["updates"],
        durability="sync",
        subgraphs=subgraphs,
        control=control,
    )
    with closing(parts):
        try:
            for part in parts:
                yield _step(thread, *(part if subgraphs else ((), *part)))
        except (GeneratorExit, KeyboardInterrupt):
            control.request_drain()  # or closing would wait for the rest of a long subgraph
            raise


def _step(thread: str, within: tuple[str, ...], mode: str, data: Json) -> Json:
    path = [graph.partition(":")[0] for graph in within]
    if mode == "custom":
        return {"step": "progress", **data}
    data.pop("__metadata__", None)  # marks a step that had ended before a crash
    ((name, values),) = data.items()
    if within:
        return {"step": ".".join([*path, name])}
    if name == "__interrupt__":
        pause = {"interrupt": values[0].value, "thread_id": thread}
        return {"step": "interrupt", "response": pause}
    if name == "respond":
        return {"step": name, "response": values["response"]}
    return {"step": name}


def _row(request: object) -> AnyOperation | None:
    name = request.get("operation") if isinstance(request, Mapping) else None
    return OPERATIONS.get(name) if isinstance(name, str) else None


def _runs_a_subgraph(graph_input: object) -> bool:
    """A request that is being resumed may."""
    row = _row(graph_input)
    return not isinstance(graph_input, Mapping) or bool(row and row.subgraph)


def _last_reply(thread: str, reply: Json | None) -> Json:
    if reply is None:
        message = f"thread_id: {thread!r} has no request to finish. Send the request again."
        return InvalidInputError(message).reply()
    warning = "The thread's last request had finished, and this is its reply. Resend any later one."
    return (
        reply if "error" in reply else reply | {"warnings": [*reply.get("warnings", ()), warning]}
    )
