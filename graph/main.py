"""Wires the main graph from the table of operations.

    validate -> read_refs -> (a subgraph) -> the operation's node -> persist -> respond

A step that fails goes straight to respond.
"""

from collections.abc import Callable
from typing import Any, Protocol, TypeVar

from langgraph.graph import END, START, StateGraph
from langgraph.graph.state import CompiledStateGraph
from langgraph.types import Command

from goalgraph.domain.errors import GoalGraphError
from goalgraph.domain.settings import Settings
from goalgraph.graph.drilldown import drilldown_node
from goalgraph.graph.reading import reading_node
from goalgraph.graph.research import research_node
from goalgraph.nodes.operation import AnyOperation, Step
from goalgraph.nodes.operations import OPERATIONS
from goalgraph.nodes.persist import outcome_of, persist_node
from goalgraph.nodes.read_refs import read_refs
from goalgraph.nodes.respond import respond
from goalgraph.nodes.services import Services
from goalgraph.nodes.state import Channels, GraphOutput, Options
from goalgraph.nodes.validate import GraphInput, validate

Graph = CompiledStateGraph[Channels, Options, GraphInput, GraphOutput]

SUBGRAPHS: dict[str, Callable[[Callable[[], Services]], Any]] = {
    "drilldown": drilldown_node,
    "reading": reading_node,
    "researching": research_node,
}


_InputT = TypeVar("_InputT", contravariant=True)


class _Node(Protocol[_InputT]):
    def __call__(self, state: _InputT) -> Command[str]: ...


def build_graph(services: Callable[[], Services]) -> Graph:
    """Every node is synchronous, so under `ainvoke` LangGraph keeps it off the event loop."""
    builder = StateGraph(Channels, Options, input_schema=GraphInput, output_schema=GraphOutput)

    def add(name: str, step: Step[Any], row: AnyOperation, *onwards: str) -> None:
        node = _bind(step, services, _after_compute)
        builder.add_node(name, node, input_schema=row.state, destinations=(*onwards, "respond"))

    builder.add_edge(START, "validate")
    builder.add_node("validate", validate, input_schema=GraphInput)
    builder.add_conditional_edges("validate", _after_validate, ["read_refs", "respond"])
    entries = dict.fromkeys(row.subgraph or name for name, row in OPERATIONS.items())
    node = _bind(read_refs, services, _entry)
    builder.add_node("read_refs", node, input_schema=Channels, destinations=(*entries, "respond"))

    for subgraph, build_node in SUBGRAPHS.items():
        users = [name for name, row in OPERATIONS.items() if row.subgraph == subgraph]
        builder.add_node(subgraph, build_node(services))
        builder.add_conditional_edges(subgraph, _after_subgraph, [*users, "respond"])

    for name, row in OPERATIONS.items():
        onwards = ["persist"] if row.writes else []
        back = [row.subgraph] if row.subgraph else []
        add(name, row.compute, row, *row.detours, *back, *onwards)
        for detour, step in row.detours.items():
            add(detour, step, row, *onwards)

    writes = dict.fromkeys(write for row in OPERATIONS.values() for write in row.writes)
    again = [name for name, row in OPERATIONS.items() if row.computes_again]
    builder.add_node("persist", persist_node(writes, services))
    builder.add_conditional_edges("persist", _after_persist, [*again, "respond"])
    builder.add_node("respond", respond)
    builder.add_edge("respond", END)
    return builder.compile(name="goalgraph")


def _bind(
    step: Step[_InputT],
    services: Callable[[], Services],
    then: Callable[[_InputT, Channels], str],
) -> _Node[_InputT]:
    def node(state: _InputT) -> Command[str]:
        try:
            result = step(state, services())
        except GoalGraphError as error:
            return Command(update={"error": error.reply()}, goto="respond")
        if isinstance(result, Command):
            return result
        return Command(update=result, goto=then(state, result))

    return node


def _after_validate(state: Channels) -> str:
    return "respond" if state["error"] else "read_refs"


def _entry(state: Channels, _: Channels) -> str:
    name = state["operation_name"]
    return OPERATIONS[name].subgraph or name


def _after_subgraph(state: Channels) -> str:
    return "respond" if state["error"] else state["operation_name"]


def _after_compute(_: object, update: Channels) -> str:
    return "persist" if update.get("writes") else "respond"


def _after_persist(state: Channels) -> str:
    return state["operation_name"] if outcome_of(state["writes"]).compute_again else "respond"


graph = build_graph(lambda: Services(Settings.from_environment()))
