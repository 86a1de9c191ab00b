"""The Python door: a request in, its reply out."""

import asyncio
import os
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from langchain_core.language_models import BaseChatModel
from langchain_core.runnables import RunnableConfig
from langgraph.checkpoint.base import BaseCheckpointSaver

from goalgraph.domain.settings import Settings
from goalgraph.nodes.services import Services
from goalgraph.nodes.state import Json, Options
from goalgraph.runner import Request, Runner, reply_of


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
        services = Services(
            replace(settings, workspace=root.absolute()), may_run_programs=True, model=model
        )
        self._runner = Runner(services, checkpointer)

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
        return reply_of(self.stream(request, config, thread_id=thread_id, context=context))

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
        return self._runner.stream(request, config, thread_id, context)
