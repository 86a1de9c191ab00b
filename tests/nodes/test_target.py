"""A request never falls on a goal that it does not mean."""

import json

import pytest
from langgraph.types import Command

from support import CRITERIA, GOAL, SLUG

EVIDENCE = {
    "criteria": [{"text": t} for t in CRITERIA],
    "pages": [],
    "findings": [],
    "candidates": [],
}


@pytest.mark.parametrize("slug", [SLUG, None])
def test_a_repeated_wrap_up_does_not_finish_the_goal_that_holds_its_slug(started, slug):
    started.start("Choose an e-bike!")
    request = {"goal_slug": slug, "goal_text": "Choose an e-bike!", **EVIDENCE}
    first = started.ask("create_wrap_up", **request)
    started.ask("resume_goal", goal_slug=SLUG)
    before = started.files()
    assert started.ask("create_wrap_up", **request) == first
    assert started.files() == before


@pytest.mark.parametrize("operation", ["create_wrap_up", "update_criteria"])
def test_another_goals_text_does_not_act_on_the_active_goal(started, operation):
    reply = started.ask(operation, goal_text="plan a trip", add=["Ferries"])
    assert reply["error"]["code"] == "goal_not_found"


def test_a_shared_criterion_does_not_make_two_goals_one(started):
    started.read(goal_text="choose a tent", criteria=["Price", "Pitching"])
    assert (started.json()["pages"], len(started.json(slug="choose-a-tent")["pages"])) == ([], 1)


@pytest.mark.parametrize("sign", [{"goal_slug": SLUG}, {"criteria": CRITERIA}])
def test_a_reworded_goal_is_known_by_its_slug_or_its_checklist(started, sign):
    started.read(goal_text="find me an electric bike", **sign)
    assert len(started.json()["pages"]) == 1


def test_a_damaged_goal_blocks_nothing_that_does_not_need_it(started):
    started.path("session.json").write_text("{")
    wrap_up = started.ask("create_wrap_up", goal_slug=SLUG, goal_text=GOAL, **EVIDENCE)
    assert (len(wrap_up["gaps"]), "session.json" in wrap_up["warnings"][0]) == (6, True)
    started.start()
    started.read(goal_slug=SLUG, goal_text=GOAL, criteria=CRITERIA)
    assert len(started.json(slug=f"{SLUG}-2")["pages"]) == 1


def test_nulls_huge_numbers_and_odd_times_in_a_session_do_no_harm(started):
    odd = {
        "constraints": None,
        "started_at": "0001-01-01T00:00:00+05:00",
        "pages": [{"url": "https://example.org/0", "reasoning": None, "theirs": 2**70}],
        "candidates": [{"name": "Dale", "attributes": {"id": 2**70}, "pros": None}],
    }
    started.path("session.json").write_text(json.dumps(started.json() | odd))
    assert started.ask("resume_goal")["pages_evaluated"] == 1
    assert started.ask("create_wrap_up")["candidates_compared"][0]["name"] == "Dale"
    assert started.json()["pages"][0]["theirs"] == 2**70


def test_resuming_with_nothing_is_invalid_input(client):
    assert client.graph.invoke(Command(), thread_id="t")["error"]["code"] == "invalid_input"
