"""Wires the drilldown, which walks down a wiki to a document's home.

    begin -> list -> shortlist -> read -> choose -> end
              ^------------------------------/

A step that fails ends it, with `error` set.
"""

from collections.abc import Callable
from functools import partial
from typing import Protocol

from langchain_core.runnables import RunnableConfig
from langgraph.graph import END, START, StateGraph
from langgraph.graph.state import CompiledStateGraph

from goalgraph.domain.errors import GoalGraphError
from goalgraph.domain.filing.markdown import judged_part
from goalgraph.domain.filing.requests import DEEPEST, SuggestPath
from goalgraph.domain.settings import Settings
from goalgraph.nodes.filing import drilldown as steps
from goalgraph.nodes.filing.drilldown import Drilldown, DrilldownInput, DrilldownOutput
from goalgraph.nodes.filing.operations import Known
from goalgraph.nodes.services import Services
from goalgraph.nodes.state import Channels, State

DrilldownGraph = CompiledStateGraph[Drilldown, None, DrilldownInput, DrilldownOutput]

STEPS = {
    "begin": steps.begin,
    "list": steps.list_children,
    "shortlist": steps.shortlist,
    "read": steps.read,
    "choose": steps.choose,
}
_DEEP_ENOUGH: RunnableConfig = {"recursion_limit": len(STEPS) * (DEEPEST + 1)}


class _Node(Protocol):
    def __call__(self, state: Drilldown) -> Drilldown: ...


class _OuterNode(Protocol):
    def __call__(self, state: State[SuggestPath, Known]) -> Channels: ...


def build_drilldown(services: Callable[[], Services]) -> DrilldownGraph:
    builder = StateGraph(Drilldown, input_schema=DrilldownInput, output_schema=DrilldownOutput)
    builder.add_edge(START, "begin")
    following = ["list", "shortlist", "read", "choose", "list"]
    for (name, step), then in zip(STEPS.items(), following, strict=True):
        builder.add_node(name, _bind(step, services))
        builder.add_conditional_edges(name, partial(_unless_ended, then), [then, END])
    return builder.compile(name="drilldown").with_config(_DEEP_ENOUGH)


def drilldown_node(services: Callable[[], Services]) -> _OuterNode:
    """The drilldown as a step of the main graph, whose checkpointer it shares."""
    subgraph = build_drilldown(services)

    def node(state: State[SuggestPath, Known]) -> Channels:
        request = state.request
        given = DrilldownInput(
            body=judged_part(request.body),
            wiki=request.wiki,
            beam=request.beam,
            max_depth=request.max_depth,
            visit_id=state.goal.visit_id,
        )
        found = subgraph.invoke(given, _DEEP_ENOUGH)
        if error := found.get("error"):
            return {"error": {"error": error}}
        return {"descent": found["descent"]}

    return node


def _bind(
    step: Callable[[Drilldown, Services], Drilldown], services: Callable[[], Services]
) -> _Node:
    def node(state: Drilldown) -> Drilldown:
        try:
            return step(state, services())
        except GoalGraphError as error:
            return {"error": error.reply()["error"], "descent": None}

    return node


def _unless_ended(then: str, state: Drilldown) -> str:
    return END if state["error"] or state["descent"] else then


graph = build_drilldown(lambda: Services(Settings.from_environment()))
"""For the owner's own program: it opens any wiki. Servers take theirs from `served`."""
