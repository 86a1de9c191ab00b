"""No key or password reaches a reply, a log, a trace, a checkpoint or a file."""

import logging
import traceback
from base64 import b64encode

import pytest
from langchain_core.callbacks import BaseCallbackHandler

from chat_server import KEY, Response, fails, judged, says
from goalgraph import GoalGraph
from goalgraph.domain.errors import ModelError
from goalgraph.domain.settings import ChatSettings, Settings
from goalgraph.judges.chat import ChatClient
from goalgraph.nodes.services import Services
from support import CRITERIA, GOAL, page

PASSWORD = "hunter2-very-private"
TOKEN = "query-token-7788990011"
LOGIN = b64encode(f"me:{PASSWORD}".encode()).decode()
ECHO = f"You sent {KEY}, me:{PASSWORD}, Basic {LOGIN} and ?key={TOKEN}"


class Tracer(BaseCallbackHandler):
    def __init__(self):
        self.seen = []

    def on_chat_model_start(self, *args, **kwargs):
        self.seen.append(repr((args, kwargs)))

    def on_llm_error(self, error, **kwargs):
        self.seen += [*traceback.format_exception(error), repr(kwargs)]


@pytest.mark.parametrize(
    "reply",
    [
        fails(401, f"Incorrect API key provided: {KEY[:11]}***{KEY[-4:]}"),
        fails(400, ECHO),
        fails(500, ECHO),
        fails(404, f"No access for {KEY[:20]}..."),
        Response(200, {"error": {"message": ECHO}}),
        Response(200, ECHO),
        says(None, refusal=ECHO),
        says(judged(reasoning=ECHO)),
    ],
)
def test_what_a_server_echoes_is_hidden(chat_server, workspace, monkeypatch, caplog, waits, reply):
    url = chat_server.url.replace("//", f"//me:{PASSWORD}@")
    monkeypatch.setenv("OPENAI_BASE_URL", f"{url}?key={TOKEN}")
    caplog.set_level(logging.DEBUG)
    chat_server.play(reply)
    given = {"goal_text": GOAL, "criteria": CRITERIA, "page": page()}
    tracer = Tracer()

    answer = GoalGraph().invoke(
        {"operation": "evaluate_page", "input": given}, {"callbacks": [tracer]}, thread_id="kept"
    )

    request = chat_server.requests[0]
    assert request.path.endswith(f"/v1/chat/completions?key={TOKEN}")
    assert request.headers["authorization"] == f"Basic {LOGIN}"
    services = Services(Settings.from_environment())
    files = [path.read_bytes().decode("latin-1") for path in workspace.rglob("*") if path.is_file()]
    assert all([files, tracer.seen, caplog.text])
    everything = str([answer, caplog.text, tracer.seen, files, services, services.judge])
    assert [s for s in (KEY[:11], PASSWORD, LOGIN, TOKEN) if s in everything] == []


def test_the_key_is_sent_and_a_plain_word_for_one_spoils_no_answer(chat_server, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "none")
    chat_server.play(says(judged(reasoning="It has none.")))
    given = {"goal_text": GOAL, "criteria": CRITERIA, "page": page()}
    reply = GoalGraph().invoke({"operation": "evaluate_page", "input": given})
    assert reply["reasoning"] == "It has none."
    assert chat_server.requests[0].headers["authorization"] == "Bearer none"


@pytest.mark.parametrize(
    ("url", "key", "setting"),
    [
        ("localhost:8080/v1", KEY, "OPENAI_BASE_URL"),
        (f"http://me:{PASSWORD}/x@localhost/v1", KEY, "OPENAI_BASE_URL"),
        (f"http://me:12/{PASSWORD}@localhost/v1", KEY, "OPENAI_BASE_URL"),
        (f"http://me:{PASSWORD}@[::1/v1", KEY, "OPENAI_BASE_URL"),
        ("http://localhost/v1", f"{KEY}\nmore", "OPENAI_API_KEY"),
        ("http://localhost/v1", f"“{KEY}”", "OPENAI_API_KEY"),
    ],
)
def test_a_malformed_setting_is_named_and_not_quoted(url, key, setting):
    with pytest.raises(ModelError, match=setting) as caught:
        ChatClient(ChatSettings("a-model", url, key))
    shown = "".join(traceback.format_exception(caught.value))
    assert KEY not in shown
    assert PASSWORD not in shown
