import json

import pytest

from chat_server import says, stalls
from goalgraph import GoalGraph
from goalgraph.judges.chat.tokens import count_tokens

URL = "https://example.org/quiz"
PROBES = {"interaction_probe": True, "network_probe": False, "static_chunk_probe": False}
ANSWER = {
    "page_kind": "interactive_quiz",
    "confidence": 0.7,
    "supported_strategies": ["step_through_page"],
    "evidence": ["A Next button"],
    "next_probe_needed": PROBES,
}


def route(**request):
    given = {"url": URL, "page_probe": {}} | request
    return GoalGraph().invoke({"operation": "pw_page_kind_route", "input": given})


def test_the_model_gets_the_probe_the_hints_and_the_temperature(chat_server):
    chat_server.play(says(ANSWER))
    subject = {"url": URL, "page_probe": {"title": "Quiz"}, "operator_hints": "Try it"}
    assert route(**subject) == ANSWER
    (request,) = chat_server.requests
    assert json.loads(request.body["messages"][-1]["content"]) == subject
    assert request.body["temperature"] == 0.05


@pytest.mark.parametrize(("said", "taken"), [(7, 1.0), ("high", 0.0), (None, 0.0)])
def test_confidence_is_forced_into_range(chat_server, said, taken):
    chat_server.play(says(ANSWER | {"confidence": said}))
    assert route()["confidence"] == taken


@pytest.mark.parametrize(
    "answer",
    [
        ANSWER | {"page_kind": "article"},
        *({k: ANSWER[k] for k in ANSWER if k != x} for x in ANSWER),
    ],
)
def test_another_kind_or_a_missing_key_fails(chat_server, answer):
    chat_server.play(says(answer))
    assert "no valid answer" in route()["error"]["message"]


@pytest.mark.parametrize("budget", [4000, 1_000_000])
def test_a_large_probe_is_shortened_and_stays_json(chat_server, monkeypatch, budget):
    monkeypatch.setenv("GOALGRAPH_MAX_INPUT_TOKENS", str(budget))
    chat_server.play(says(ANSWER))
    route(page_probe={"text": "問題 </b>" * 20_000, "title": "Quiz"})
    (request,) = chat_server.requests
    sent = request.body["messages"][-1]["content"]
    assert (json.loads(sent)["url"], json.loads(sent)["page_probe"]["title"]) == (URL, "Quiz")
    assert len(sent.encode()) <= 100_000
    assert budget > count_tokens(request.prompt) > 2000


def test_the_requests_own_timeout_counts(chat_server):
    chat_server.play(stalls(5))
    assert "no reply in 1 s" in route(timeout_sec=1)["error"]["message"]
