"""persist: a ToolNode over the workspace tools. Code calls them; a model never does."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any, ClassVar
from uuid import uuid4

from langchain_core.messages import AIMessage, AnyMessage, ToolMessage
from langchain_core.tools import BaseTool, StructuredTool
from langgraph.prebuilt import ToolNode
from pydantic import BaseModel, Field
from pydantic_core import from_json, to_json

from goalgraph.domain.errors import GoalGraphError, InvalidInputError
from goalgraph.domain.json_values import plain_json
from goalgraph.nodes.services import Services
from goalgraph.nodes.state import Json
from goalgraph.storage.writer import Writer, writing

_HUGE_NUMBER = re.compile(rb"[0-9]{19}")


class Outcome(BaseModel):
    """What a tool found under the lock, which may differ from what read_refs saw."""

    reply: Json | None = None
    error: Json | None = None
    goal_slug: str | None = None
    warnings: list[str] = Field(default_factory=list)
    compute_again: bool = False
    """Nothing was written, since the goal has changed under the judge."""


def outcome_of(writes: Iterable[AnyMessage]) -> Outcome:
    result = next((m for m in writes if isinstance(m, ToolMessage)), None)
    if result is None:
        return Outcome()
    if result.artifact is None:  # the ToolNode has no tool of that name
        message = "An earlier version began this request, and stored nothing. Send it again."
        return Outcome(error=InvalidInputError(message).reply())
    return Outcome.model_validate(result.artifact)


class Tool(BaseModel, ABC):
    """A tool of the persist node, and its arguments."""

    tool_name: ClassVar[str]

    @abstractmethod
    def run(self, services: Services) -> Outcome: ...

    def call(self) -> list[AnyMessage]:
        tool_call = {"name": self.tool_name, "args": savable(self), "id": uuid4().hex}
        return [AIMessage("", tool_calls=[tool_call])]


class Write(Tool):
    """A tool that changes the workspace, under its lock.

    One tool is one whole read-merge-write, because a ToolNode runs its calls side by side.
    """

    @abstractmethod
    def apply(self, writer: Writer) -> Outcome: ...

    def run(self, services: Services) -> Outcome:
        with writing(services.workspace) as writer:
            outcome = self.apply(writer)
        outcome.warnings.extend(writer.warnings)
        return outcome


def savable(model: BaseModel) -> Json:
    """A stored file may hold a number that no checkpoint can."""
    with suppress(ValueError):  # half an emoji
        if not _HUGE_NUMBER.search(data := to_json(model, inf_nan_mode="null")):
            return dict(from_json(data))  # many times faster
    return dict(plain_json(model.model_dump()))


def persist_node(writes: Iterable[type[Tool]], services: Callable[[], Services]) -> ToolNode:
    tools = [_as_tool(write, services) for write in writes]
    # By default a ToolNode turns some errors into messages, which would hide a lost write.
    return ToolNode(tools, name="persist", messages_key="writes", handle_tool_errors=False)


def _as_tool(write: type[Tool], services: Callable[[], Services]) -> BaseTool:
    def run(**arguments: Any) -> tuple[str, Json]:
        try:
            outcome = write(**arguments).run(services())
        except GoalGraphError as error:
            return str(error), Outcome(error=error.reply()).model_dump()
        return "\n".join(outcome.warnings) or "Done.", savable(outcome)

    return StructuredTool.from_function(
        run,
        name=write.tool_name,
        description=write.__doc__,
        args_schema=write,
        response_format="content_and_artifact",
    )
