import asyncio
import sqlite3
from contextlib import closing

from langgraph.checkpoint.memory import InMemorySaver
from langgraph.checkpoint.sqlite.aio import AsyncSqliteSaver

from goalgraph import GoalGraph
from support import GOAL, SLUG, page

START = {"operation": "generate_criteria", "input": {"goal_text": GOAL}}
RESUME = {"operation": "resume_goal"}


def read(number):
    return {"operation": "evaluate_page", "input": {"page": page(number)}}


def threads(workspace):
    with closing(sqlite3.connect(workspace / ".goalgraph" / "checkpoints.db")) as db:
        query = "select thread_id from checkpoints union select thread_id from writes"
        return [row[0] for row in db.execute(query)]


def test_stream_names_each_step_and_ends_with_the_reply(client):
    steps = list(client.graph.stream(START))
    names = ["validate", "read_refs", "generate_criteria", "persist", "respond"]
    assert [step["step"] for step in steps] == names
    assert steps[-1]["response"]["goal_slug"] == SLUG


def test_a_named_thread_remembers_its_goal_and_only_it_is_kept(client):
    client.graph.invoke(START, thread_id="bike")
    client.start("plan a trip")
    later = GoalGraph()
    assert later.invoke(RESUME)["goal_slug"] == "plan-a-trip"
    assert later.invoke(RESUME, {"configurable": {"thread_id": "bike"}})["goal_slug"] == SLUG
    assert threads(client.root) == ["bike"]


def test_a_stream_that_is_abandoned_leaves_no_thread(client):
    steps = client.graph.stream(START)
    next(steps)
    steps.close()
    assert threads(client.root) == []


def test_a_callers_saver_is_used_and_never_pruned(judge, tmp_path):
    saver = InMemorySaver()
    GoalGraph(tmp_path / "mine", checkpointer=saver).invoke(START)
    assert list(saver.list(None))
    assert (tmp_path / "mine" / "goal-mode" / SLUG).is_dir()
    assert not (tmp_path / "mine" / ".goalgraph" / "checkpoints.db").exists()


def test_tasks_may_share_one_graph(started):
    async def together():
        return await asyncio.gather(*(started.graph.ainvoke(read(n % 8)) for n in range(16)))

    replies = asyncio.run(together())
    assert sum("skipped" in reply for reply in replies) == len(started.json()["pages"]) == 8
    assert not any("warnings" in reply for reply in replies)


def test_ainvoke_takes_an_asynchronous_saver(judge):
    async def run():
        async with AsyncSqliteSaver.from_conn_string(":memory:") as saver:
            graph = GoalGraph(checkpointer=saver)
            await graph.ainvoke(START, thread_id="1")
            return await graph.ainvoke(RESUME, thread_id="1")

    assert asyncio.run(run())["goal_slug"] == SLUG
