"""Wires the batch graph, which works on several items at once and finishes them in order.

    START -> prepare (one Send for each item of a wave) -> finish (once for each) -> next wave

A wave starts only when the last is finished. So what each item sees of the others depends on its
place in the batch alone, and never on which thread was quicker.
"""

from typing import Annotated, Any, Protocol

from langchain_core.runnables import RunnableConfig
from langgraph.checkpoint.base import BaseCheckpointSaver
from langgraph.graph import END, START, StateGraph
from langgraph.graph.state import CompiledStateGraph
from langgraph.types import Send
from typing_extensions import TypedDict

WAVE_SIZE = 8
AT_ONCE = 4
STEPS_PER_ITEM = 3


class Job(Protocol):
    """Items are known by their number. A resumed batch may repeat either call for an item."""

    def prepare(self, item: int) -> str:
        """The slow part, which runs beside others. Returns the item's status."""

    def finish(self, item: int, status: str) -> None: ...


def _updated(statuses: dict[str, str], changes: dict[str, str]) -> dict[str, str]:
    """An empty status takes an item out, so the state stays small however long the batch is."""
    return {item: status for item, status in (statuses | changes).items() if status}


class BatchState(TypedDict, total=False):
    total: int
    finished: int
    prepared: Annotated[dict[str, str], _updated]


class _Item(TypedDict):
    item: int


def build_batch_graph(job: Job) -> CompiledStateGraph[BatchState, None, BatchState, BatchState]:
    def prepare(state: _Item) -> BatchState:
        return {"prepared": {str(state["item"]): job.prepare(state["item"])}}

    def finish(state: BatchState) -> BatchState:
        item = state["finished"]
        job.finish(item, state["prepared"][str(item)])
        return {"finished": item + 1, "prepared": {str(item): ""}}

    builder = StateGraph(BatchState)
    builder.add_node("prepare", prepare, input_schema=_Item)
    builder.add_node("finish", finish)
    builder.add_conditional_edges(START, _next, ["prepare", END])
    builder.add_edge("prepare", "finish")
    builder.add_conditional_edges("finish", _next, ["prepare", "finish", END])
    return builder.compile(name="batch")


def _next(state: BatchState) -> str | list[Send]:
    if state.get("prepared"):
        return "finish"
    wave = range(state["finished"], state["total"])[:WAVE_SIZE]
    return [Send("prepare", {"item": item}) for item in wave] or END


def run_batch(
    job: Job, total: int, saver: BaseCheckpointSaver[Any] | None = None, thread: str = ""
) -> None:
    """With a saver, it goes on from the thread's checkpoint if there is one."""
    graph = build_batch_graph(job).copy({"checkpointer": saver})
    config: RunnableConfig = {
        "configurable": {"thread_id": thread},
        "max_concurrency": AT_ONCE,
        "recursion_limit": STEPS_PER_ITEM * (total + 1),
    }
    is_begun = saver is not None and saver.get_tuple(config) is not None
    start: BatchState | None = None if is_begun else {"total": total, "finished": 0}
    graph.invoke(start, config, durability="sync" if saver else None)
