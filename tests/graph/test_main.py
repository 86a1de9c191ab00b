from typing import TypedDict, get_args

import pytest
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.graph import START, StateGraph
from langgraph.prebuilt import ToolNode

from goalgraph.graph import graph
from goalgraph.nodes.operations import OPERATIONS
from goalgraph.nodes.validate import OperationName
from support import GOAL, SLUG, page

START_GOAL = {"operation": "generate_criteria", "input": {"goal_text": GOAL}}


def test_the_exported_graph_is_bare_and_offers_every_operation():
    assert graph.checkpointer is None
    assert isinstance(graph.builder.nodes["persist"].runnable, ToolNode)
    form = graph.get_input_jsonschema()["properties"]
    assert form["operation"]["enum"] == list(get_args(OperationName)) == list(OPERATIONS)


@pytest.mark.parametrize("bad", [{}, {"operation": 5}, {"operation": "resume_goal", "input": 5}])
def test_a_bad_request_reaches_validate(bad):
    assert graph.invoke(bad)["response"]["error"]["code"] == "invalid_input"


def test_it_nests_in_a_users_graph(judge):
    class Theirs(TypedDict):
        operation: str
        input: dict
        response: dict
        note: str

    builder = StateGraph(Theirs).add_node("research", graph).add_edge(START, "research")
    result = builder.compile(InMemorySaver()).invoke(
        START_GOAL | {"note": "mine"}, {"configurable": {"thread_id": "1"}}
    )
    assert (result["response"]["goal_slug"], result["note"]) == (SLUG, "mine")


def test_nothing_but_the_goal_outlives_a_request(judge):
    saved = graph.builder.compile(InMemorySaver())
    thread = {"configurable": {"thread_id": "1"}}
    saved.invoke(START_GOAL, thread)
    saved.invoke({"operation": "evaluate_page", "input": {"page": page()}}, thread)
    for incomplete in ({"operation": "evaluate_page"}, {"input": {}}):
        assert saved.invoke(incomplete, thread)["response"]["error"]["code"] == "invalid_input"
    assert saved.invoke({"operation": "resume_goal"}, thread)["response"]["pages_evaluated"] == 1
    kept = {key for key, value in saved.get_state(thread).values.items() if value}
    assert kept == {"thread_goal", "response"}
