"""Wires research, which searches for what a goal lacks until more would change nothing.

    begin -> plan -> search -> choose -> (review) -> read -> assess
              |  ^------------------------------------------/
              v
            finish

search and read fan out with Send. read and assess take pages through the reading graph: read up to
the verdict, and assess, for the pages that tell most, into the goal.
"""

from collections.abc import Callable
from functools import partial
from typing import Any, Protocol

from langchain_core.runnables import RunnableConfig
from langgraph.config import get_config
from langgraph.graph import END, START, StateGraph
from langgraph.graph.state import CompiledStateGraph
from langgraph.types import Command

from goalgraph.domain.errors import GoalGraphError, InvalidInputError
from goalgraph.graph.batch import AT_ONCE
from goalgraph.graph.reading import build_page_graph, run_page
from goalgraph.nodes.research import assessing, choosing, ends, planning
from goalgraph.nodes.research.operation import Target
from goalgraph.nodes.research.state import (
    Loop,
    ReadTask,
    Research,
    ResearchInput,
    ResearchOutput,
    SearchTask,
)
from goalgraph.nodes.services import Services
from goalgraph.nodes.state import Channels, State
from goalgraph.storage.research_runs import RunFolder

ResearchGraph = CompiledStateGraph[Loop, None, ResearchInput, ResearchOutput]

_CONFIG: RunnableConfig = {"max_concurrency": AT_ONCE, "recursion_limit": 20_000}


class _Node(Protocol):
    def __call__(self, state: Loop) -> Command[str]: ...


class _OuterNode(Protocol):
    def __call__(self, state: State[Research, Target]) -> Channels: ...


def build_research(services: Callable[[], Services]) -> ResearchGraph:
    page_graph = build_page_graph(services)

    def begin(state: ResearchInput) -> Command[str]:
        return ends.begin(state, services())

    def search(state: SearchTask) -> Loop:
        return planning.search(state, services())

    def read(state: ReadTask) -> Loop:
        return assessing.read(state, services(), partial(run_page, page_graph))

    def assess(state: Loop) -> Command[str]:
        store = partial(run_page, page_graph)
        return _or_finish(lambda: assessing.assess(state, services(), store))

    def finish(state: Loop) -> Loop:
        return ends.finish(state, services())

    def bound(step: Callable[[Loop, Services], Command[str]]) -> _Node:
        def node(state: Loop) -> Command[str]:
            return _or_finish(lambda: step(state, services()))

        return node

    builder = StateGraph(Loop, input_schema=ResearchInput, output_schema=ResearchOutput)
    builder.add_node(begin, input_schema=ResearchInput, destinations=("plan", "finish"))
    builder.add_node("plan", bound(planning.plan), destinations=("search", "choose", "finish"))
    builder.add_node(search, input_schema=SearchTask)
    onwards = ("read", "assess", "finish")
    builder.add_node("choose", bound(choosing.choose), destinations=("plan", "review", *onwards))
    builder.add_node("review", bound(choosing.review), destinations=onwards)
    builder.add_node(read, input_schema=ReadTask)
    builder.add_node(assess, destinations=("plan", "finish"))
    builder.add_node(finish)
    builder.add_edge(START, "begin")
    builder.add_edge("search", "choose")
    builder.add_edge("read", "assess")
    builder.add_edge("finish", END)
    return builder.compile(name="research").with_config(_CONFIG)


def research_node(services: Callable[[], Services]) -> _OuterNode:
    """Research as a step of the main graph, whose checkpointer it shares."""
    subgraph = build_research(services)

    def node(state: State[Research, Target]) -> Channels:
        target = state.goal
        folder = RunFolder.named(services().workspace, target.run)
        given: Any = state.request.model_dump() | {"goal_slug": target.slug, "run_id": target.run}
        with folder.claimed() as is_free:
            if not is_free:
                return {"error": InvalidInputError("Another process has this run.").reply()}
            folder.note_thread(target.slug, str(get_config()["configurable"].get("thread_id", "")))
            response = subgraph.invoke(given, _CONFIG)["response"]
        if "error" in response:
            return {"error": response}
        return {"reply": response, "warnings": response.pop("warnings", [])}

    return node


def _or_finish(step: Callable[[], Command[str]]) -> Command[str]:
    try:
        return step()
    except GoalGraphError as error:
        return Command(update={"error": error.reply()}, goto="finish")
