import json

import pytest
from typer.testing import CliRunner

from chat_server import KEY, MODEL, fails, says
from goalgraph.cli.entry import app


def doctor(*arguments):
    return CliRunner().invoke(app, ["doctor", *arguments], env={"COLUMNS": "300"})


def checks(result):
    return {check["name"]: check for check in json.loads(result.stdout)["checks"]}


def test_it_shows_the_settings_and_what_the_server_accepts(chat_server, workspace, monkeypatch):
    monkeypatch.setenv("OPENAI_BASE_URL", chat_server.url.replace("//", "//me:hunter2@"))
    chat_server.refuses("json_schema")
    chat_server.play(says({"ready": True}))
    result = doctor()
    assert result.exit_code == 0
    for shown in (MODEL, chat_server.url, str(workspace), "4000", "but not json_schema"):
        assert shown in result.stdout
    assert KEY not in result.output
    assert "hunter2" not in result.output
    assert len(chat_server.requests[-1].prompt) < 200
    assert not workspace.exists()


def test_one_failure_hides_no_other(chat_server, workspace, monkeypatch):
    damaged = workspace / "goal-mode" / "a-goal" / "session.json"
    damaged.parent.mkdir(parents=True)
    damaged.write_text("{")
    monkeypatch.setenv("GOALGRAPH_PROMPT_DIR", str(workspace / "typo"))
    chat_server.play(fails(401))
    result = doctor("--json")
    found = checks(result)
    assert (result.exit_code, [check["ok"] for check in found.values()]) == (1, [False] * 3)
    assert str(damaged) in found["workspace"]["message"]
    assert "OPENAI_API_KEY" in found["judge"]["message"]


@pytest.mark.usefixtures("judge")
def test_a_workspace_that_cannot_be_written(workspace):
    workspace.write_text("a file, not a folder")
    assert "Cannot write" in checks(doctor("--json"))["workspace"]["message"]


@pytest.mark.usefixtures("judge")
def test_it_points_out_a_prompt_that_nothing_reads(tmp_path, monkeypatch):
    for name in ("evaluate_page.md", "evaluate-page.md"):
        (tmp_path / name).write_text("Be harsh.")
    monkeypatch.setenv("GOALGRAPH_PROMPT_DIR", str(tmp_path))
    assert checks(doctor("--json"))["prompts"]["message"] == (
        "Yours replace evaluate_page.md. No operation reads evaluate-page.md."
    )


@pytest.mark.usefixtures("models")
def test_without_a_model_it_tries_the_local_judge(chat_server, monkeypatch):
    monkeypatch.delenv("GOALGRAPH_MODEL")
    assert "local judge works" in checks(doctor("--json"))["judge"]["message"]
    assert chat_server.requests == []
