"""The Python door: a request in, its reply out."""

import asyncio
import os
from collections import deque
from collections.abc import Generator, Iterator, Mapping
from contextlib import closing, contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

from langchain_core.language_models import BaseChatModel
from langchain_core.runnables import RunnableConfig
from langgraph.checkpoint.base import BaseCheckpointSaver
from langgraph.types import Command

from goalgraph.domain.errors import InvalidInputError
from goalgraph.domain.json_values import plain_json
from goalgraph.domain.request_size import check_request_size
from goalgraph.domain.settings import Settings
from goalgraph.graph.main import Graph, build_graph
from goalgraph.nodes.services import Services
from goalgraph.nodes.state import Json, Options
from goalgraph.storage.checkpoints import open_checkpointer
from goalgraph.storage.saver import WorkspaceSaver, one_off_thread

Request = Mapping[str, Any] | Command[Any] | None


class GoalGraph:
    """Runs requests through the graph, with checkpoints. Threads and tasks may share one.

    Args:
        workspace: Where goals are kept. By default `GOALGRAPH_WORKSPACE`.
        model: Any LangChain chat model, to judge with. By default the one that
            `GOALGRAPH_MODEL` names, and without that the local judge.
        checkpointer: Any LangGraph saver, which is never pruned. By default, SQLite in the
            workspace.
    """

    def __init__(
        self,
        workspace: str | os.PathLike[str] | None = None,
        *,
        model: BaseChatModel | None = None,
        checkpointer: BaseCheckpointSaver[Any] | None = None,
    ) -> None:
        if model is not None and not isinstance(model, BaseChatModel):
            raise TypeError(
                f"model: should be a LangChain chat model, not {type(model).__name__}. "
                "To give a model by its name, set GOALGRAPH_MODEL."
            )
        settings = Settings.from_environment()
        root = Path(workspace).expanduser() if workspace else settings.workspace
        self._services = Services(
            replace(settings, workspace=root.absolute()), may_run_programs=True, model=model
        )
        self._graph = build_graph(lambda: self._services)
        self._checkpointer = checkpointer

    def invoke(
        self,
        request: Request,
        config: RunnableConfig | None = None,
        *,
        thread_id: str | None = None,
        context: Options | None = None,
    ) -> Json:
        """Answer `{"operation": ..., "input": {...}}`. A failure is a reply too, not an exception.

        Args:
            request: A request, or `Command(resume=...)` for a thread that is paused, or None to
                finish the request that `thread_id` was cut off in.
            config: LangGraph's config, for callbacks, tags or a `thread_id`.
            thread_id: A thread to keep. It remembers its goal from one request to the next.
            context: `{"review_criteria": True}` pauses before a new checklist is stored; the
                reply is then `{"interrupt": ..., "thread_id": ...}`.
        """
        steps = self.stream(request, config, thread_id=thread_id, context=context)
        reply: Json = deque(steps, maxlen=1)[0]["response"]
        return reply

    async def ainvoke(
        self,
        request: Request,
        config: RunnableConfig | None = None,
        *,
        thread_id: str | None = None,
        context: Options | None = None,
    ) -> Json:
        """`invoke`, off the event loop. It works with synchronous and asynchronous savers alike."""
        return await asyncio.to_thread(
            self.invoke, request, config, thread_id=thread_id, context=context
        )

    def stream(
        self,
        request: Request,
        config: RunnableConfig | None = None,
        *,
        thread_id: str | None = None,
        context: Options | None = None,
    ) -> Iterator[Json]:
        """`invoke`, yielding `{"step": NAME}` as each step ends. The last also holds `response`."""
        config = config or {}
        configurable = config.get("configurable", {})
        named = thread_id or configurable.get("thread_id")
        thread = str(named or one_off_thread())
        config = {**config, "configurable": {**configurable, "thread_id": thread}}
        try:
            graph_input = None if request is None and named else _graph_input(request)
        except InvalidInputError as error:
            yield {"step": "respond", "response": error.reply()}
            return

        last: Json = {}
        with self._checkpointed_graph() as (graph, own_saver):
            try:
                with closing(_steps(graph, graph_input, config, context)) as steps:
                    for last in steps:
                        if "response" not in last:
                            yield last
            finally:
                if own_saver and (
                    last.get("step") == "respond" or not (named or "response" in last)
                ):
                    own_saver.tidy(thread)
        if own_saver and own_saver.warnings and "error" not in last["response"]:
            last["response"].setdefault("warnings", []).extend(own_saver.warnings)
        yield last

    @contextmanager
    def _checkpointed_graph(self) -> Iterator[tuple[Graph, WorkspaceSaver | None]]:
        if self._checkpointer is not None:
            yield self._graph.copy({"checkpointer": self._checkpointer}), None
            return
        with open_checkpointer(self._services.workspace) as saver:
            yield self._graph.copy({"checkpointer": saver}), saver


def _graph_input(request: Request) -> Any:
    """The input is checkpointed before validate sees it, so it must already be plain JSON."""
    if isinstance(request, Command):
        if request.resume is None:
            raise InvalidInputError("Command: resume with True, or with a list of criteria.")
        return request
    shape = 'Send one JSON object: {"operation": NAME, "input": {...}}.'
    if not isinstance(request, Mapping):
        raise InvalidInputError(f"The request is not an object. {shape}")
    check_request_size(request)
    try:
        return {key: plain_json(request.get(key)) for key in ("operation", "input")}
    except ValueError as error:
        raise InvalidInputError(f"The request cannot be read: {error}. {shape}") from error


def _steps(
    graph: Graph, graph_input: Any, config: RunnableConfig, context: Options | None
) -> Generator[Json, None, None]:
    thread = config["configurable"]["thread_id"]
    if isinstance(graph_input, Command) and not graph.get_state(config).tasks:
        message = f"thread_id: {thread!r} is not paused. Pass the one that came with the interrupt."
        yield {"step": "respond", "response": InvalidInputError(message).reply()}
        return
    if graph_input is None and not (state := graph.get_state(config)).tasks:
        yield {"step": "respond", "response": _last_reply(thread, state.values.get("response"))}
        return
    updates: Iterator[Any] = graph.stream(
        graph_input,
        config,
        context=context,
        stream_mode="updates",
        durability="sync",
        subgraphs=True,
    )
    for within, update in updates:
        update.pop("__metadata__", None)  # marks a step that had ended before a crash
        ((name, values),) = update.items()
        if within:
            yield {"step": f"{within[0].partition(':')[0]}.{name}"}
        elif name == "__interrupt__":
            pause = {"interrupt": values[0].value, "thread_id": thread}
            yield {"step": "interrupt", "response": pause}
        elif name == "respond":
            yield {"step": name, "response": values["response"]}
        else:
            yield {"step": name}


def _last_reply(thread: str, reply: Json | None) -> Json:
    if reply is None:
        message = f"thread_id: {thread!r} has no request to finish. Send the request again."
        return InvalidInputError(message).reply()
    warning = "The thread's last request had finished, and this is its reply. Resend any later one."
    return (
        reply if "error" in reply else reply | {"warnings": [*reply.get("warnings", ()), warning]}
    )
