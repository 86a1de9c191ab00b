"""Which judge is asked, and what is recorded of it."""

import json
import threading

import pytest
from langchain_core.language_models import FakeListChatModel
from langchain_openai import ChatOpenAI
from langgraph.types import Command

from chat_server import KEY, MODEL, fails, judged, says
from goalgraph import GoalGraph
from goalgraph.domain.errors import ModelError
from goalgraph.domain.settings import Settings
from goalgraph.graph import graph
from goalgraph.nodes.goals.evaluate_page import RecordPage
from goalgraph.nodes.services import Services
from support import CRITERIA, GOAL, Client, cli, json_lines, page


def reading(number=1):
    given = {"goal_text": GOAL, "criteria": CRITERIA, "page": page(number)}
    return {"operation": "evaluate_page", "input": given}


def test_a_key_alone_switches_nothing(chat_server, monkeypatch):
    monkeypatch.delenv("GOALGRAPH_MODEL")
    assert Services(Settings.from_environment()).judge.name == "local"


def test_a_local_server_needs_no_key(chat_server, monkeypatch):
    monkeypatch.delenv("OPENAI_API_KEY")
    chat_server.play(says(judged()))
    assert GoalGraph().invoke(reading())["relevance"] == "high"


def test_with_no_key_and_no_server_there_is_no_judge(monkeypatch):
    monkeypatch.setenv("GOALGRAPH_MODEL", MODEL)
    with pytest.raises(ModelError, match="OPENAI_API_KEY is not"):
        _ = Services(Settings.from_environment()).judge


def test_events_name_the_judge_and_status_adds_up_its_tokens(chat, chat_server):
    chat_server.play(says(judged()))
    for number in (1, 2):
        chat.graph.invoke(reading(number))
    use = {"calls": 1, "input_tokens": 100, "output_tokens": 20}
    assert [(e["judge"], e["token_use"]) for e in chat.events()[1:]] == [(f"chat:{MODEL}", use)] * 2
    totals = {f"chat:{MODEL}": {key: 2 * value for key, value in use.items()}}
    assert chat.json()["token_use"] == totals
    assert f"chat:{MODEL} · 2 calls · 200 tokens in, 40 out" in cli("status").stdout.decode()
    chat.path("session.json").unlink()
    assert chat.ask("resume_goal")["token_use"] == totals


def test_read_has_several_pages_judged_at_once(chat, chat_server, tmp_path):
    chat.start(criteria=CRITERIA)
    together = threading.Barrier(3, timeout=60)

    def once_all_are_asked(request):
        together.wait()
        return says(judged())

    chat_server.play(once_all_are_asked)
    files = [tmp_path / f"{number}.txt" for number in range(3)]
    for file in files:
        file.write_text(f"This is {file.name}, on range.")
    assert [line["relevance"] for line in json_lines(cli("read", "--json", *files))] == ["high"] * 3
    assert chat.json()["token_use"][f"chat:{MODEL}"]["calls"] == len(chat_server.requests) == 3


def test_the_exported_graph_remembers_what_a_server_refused(chat_server):
    chat_server.refuses("json_schema")
    chat_server.play(says(judged()))
    for number in (1, 2):
        graph.invoke(reading(number))
    assert [r.format for r in chat_server.requests] == ["json_schema", "json_object", "json_object"]


def test_a_thread_resumed_after_a_crash_does_not_pay_again(chat, chat_server, monkeypatch):
    chat_server.play(says(judged()))
    with monkeypatch.context() as patch:
        patch.setattr(RecordPage, "apply", lambda *_: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            chat.graph.invoke(reading(), thread_id="kept")
    assert GoalGraph().invoke(Command(resume=True), thread_id="kept")["relevance"] == "high"
    assert len(chat_server.requests) == chat.events()[-1]["token_use"]["calls"] == 1


def test_any_langchain_model_goes_before_the_settings(workspace, chat_server):
    model = FakeListChatModel(responses=["No.", f"Here: {json.dumps(judged())}"])
    client = Client(workspace, None, GoalGraph(model=model))
    assert client.graph.invoke(reading())["relevance"] == "high"
    assert (client.events()[-1]["judge"], chat_server.requests) == ("chat:FakeListChatModel", [])


def test_whatever_such_a_model_raises_is_a_model_error():
    class Broken(FakeListChatModel):
        def _call(self, *args, **kwargs):
            raise RuntimeError("the GPU is on fire")

    error = GoalGraph(model=Broken(responses=[])).invoke(reading())["error"]
    assert error["code"] == "model_error"
    assert "the GPU is on fire" in error["message"]


def test_a_callers_own_openai_model_keeps_its_options_and_its_key(chat_server):
    options = {"temperature": 0.4, "extra_body": {"top_k": 5}, "max_retries": 0}
    own = GoalGraph(
        model=ChatOpenAI(model="mine", base_url=chat_server.url, api_key=KEY, **options)
    )
    chat_server.refuses("temperature")
    chat_server.play(says(judged()), fails(404, f"No model for {KEY}"))
    assert own.invoke(reading())["relevance"] == "high"
    sent = [(r.format, r.body.get("temperature"), r.body["top_k"]) for r in chat_server.requests]
    assert sent == [("json_schema", 0.4, 5), ("json_schema", None, 5)]
    assert "No model for [hidden]" in own.invoke(reading(2))["error"]["message"]


def test_a_models_name_is_no_model():
    with pytest.raises(TypeError, match="GOALGRAPH_MODEL"):
        GoalGraph(model="a-name")
