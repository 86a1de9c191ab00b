"""What flows through the graph.

State holds one request and never the growing goal, so checkpoints stay small. Its values are plain
JSON or messages, so a checkpoint outlives changes to our classes.
"""

from typing import Annotated, Any, Literal

from langchain_core.messages import AnyMessage
from langgraph.channels import EphemeralValue
from typing_extensions import TypedDict  # pydantic needs this one before Python 3.12

Json = dict[str, Any]

OperationName = Literal[
    "generate_criteria",
    "evaluate_page",
    "update_criteria",
    "resume_goal",
    "create_wrap_up",
    "suggest_next",
    "skill_evals",
    "pw_page_kind_route",
    "suggest_path",
    "evaluate_paths",
]


class GraphInput(TypedDict, total=False):
    """The types give Studio its form. Nothing enforces them, so a bad request reaches validate."""

    # Ephemeral, or a request that left one out would inherit it from the thread's last.
    operation: Annotated[OperationName, EphemeralValue]
    input: Annotated[Json, EphemeralValue]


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
