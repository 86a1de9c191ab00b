"""Wires the main graph.

    validate -> read_refs -> one node for each operation -> persist -> respond

A step that fails goes straight to respond.
"""

from collections.abc import Callable
from typing import Protocol

from langgraph.graph import END, START, StateGraph
from langgraph.graph.state import CompiledStateGraph
from langgraph.runtime import Runtime

from goalgraph.domain.errors import GoalGraphError
from goalgraph.domain.settings import Settings
from goalgraph.graph.drilldown import drilldown_node
from goalgraph.nodes.goals.generate_criteria import has_new_checklist, review_criteria
from goalgraph.nodes.operations import OPERATIONS, Step
from goalgraph.nodes.persist import outcome_of, persist_node
from goalgraph.nodes.read_refs import read_refs
from goalgraph.nodes.respond import respond
from goalgraph.nodes.services import Services
from goalgraph.nodes.state import GraphInput, GraphOutput, Options, State
from goalgraph.nodes.validate import validate

Graph = CompiledStateGraph[State, Options, GraphInput, GraphOutput]


class _Node(Protocol):
    def __call__(self, state: State) -> State: ...


def build_graph(services: Callable[[], Services]) -> Graph:
    """Every node is synchronous, so under `ainvoke` LangGraph keeps it off the event loop."""
    builder = StateGraph(State, Options, input_schema=GraphInput, output_schema=GraphOutput)
    writes = dict.fromkeys(write for row in OPERATIONS.values() for write in row.writes)

    builder.add_node("validate", validate, input_schema=GraphInput)
    builder.add_node("read_refs", _bind(read_refs, services))
    builder.add_node("drilldown", drilldown_node(services))
    builder.add_node("review_criteria", review_criteria)
    builder.add_node("persist", persist_node(writes, services))
    builder.add_node("respond", respond)

    builder.add_edge(START, "validate")
    builder.add_conditional_edges("validate", _after_validate, ["read_refs", "respond"])
    filing = [name for name, operation in OPERATIONS.items() if operation.drills_down]
    direct = [name for name in OPERATIONS if name not in filing]
    builder.add_conditional_edges("read_refs", _after_read_refs, [*direct, "drilldown", "respond"])
    builder.add_conditional_edges("drilldown", _after_read_refs, [*filing, "respond"])
    for name, operation in OPERATIONS.items():
        review = ["review_criteria"] if name == "generate_criteria" else []
        again = ["drilldown"] if name == "evaluate_paths" else []
        persist = ["persist"] if operation.writes else []
        builder.add_node(name, _bind(operation.compute, services))
        builder.add_conditional_edges(name, _after_compute, [*review, *again, *persist, "respond"])
    builder.add_edge("review_criteria", "persist")
    builder.add_conditional_edges("persist", _after_persist, ["create_wrap_up", "respond"])
    builder.add_edge("respond", END)
    return builder.compile(name="goalgraph")


def _bind(step: Step, services: Callable[[], Services]) -> _Node:
    def node(state: State) -> State:
        try:
            return step(state, services())
        except GoalGraphError as error:
            return {"error": error.reply()}

    return node


def _after_validate(state: State) -> str:
    return "respond" if state["error"] else "read_refs"


def _after_read_refs(state: State) -> str:
    if state["error"]:
        return "respond"
    return "drilldown" if _needs_a_descent(state) else state["operation_name"]


def _needs_a_descent(state: State) -> bool:
    return OPERATIONS[state["operation_name"]].drills_down and not state["descent"]


def _after_compute(state: State, runtime: Runtime[Options]) -> str:
    if _needs_a_descent(state):  # the digest gate sent the document back
        return "drilldown"
    if state["error"] or not state["writes"]:
        return "respond"
    wants_review = runtime.context and runtime.context.get("review_criteria")
    return "review_criteria" if wants_review and has_new_checklist(state) else "persist"


def _after_persist(state: State) -> str:
    return state["operation_name"] if outcome_of(state).compute_again else "respond"


graph = build_graph(lambda: Services(Settings.from_environment()))
