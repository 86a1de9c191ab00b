"""Wires reading: a graph for one page, and the batch that fans out to it.

    page:   fetch -> route -> judge -> persist
    batch:  schedule -> page (one Send for each of a wave) -> schedule ...

Pages are fetched and judged side by side, but stored in the order given: a page stops before
persist unless it has the turn, and is sent again when it has. A wave starts only when the last is
stored, so what a page sees of the others depends on its place, never on which thread was quicker.
"""

from collections.abc import Callable
from functools import partial
from typing import Annotated, Literal, Protocol

from langchain_core.runnables import RunnableConfig
from langgraph.config import get_config
from langgraph.constants import CONFIG_KEY_CHECKPOINTER
from langgraph.graph import END, START, StateGraph
from langgraph.graph.state import CompiledStateGraph
from langgraph.runtime import Runtime
from langgraph.types import Command, Send
from typing_extensions import TypedDict

from goalgraph.domain.errors import GoalGraphError
from goalgraph.domain.json_values import plain_json
from goalgraph.graph.batch import AT_ONCE, WAVE_SIZE
from goalgraph.nodes.persist import persist_node
from goalgraph.nodes.reading import operation, steps
from goalgraph.nodes.reading.batch import Batch
from goalgraph.nodes.services import Services
from goalgraph.nodes.state import Channels, State

STEPS_PER_PAGE = 4
Status = Literal["waiting", "fetched", "routed", "judged", "done"]
LastStep = Literal["route", "judge", "persist"]


class PageState(TypedDict):
    number: int
    until: LastStep
    """The last step to take for now."""


def _updated(statuses: dict[str, Status], changes: dict[str, Status]) -> dict[str, Status]:
    """A page that is done drops out, so the state stays small however long the batch is."""
    return {page: status for page, status in (statuses | changes).items() if status != "done"}


class BatchState(TypedDict, total=False):
    finished: int
    wave: Annotated[dict[str, Status], _updated]


PageGraph = CompiledStateGraph[PageState, Batch, PageState, PageState]
BatchGraph = CompiledStateGraph[BatchState, Batch, BatchState, BatchState]
_Step = Callable[[Batch, int, Services], None]


class _PageNode(Protocol):
    def __call__(self, state: PageState, *, runtime: Runtime[Batch]) -> None: ...


class _OuterNode(Protocol):
    def __call__(self, state: State[operation.ReadSources, operation.Target]) -> Channels: ...


def build_page_graph(services: Callable[[], Services]) -> PageGraph:
    tools = persist_node(steps.WRITES, services)

    def persist(state: PageState, *, runtime: Runtime[Batch]) -> Command[str]:
        batch, number = runtime.context, state["number"]
        _attempt(steps.recheck, batch, number, services)
        if _status(batch, number) == "routed":  # an earlier page has taken its address
            return Command(goto="judge")
        _attempt(partial(steps.persist, tools=tools), batch, number, services)
        runtime.stream_writer({"result": steps.conclude(batch, number).model_dump()})
        return Command(goto=END)

    def onwards(state: PageState, runtime: Runtime[Batch]) -> str:
        match _status(runtime.context, state["number"]):
            case "waiting":
                return "fetch"
            case "fetched":
                return "route"
            case "routed" if state["until"] != "route":
                return "judge"
            case "judged" if state["until"] == "persist":
                return "persist"
        return END

    builder = StateGraph(PageState, Batch)
    for step in (steps.fetch, steps.route, steps.judge):
        builder.add_node(step.__name__, _bind(step, services))
    builder.add_node("persist", persist, destinations=("judge", END))
    builder.add_conditional_edges(START, onwards, ["fetch", "judge", "persist", END])
    builder.add_conditional_edges("fetch", onwards, ["route", "persist", END])
    builder.add_conditional_edges("route", onwards, ["judge", "persist", END])
    builder.add_conditional_edges("judge", onwards, ["persist", END])
    return builder.compile(name="page")


def run_page(graph: PageGraph, batch: Batch, until: LastStep, number: int = 0) -> None:
    """The batch keeps what a page's steps make, so they need no checkpoints of their own."""
    is_checkpointed = get_config()["configurable"].get(CONFIG_KEY_CHECKPOINTER) is not None
    page = PageState(number=number, until=until)
    graph.invoke(page, context=batch, durability="exit" if is_checkpointed else None)


def build_reading(services: Callable[[], Services]) -> BatchGraph:
    """Invoke it with the batch as its context, and `config_for` that batch."""
    page_graph = build_page_graph(services)

    def page(state: PageState, *, runtime: Runtime[Batch]) -> BatchState:
        run_page(page_graph, runtime.context, state["until"], state["number"])
        return {"wave": {str(state["number"]): _status(runtime.context, state["number"])}}

    def schedule(state: BatchState, *, runtime: Runtime[Batch]) -> Command[str]:
        batch, head = runtime.context, state.get("finished", 0)
        while head < batch.size and batch.result(head):
            head += 1
        if head == batch.size:
            return Command(update={"finished": head}, goto=END)
        is_new_wave = str(head) not in state.get("wave", {})
        wave = batch.wave(head, WAVE_SIZE if is_new_wave else 1)
        # While others are being judged, storing a page would change what they are told.
        in_turn = _judges_in_turn(services())
        turn = head if len(wave) == 1 or in_turn else None
        ahead: LastStep = "route" if in_turn else "judge"
        pages = (PageState(number=n, until="persist" if n == turn else ahead) for n in wave)
        sends = [Send("page", page) for page in pages]
        return Command(update={"finished": head}, goto=sends)

    builder = StateGraph(BatchState, Batch)
    builder.add_node("schedule", schedule, destinations=("page", END))
    builder.add_node("page", page, input_schema=PageState)
    builder.add_edge(START, "schedule")
    builder.add_edge("page", "schedule")
    return builder.compile(name="reading")


def config_for(batch: Batch) -> RunnableConfig:
    return {"max_concurrency": AT_ONCE, "recursion_limit": STEPS_PER_PAGE * (batch.size + 2)}


def reading_node(services: Callable[[], Services]) -> _OuterNode:
    """Reading as a step of the main graph, whose checkpointer it shares."""
    subgraph = build_reading(services)

    def node(state: State[operation.ReadSources, operation.Target]) -> Channels:
        try:
            with operation.held_batch(state, services()) as batch:
                subgraph.invoke({"finished": 0}, config_for(batch), context=batch)
                return {"reply": operation.reply(batch)}
        except GoalGraphError as error:
            return {"error": error.reply()}

    return node


def _judges_in_turn(services: Services) -> bool:
    """The local judge keeps every core busy alone. Asked in turn, it also knows the last page."""
    return services.judge.name == "local"


def _status(batch: Batch, number: int) -> Status:
    if batch.result(number):
        return "done"
    draft = batch.draft(number)
    if draft and (draft.reply or draft.calls):
        return "judged"
    if draft and draft.page:
        return "routed"
    return "fetched" if number in batch.documents else "waiting"


def _bind(step: _Step, services: Callable[[], Services]) -> _PageNode:
    def node(state: PageState, *, runtime: Runtime[Batch]) -> None:
        runtime.stream_writer({"begun": {"number": state["number"], "step": step.__name__}})
        _attempt(step, runtime.context, state["number"], services)

    return node


def _attempt(step: _Step, batch: Batch, number: int, services: Callable[[], Services]) -> None:
    """One page's failure is its reply, and stops no other."""
    try:
        step(batch, number, services())
    except GoalGraphError as error:
        draft = batch.drafts[number]
        draft.reply, draft.calls = plain_json(error.reply()), []
