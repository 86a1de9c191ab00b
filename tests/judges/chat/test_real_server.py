"""A goal against a real model server. A weak model will do: this holds it to the contract alone.

GOALGRAPH_TEST_BASE_URL names the server. GOALGRAPH_TEST_MODEL and GOALGRAPH_TEST_API_KEY are for
one that needs them.
"""

import json
import os

import pytest

from goalgraph import GoalGraph
from goalgraph.domain.goals.checklist import checklist_faults
from goalgraph.domain.words import numbers
from support import CRITERIA, SLUG, TEXT, Client, ScriptedJudge, cli, page, unavailable


@pytest.fixture
def real(workspace, monkeypatch):
    if not (url := os.environ.get("GOALGRAPH_TEST_BASE_URL")):
        unavailable("GOALGRAPH_TEST_BASE_URL names no model server.")
    monkeypatch.setenv("OPENAI_BASE_URL", url)
    monkeypatch.setenv("OPENAI_API_KEY", os.environ.get("GOALGRAPH_TEST_API_KEY", ""))
    monkeypatch.setenv("GOALGRAPH_MODEL", os.environ.get("GOALGRAPH_TEST_MODEL", "any"))
    monkeypatch.setenv("GOALGRAPH_TIMEOUT", "900")
    return Client(workspace, ScriptedJudge(), GoalGraph())


def test_a_goal_meets_the_contract(real):
    assert json.loads(cli("doctor", "--json").stdout)["ok"]

    started = real.start()
    if "error" in started:  # the one failure that is the model's, and not the wire's
        assert "no usable checklist" in started["error"]["message"]
        started = real.start(criteria=CRITERIA)
    else:
        assert checklist_faults(started["criteria"]) == []
    assert started["goal_slug"] == SLUG

    judged = real.read()
    assert [score["criterion"] for score in judged["criteria_relevance"]] == started["criteria"]
    assert all(0 <= score["relevance"] <= 1 for score in judged["criteria_relevance"])
    for finding in judged["findings"]:
        assert finding["quote"] == TEXT[finding["start"] : finding["end"]]
        assert set(numbers(finding["text"])) <= set(numbers(finding["quote"]))
    assert all(
        candidate["name"].lower() in f"a review {TEXT.lower()}"
        for candidate in judged["candidates"]
    )
    assert real.read()["skipped"]

    # Given outright, so that the model is asked even if it found nothing on the page.
    url = page()["url"]
    wrap_up = real.ask("create_wrap_up", findings=[{"text": TEXT, "source_url": url}])
    assert wrap_up["key_learnings"] in ([], [f"{TEXT} (source: {url})"])
    assert wrap_up["recommendation"] is None

    for event in real.events()[1:]:
        use = event["token_use"]
        assert event["judge"].startswith("chat:")
        assert 0 < use["input_tokens"] <= 4000 * use["calls"]
