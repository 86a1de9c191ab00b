"""What a row in the table of operations says."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar, get_type_hints

from langgraph.types import Command
from pydantic import BaseModel

from goalgraph.nodes.persist import Tool
from goalgraph.nodes.services import Services
from goalgraph.nodes.state import Asked, Channels, KnownT, Nothing, RequestT, State

_StateT = TypeVar("_StateT")
Step = Callable[[_StateT, Services], Channels | Command[str]]
"""An update goes on to persist if it holds writes, else to respond. A `Command` goes elsewhere."""


@dataclass(frozen=True, kw_only=True)
class Operation(Generic[RequestT, KnownT]):
    """Its parameters tie the steps together: `compute` gets the request, and what `read` found."""

    summary: str
    """For the callers of the HTTP and MCP servers."""
    request: type[RequestT]
    compute: Step[State[RequestT, KnownT]]
    read: Callable[[Asked[RequestT], Services], KnownT] | None = None
    """Its share of read_refs."""
    writes: tuple[type[Tool], ...] = ()
    """The tools that `compute` may call."""
    has_reference: bool = False

    subgraph: str | None = None
    """The subgraph that runs before `compute`, which may go back to it."""
    detours: Mapping[str, Step[State[RequestT, KnownT]]] = field(default_factory=dict)
    """Further nodes of its own, by name, that `compute` may go to."""
    computes_again: bool = False
    """Whether a tool may send it back to `compute`, since the goal has changed meanwhile."""
    outlives_a_kill: bool = False
    """Whether its checkpoints are kept for `goalgraph resume`, though it has no named thread."""
    pauses: bool = False
    """Whether a request with `thread_id` and `answer` resumes one that is paused."""

    read_only: bool = False
    """It changes nothing that is stored."""
    destructive: bool = False
    """It may remove or overwrite what is stored, and not only add to it."""
    idempotent: bool = False
    """Sending the same request again changes nothing more."""
    open_world: bool = False
    """It may reach the web or a wiki, beyond the workspace and the judge."""

    @property
    def state(self) -> type[State[RequestT, KnownT]]:
        """The input schema of its nodes."""
        known = get_type_hints(self.read)["return"] if self.read else Nothing
        return State[self.request, known]  # type: ignore[name-defined, valid-type]

    def known(self, channels: Channels, services: Services) -> BaseModel:
        if self.read is None:
            return Nothing()
        asked = Asked[self.request].model_validate(channels)  # type: ignore[name-defined]
        return self.read(asked, services)


AnyOperation = Operation[Any, Any]
