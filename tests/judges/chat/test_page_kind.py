import json

import pytest

from chat_server import says, stalls
from goalgraph.domain.errors import ModelError
from goalgraph.domain.page_kind import RoutePage
from goalgraph.domain.settings import ChatSettings
from goalgraph.judges.chat import ChatClient, ChatJudge
from goalgraph.judges.chat.tokens import count_tokens
from goalgraph.prompts import load_reference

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
    judge = ChatJudge(ChatClient(ChatSettings.from_environment()))
    given = RoutePage(**{"url": URL, "page_probe": {}} | request)
    return judge.route_page(given, load_reference("pw_page_kind_route")).model_dump()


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
    with pytest.raises(ModelError, match="no valid answer"):
        route()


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
    with pytest.raises(ModelError, match="no reply in 1 s"):
        route(timeout_sec=1)
