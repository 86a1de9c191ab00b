"""What a row in the table of operations says."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from langgraph.types import Command
from pydantic import BaseModel

from goalgraph.nodes.persist import Tool
from goalgraph.nodes.services import Services
from goalgraph.nodes.state import State

Step = Callable[[State, Services], State | Command[str]]
"""An update goes on to persist if it holds writes, else to respond. A `Command` goes elsewhere."""


@dataclass(frozen=True, kw_only=True)
class Operation:
    summary: str
    """For the callers of the HTTP and MCP servers."""
    request: type[BaseModel]
    compute: Step
    read: Callable[[State, Services], BaseModel] | None = None
    """Its share of read_refs."""
    writes: tuple[type[Tool], ...] = ()
    """The tools that `compute` may call."""
    has_reference: bool = False

    subgraph: str | None = None
    """The subgraph that runs before `compute`, which may go back to it."""
    detours: Mapping[str, Step] = field(default_factory=dict)
    """Further nodes of its own, by name, that `compute` may go to."""
    computes_again: bool = False
    """Whether a tool may send it back to `compute`, since the goal has changed meanwhile."""
    outlives_a_kill: bool = False
    """Whether its checkpoints are kept for `goalgraph resume`, though it has no named thread."""

    read_only: bool = False
    """It changes nothing that is stored."""
    destructive: bool = False
    """It may remove or overwrite what is stored, and not only add to it."""
    idempotent: bool = False
    """Sending the same request again changes nothing more."""
    open_world: bool = False
    """It may reach the web or a wiki, beyond the workspace and the judge."""
