"""Wires the main graph from the table of operations.

    validate -> read_refs -> (a subgraph) -> the operation's node -> persist -> respond

A step that fails goes straight to respond.
"""

from collections.abc import Callable
from typing import Protocol

from langgraph.graph import END, START, StateGraph
from langgraph.graph.state import CompiledStateGraph
from langgraph.types import Command

from goalgraph.domain.errors import GoalGraphError
from goalgraph.domain.settings import Settings
from goalgraph.graph.drilldown import drilldown_node
from goalgraph.graph.reading import reading_node
from goalgraph.graph.research import research_node
from goalgraph.nodes.operation import Step
from goalgraph.nodes.operations import OPERATIONS
from goalgraph.nodes.persist import outcome_of, persist_node
from goalgraph.nodes.read_refs import read_refs
from goalgraph.nodes.respond import respond
from goalgraph.nodes.services import Services
from goalgraph.nodes.state import GraphOutput, Options, State
from goalgraph.nodes.validate import GraphInput, validate

Graph = CompiledStateGraph[State, Options, GraphInput, GraphOutput]

SUBGRAPHS = {"drilldown": drilldown_node, "reading": reading_node, "researching": research_node}


class _Node(Protocol):
    def __call__(self, state: State) -> Command[str]: ...


def build_graph(services: Callable[[], Services]) -> Graph:
    """Every node is synchronous, so under `ainvoke` LangGraph keeps it off the event loop."""
    builder = StateGraph(State, Options, input_schema=GraphInput, output_schema=GraphOutput)

    def add(name: str, step: Step, then: Callable[[State], str], *destinations: str) -> None:
        node = _bind(step, services, then)
        builder.add_node(name, node, destinations=(*dict.fromkeys(destinations), "respond"))

    builder.add_edge(START, "validate")
    builder.add_node("validate", validate, input_schema=GraphInput)
    builder.add_conditional_edges("validate", _after_validate, ["read_refs", "respond"])
    add("read_refs", read_refs, _entry, *(row.subgraph or name for name, row in OPERATIONS.items()))

    for subgraph, build_node in SUBGRAPHS.items():
        users = [name for name, row in OPERATIONS.items() if row.subgraph == subgraph]
        builder.add_node(subgraph, build_node(services))
        builder.add_conditional_edges(subgraph, _after_subgraph, [*users, "respond"])

    for name, row in OPERATIONS.items():
        onwards = ["persist"] if row.writes else []
        back = [row.subgraph] if row.subgraph else []
        add(name, row.compute, _after_compute, *row.detours, *back, *onwards)
        for detour, step in row.detours.items():
            add(detour, step, _after_compute, *onwards)

    writes = dict.fromkeys(write for row in OPERATIONS.values() for write in row.writes)
    again = [name for name, row in OPERATIONS.items() if row.computes_again]
    builder.add_node("persist", persist_node(writes, services))
    builder.add_conditional_edges("persist", _after_persist, [*again, "respond"])
    builder.add_node("respond", respond)
    builder.add_edge("respond", END)
    return builder.compile(name="goalgraph")


def _bind(step: Step, services: Callable[[], Services], then: Callable[[State], str]) -> _Node:
    def node(state: State) -> Command[str]:
        try:
            result = step(state, services())
        except GoalGraphError as error:
            return Command(update={"error": error.reply()}, goto="respond")
        if isinstance(result, Command):
            return result
        return Command(update=result, goto=then(state | result))

    return node


def _after_validate(state: State) -> str:
    return "respond" if state["error"] else "read_refs"


def _entry(state: State) -> str:
    name = state["operation_name"]
    return OPERATIONS[name].subgraph or name


def _after_subgraph(state: State) -> str:
    return "respond" if state["error"] else state["operation_name"]


def _after_compute(state: State) -> str:
    return "persist" if state["writes"] and not state["error"] else "respond"


def _after_persist(state: State) -> str:
    return state["operation_name"] if outcome_of(state).compute_again else "respond"


graph = build_graph(lambda: Services(Settings.from_environment()))
