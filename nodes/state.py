"""What flows through the graph.

State holds one request and never the growing goal, so checkpoints stay small. Its values are plain
JSON or messages, so a checkpoint outlives changes to our classes.
"""

from typing import Any

from langchain_core.messages import AnyMessage
from typing_extensions import TypedDict  # pydantic needs this one before Python 3.12

Json = dict[str, Any]


class GraphOutput(TypedDict, total=False):
    response: Json | None


class Options(TypedDict, total=False):
    """The runtime context. A server's callers supply it, so it holds nothing that needs trust."""

    review_criteria: bool


class State(GraphOutput, total=False):
    thread_goal: str
    """The slug of the goal that this thread last worked on. It alone outlives a request."""

    operation_name: str
    request: Json
    """The operation's input, validated."""
    reference: str
    goal: Json
    """The little that the operation needs of the stored goal."""
    descent: Json | None
    """Where the drilldown ended."""
    writes: list[AnyMessage]
    """The tool call for persist to run, then its result."""
    reply: Json | None
    """The reply, where it does not depend on what persist finds."""
    error: Json | None
    warnings: list[str]


def blank_request() -> State:
    return {
        "operation_name": "",
        "request": {},
        "reference": "",
        "goal": {},
        "descent": None,
        "writes": [],
        "reply": None,
        "error": None,
        "warnings": [],
        "response": None,
    }
