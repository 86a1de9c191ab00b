import re

from langgraph.types import Command

from support import CRITERIA, GOAL, SLUG, opinion

OWN = ["One thing", "Another thing", "A third?", "  the last "]
REQUEST = {"operation": "generate_criteria", "input": {"goal_text": GOAL}}


def test_starting_writes_the_contracts_files(client):
    assert client.start(constraints=["größer"]) == {"criteria": CRITERIA, "goal_slug": SLUG}
    session, pointer = client.json(), client.json("active-goal.json")
    fresh = [{"text": t, "covered": False, "best_relevance": 0, "sources": 0} for t in CRITERIA]
    assert session["criteria"] == client.json("criteria.json")["criteria"] == fresh
    assert session["schema_version"] == client.json("criteria.json")["schema_version"] == 2
    assert (session["pages"], session["findings"], session["candidates"]) == ([], [], [])
    assert re.fullmatch(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ", pointer.pop("updated_at"))
    keys = ("goal_slug", "goal_text", "constraints", "status", "started_at")
    assert pointer == {key: session[key] for key in keys}
    assert '\n    "größer"' in client.text("session.json")
    assert [(e["seq"], e["operation"]) for e in client.events()] == [(1, "generate_criteria")]


def test_the_users_own_criteria_are_used_as_given(client):
    assert client.start(criteria=OWN)["criteria"] == OWN
    assert client.judge.briefs == []


def test_asking_again_returns_the_goal_and_activates_it(started):
    started.read(said=opinion([0.9]))
    session = started.json()
    started.start("plan a trip")
    assert started.start() == {"criteria": CRITERIA, "goal_slug": SLUG}
    assert started.json() == session
    assert started.json("active-goal.json")["goal_slug"] == SLUG


def test_asking_again_with_other_terms_says_that_they_were_not_taken(started):
    reply = started.start(criteria=OWN)
    assert reply["criteria"] == CRITERIA
    assert "already under way" in reply["warnings"][0]


def test_a_taken_slug_gets_a_number(started):
    assert started.start("Choose an e-bike!")["goal_slug"] == f"{SLUG}-2"
    started.ask("create_wrap_up", goal_slug=SLUG)
    assert started.start()["goal_slug"] == f"{SLUG}-3"
    assert started.start()["goal_slug"] == f"{SLUG}-3"
    assert "finished_at" not in started.json("active-goal.json")


def test_two_goals_racing_for_a_slug_get_two(client):
    client.judge.meanwhile = lambda: client.start("Choose an e-bike!")
    assert client.start()["goal_slug"] == f"{SLUG}-2"


def test_review_pauses_before_storing_and_asks_again_after_a_bad_edit(client):
    paused = client.graph.invoke(REQUEST, context={"review_criteria": True})
    assert paused["interrupt"]["criteria"] == CRITERIA
    assert client.files() == {}

    thread = paused["thread_id"]
    again = client.graph.invoke(Command(resume=OWN[:2]), thread_id=thread)
    assert "4-10" in again["interrupt"]["problem"]
    reply = client.graph.invoke(Command(resume={"criteria": OWN}), thread_id=thread)
    assert reply == {"criteria": OWN, "goal_slug": SLUG}
    assert len(client.judge.briefs) == 1


def test_review_can_accept(client):
    client.graph.invoke(REQUEST, thread_id="t", context={"review_criteria": True})
    assert client.graph.invoke(Command(resume=True), thread_id="t")["criteria"] == CRITERIA
    late = client.graph.invoke(Command(resume=True), thread_id="t")
    assert "not paused" in late["error"]["message"]
