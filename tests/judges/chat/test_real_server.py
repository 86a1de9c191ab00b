"""A goal against a real model server. A weak model will do: this holds it to the contract alone.

GOALGRAPH_TEST_BASE_URL names the server. GOALGRAPH_TEST_MODEL and GOALGRAPH_TEST_API_KEY are for
one that needs them.

Even greedy decoding differs from one processor to another, so nothing here rests on what the
model says.
"""

import json
import os
import re

import pytest

from goalgraph import GoalGraph
from goalgraph.domain.goals.checklist import checklist_faults
from goalgraph.domain.goals.names import short_forms
from goalgraph.domain.settings import ChatSettings
from goalgraph.domain.text import fold
from goalgraph.domain.words import numbers
from goalgraph.judges.chat.endpoint import connect
from support import CRITERIA, GOAL, SLUG, Client, ScriptedJudge, cli, page, unavailable

# One sentence, since the bounds on an answer's lists grow with the page.
TEXT = "The Fjord Mini costs 1,850 euro, and its battery lasted 71 km."
PAGE = page(text=TEXT)
MOST_OUTPUT_TOKENS = 1300
# llama.cpp answers 500 when it cannot parse what its model wrote.
THE_MODELS_FAULT = re.compile("gave no valid answer|no usable checklist|HTTP 500")


@pytest.fixture
def real(workspace, monkeypatch):
    if not (url := os.environ.get("GOALGRAPH_TEST_BASE_URL")):
        unavailable("GOALGRAPH_TEST_BASE_URL names no model server.")
    named = os.environ.get("GOALGRAPH_TEST_MODEL")
    monkeypatch.setenv("OPENAI_BASE_URL", url)
    monkeypatch.setenv("OPENAI_API_KEY", os.environ.get("GOALGRAPH_TEST_API_KEY", ""))
    monkeypatch.setenv("GOALGRAPH_MODEL", named or "any")
    monkeypatch.setenv("GOALGRAPH_TIMEOUT", "900")
    model = connect(ChatSettings.from_environment())
    model.temperature = 0
    if not named:  # a model chosen by name may need room to think
        model.extra_body = {"max_tokens": MOST_OUTPUT_TOKENS}
    return Client(workspace, ScriptedJudge(), GoalGraph(model=model))


def unless_it_fails(real, ask):
    """The reply, or None for a failure that meets the contract: the model's, and nothing stored."""
    before = real.files()
    if "error" not in (reply := ask()):
        return reply
    assert reply["error"]["code"] == "model_error"
    assert THE_MODELS_FAULT.search(reply["error"]["message"]), reply
    assert real.files() == before
    return None


def letters(text):
    return "".join(filter(str.isalnum, fold(text.replace("™", ""))))


def assert_judged(event):
    use = event["token_use"]
    assert event["judge"].startswith("chat:")
    assert 0 < use["input_tokens"] <= 4000 * use["calls"]
    assert use["output_tokens"] > 0


def test_the_server_gives_answers_that_we_can_use(real):
    """These must succeed: every answer that their schemas allow is valid, and short."""
    report = json.loads(cli("doctor", "--json").stdout)
    assert report["ok"], report["checks"]

    real.start(criteria=CRITERIA)
    url = PAGE["url"]
    wrap_up = real.ask("create_wrap_up", findings=[{"text": TEXT, "source_url": url}])
    assert "error" not in wrap_up
    assert all(learning.endswith(f"(source: {url})") for learning in wrap_up["key_learnings"])
    assert wrap_up["recommendation"] is None
    assert_judged(real.events()[-1])


def test_a_goal_meets_the_contract(real):
    if started := unless_it_fails(real, real.start):
        assert checklist_faults(started["criteria"]) == []
        assert_judged(real.events()[-1])
    else:
        started = real.start(GOAL, criteria=CRITERIA)
    assert started["goal_slug"] == SLUG

    if judged := unless_it_fails(real, lambda: real.read(page=PAGE)):
        scores = judged["criteria_relevance"]
        assert [score["criterion"] for score in scores] == started["criteria"]
        assert all(0 <= score["relevance"] <= 1 for score in scores)
        for finding in judged["findings"]:
            assert finding["quote"] == TEXT[finding["start"] : finding["end"]]
            assert set(numbers(finding["text"])) <= set(numbers(finding["quote"]))
        for name in (candidate["name"] for candidate in judged["candidates"]):
            forms = map(letters, (name, *short_forms(name)))
            assert any(form and form in letters(PAGE["title"] + TEXT) for form in forms)
        assert_judged(real.events()[-1])
        assert real.read(page=PAGE)["skipped"]

    if wrap_up := unless_it_fails(real, lambda: real.ask("create_wrap_up")):
        assert wrap_up["pages_evaluated"] == (1 if judged else 0)
        assert all(PAGE["url"] in learning for learning in wrap_up["key_learnings"])
        assert real.json()["status"] == "finished"
