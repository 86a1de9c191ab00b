"""Choosing the judge, from the command line and over HTTP."""

import json
import socket
import stat

import pytest
from typer.testing import CliRunner

from chat_server import KEY, MODEL, ChatServer, fails, says
from goalgraph.cli import model as command
from goalgraph.cli.entry import app
from goalgraph.domain.errors import InvalidInputError, ModelError
from goalgraph.domain.settings import ChatEnvironment, ChatSettings, Settings
from goalgraph.nodes.services import Services
from web_support import running_server


@pytest.fixture
def server():
    with ChatServer() as server:
        server.play(says({"ready": True}))
        yield server


def model(*arguments, typed=None):
    return (
        CliRunner().invoke(app, ["model", *arguments], input=typed, catch_exceptions=False).output
    )


def in_force():
    chat = ChatSettings.from_environment()
    return chat.model, chat.base_url, chat.api_key


def test_a_choice_is_tested_and_kept_for_the_owner_alone(server, workspace):
    services = Services(Settings.from_environment())
    said = model(server.url, "--key", typed=f"{KEY}\n")
    assert f"{MODEL} answered" in said
    assert KEY not in said + model() + model("--json")
    assert server.requests[-1].headers["authorization"] == f"Bearer {KEY}"
    assert stat.S_IMODE(ChatEnvironment.read().choice_file.stat().st_mode) == 0o600
    assert not workspace.exists()
    assert services.judge.name == f"chat:{MODEL}"

    model("local")
    assert services.judge.name == "local"
    model(server.url, "other", "--no-test", "--max-input-tokens", "9000")
    assert in_force() == ("other", server.url, KEY)
    assert ChatSettings.from_environment().max_input_tokens == 9_000
    model("local", "--forget-keys")
    assert KEY not in ChatEnvironment.read().choice_file.read_text()


def test_a_person_picks_from_menus(server, monkeypatch):
    monkeypatch.setattr(command, "_can_ask", lambda output: True)
    server.models = ["b", "a"]
    assert "LM Studio" in model(typed=f"{server.url}\n2\n")
    model(typed="\n")
    assert in_force() == ("b", server.url, None)


def test_what_fails_is_not_remembered(server):
    server.models = ["a", "b"]
    assert json.loads(model(server.url, "--list", "--json")) == {"models": ["a", "b"]}
    server.play(fails(401))
    for arguments, error, cause in (
        ([server.url], InvalidInputError, "It has: a, b"),
        ([server.url, "a"], ModelError, "--key"),
        (["olama", "a"], InvalidInputError, "should be local, ollama"),
        (["local", "--max-input-tokens", "5"], InvalidInputError, "2500"),
    ):
        with pytest.raises(error, match=cause):
            model(*arguments)
    assert in_force() == (None, None, None)


def test_the_environment_wins_and_no_key_changes_its_address(server, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "for-openai")
    model(server.url)
    assert "for-openai" not in str([request.headers for request in server.requests])
    model(server.url, "--key", typed=KEY)
    assert in_force() == (MODEL, server.url, KEY)
    monkeypatch.setenv("GOALGRAPH_MODEL", "theirs")
    assert in_force() == ("theirs", None, "for-openai")
    monkeypatch.delenv("OPENAI_API_KEY")
    assert in_force() == ("theirs", server.url, KEY)
    monkeypatch.setenv("OPENAI_BASE_URL", f"{server.url}/other")
    assert in_force() == ("theirs", f"{server.url}/other", None)
    assert json.loads(model("--json"))["overridden_by"] == ["GOALGRAPH_MODEL", "OPENAI_BASE_URL"]


def test_a_damaged_choice_stops_only_what_needs_a_judge(server):
    model(server.url, "--key", typed=KEY)
    file = ChatEnvironment.read().choice_file
    file.write_text(file.read_text()[:-4])
    services = Services(Settings.from_environment())
    with pytest.raises(InvalidInputError, match=r"model\.json cannot be read") as error:
        _ = services.judge
    assert KEY not in str(error.value)


def test_the_routes_never_give_a_key_back_or_send_it_elsewhere(server, judge):
    with running_server() as served, ChatServer() as other:
        address = server.url.replace("//", "//me:hunter2@")
        candidate = {"server": address, "model": MODEL, "api_key": KEY}
        replies = [served.http.post(f"/api/model{to}", json=candidate) for to in ("/list", "/test")]
        assert served.http.get("/api/model").json()["judge"] == "local"
        replies += [served.http.post("/api/model", json=candidate), served.http.get("/api/model")]
        assert replies[0].json() == {"models": [MODEL]}
        assert "json_schema" in replies[1].json()["message"]
        assert (replies[3].json()["url"], replies[3].json()["has_key"]) == (server.url, True)

        replies.append(served.http.post("/api/model", json=candidate | {"model": 3}))
        replies.append(served.http.post("/api/model", json={"server": "ollama"}))
        assert [reply.status_code for reply in replies[-2:]] == [400, 400]
        assert not [reply for reply in replies if KEY in reply.text or "hunter2" in reply.text]
        served.http.post("/api/model/list", json={"server": other.url})
        assert KEY not in str(other.requests[0].headers)
        assert served.http.get("/api/model", headers={"Authorization": ""}).status_code == 401


def test_a_server_that_is_not_running_is_said_to_be():
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        with pytest.raises(ModelError, match="that it is running"):
            model(f"http://127.0.0.1:{unheard.getsockname()[1]}/v1")
