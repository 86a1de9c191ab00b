import json
from typing import TypedDict, get_args

import pytest
from langchain_core.messages import AIMessage
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.graph import START, StateGraph
from langgraph.prebuilt import ToolNode
from langgraph.types import Command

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


def test_every_checkpoint_holds_plain_json_beside_its_messages(judge):
    saved = graph.builder.compile(InMemorySaver())
    thread = {"configurable": {"thread_id": "1"}}
    saved.invoke(START_GOAL, thread)
    saved.invoke({"operation": "evaluate_page", "input": {"page": page()}}, thread)
    saved.invoke({"operation": "update_criteria", "input": {"add": ["Colour"]}}, thread)
    saved.invoke({"operation": "create_wrap_up"}, thread)
    for snapshot in saved.get_state_history(thread):
        values = snapshot.values | {
            "writes": [m.model_dump() for m in snapshot.values.get("writes", ())]
        }
        assert json.loads(json.dumps(values)) == values


def test_a_request_that_an_earlier_version_began_is_finished_or_refused_plainly(started):
    saved = graph.builder.compile(InMemorySaver())
    thread = {"configurable": {"thread_id": "1"}}
    request = {"operation": "update_criteria", "input": {"add": ["Colour"]}}

    saved.invoke(request, thread, interrupt_before=["persist"])
    retired = AIMessage("", tool_calls=[{"name": "change_criteria", "args": {}, "id": "1"}])
    saved.update_state(thread, {"writes": [retired]}, as_node="update_criteria")
    refusal = saved.invoke(Command(goto="persist"), thread)["response"]["error"]
    assert "Send it again" in refusal["message"]

    saved.invoke(request, thread, interrupt_before=["read_refs"])
    saved.update_state(thread, {"request": request["input"]}, as_node="validate")  # no new fields
    assert saved.invoke(None, thread)["response"]["changes"]["added"] == 1
