"""What flows through the graph: one request, and never the growing goal.

The channels hold plain JSON and messages, so any saver takes them and a checkpoint outlives
changes to our classes. A step never reads them raw. Its node's input schema is `State`, with the
operation's own models as parameters, so LangGraph parses the channels on the way in.
"""

from typing import Any, Generic

from langchain_core.messages import AnyMessage
from pydantic import BaseModel, ConfigDict
from typing_extensions import TypedDict, TypeVar  # pydantic needs these before Python 3.13

from goalgraph.domain.filing.descent import Descent

Json = dict[str, Any]


class Nothing(BaseModel):
    """What is known to an operation that reads nothing beforehand."""


RequestT = TypeVar("RequestT", bound=BaseModel, covariant=True)
KnownT = TypeVar("KnownT", bound=BaseModel, covariant=True, default=Nothing)


class Asked(BaseModel, Generic[RequestT]):
    """What validate has made, and read_refs is given."""

    # Built at first use: a command runs one operation, and should not wait for the others'.
    model_config = ConfigDict(frozen=True, defer_build=True)

    operation_name: str
    request: RequestT
    thread_goal: str | None = None
    """The slug of the goal that this thread last worked on. It alone outlives a request."""


class State(Asked[RequestT], Generic[RequestT, KnownT]):
    """What an operation's own steps are given."""

    goal: KnownT
    """The little that the operation needs of the stored goal."""
    reference: str
    descent: Descent | None
    """Where the drilldown ended."""
    writes: list[AnyMessage]
    """The tool call for persist to run, then its result."""
    warnings: list[str]


class GraphOutput(TypedDict, total=False):
    response: Json | None


class Channels(GraphOutput, total=False):
    """`State` as it is checkpointed, and what only respond reads. A step returns some of them."""

    thread_goal: str
    operation_name: str
    request: Json
    goal: Json
    reference: str
    descent: Json | None
    writes: list[AnyMessage]
    warnings: list[str]
    reply: Json | None
    """The reply, where it does not depend on what persist finds."""
    error: Json | None


class Options(TypedDict, total=False):
    """The runtime context. A server's callers supply it, so it holds nothing that needs trust."""

    review_criteria: bool


def blank_request() -> Channels:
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
