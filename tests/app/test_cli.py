"""The commands for people, as real processes."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from support import CRITERIA, ROOT, SLUG, cli, json_lines, opinion, page, pointed

PAGES = ROOT / "examples" / "e-bike"


def test_the_demo_ends_in_a_cited_recommendation(models, tmp_path):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    environment = os.environ | {"PATH": path, "TMPDIR": str(tmp_path)}
    demo = subprocess.run(["sh", ROOT / "examples/demo.sh"], env=environment, capture_output=True)
    assert demo.returncode == 0, demo.stderr
    assert b"Choose Norrsken Fold" in demo.stdout
    assert b"2-range-test.md" in demo.stdout


def test_read_gives_a_line_for_each_file_and_goes_on_after_a_bad_one(started, models):
    file = PAGES / "2-range-test.md"
    result = cli("read", file, "missing.md", PAGES / "5-sourdough.md", file, "--json")
    judged, missing, unrelated, again = json_lines(result)
    assert result.returncode == 1
    assert judged["relevance"] == "high"
    text = file.read_text(encoding="utf-8")
    assert judged["findings"]
    assert all(text[f["start"] : f["end"]] == f["quote"] for f in judged["findings"])
    assert missing["error"]["code"] == "source_error"
    assert (unrelated["relevance"], again["reason"]) == ("low", "duplicate")


def test_offline_with_no_model_says_what_to_do(started, tmp_path):
    offline = {"HF_HUB_OFFLINE": "1", "HF_HUB_CACHE": str(tmp_path), "GOALGRAPH_MODEL_DIR": ""}
    (reply,) = json_lines(cli("read", PAGES / "1-round-up.md", "--json", env=os.environ | offline))
    assert reply["error"]["code"] == "model_error"
    assert "GOALGRAPH_MODEL_DIR" in reply["error"]["message"]


def test_criteria_are_edited_by_number_or_text(started):
    arguments = ["--remove", "1", "--replace", "Price", "Cost", "--add", "Colour", "--json"]
    (reply,) = json_lines(cli("criteria", *arguments))
    expected = [*CRITERIA[1:4], "Cost", "Brakes", "Colour"]
    assert [criterion["text"] for criterion in reply["criteria"]] == expected


def test_goals_and_resume(started):
    started.start("plan a trip")
    assert json_lines(cli("resume", SLUG, "--json")) == json_lines(cli("status", "--json"))
    rows = json_lines(cli("goals", "--json"))
    assert {row["goal_slug"]: row["active"] for row in rows} == {SLUG: True, "plan-a-trip": False}


def test_status_draws_bars(started):
    started.read(said=opinion([0.9]))
    assert re.search("✓ Range on hills +█{9}░ 0.90 1 source", cli("status").stdout.decode())


def test_page_text_stays_text_in_the_terminal(client):
    text = "[bold]marked[/oops] :smile: \x1b[2J\x1b]0;title\x07"
    client.start(text, criteria=[text, *CRITERIA])
    said = opinion(findings=[pointed("fact", 0, len(text))])
    client.read(said=said, page=page(text=text) | {"title": text})
    for command in (["status"], ["goals"], ["search", "marked"]):
        shown = cli(*command).stdout
        assert b"[bold]marked[/oops] :smile:" in shown
        assert b"\x1b" not in shown


@pytest.mark.parametrize(
    ("arguments", "code"),
    [
        (["status"], "goal_not_found"),
        (["status", "-g", ".."], "invalid_input"),
        (["start"], "invalid_input"),
    ],
)
def test_a_failure_is_one_json_line_or_a_message_on_standard_error(arguments, code):
    for_program, for_person = cli(*arguments, "--json"), cli(*arguments)
    assert [reply["error"]["code"] for reply in json_lines(for_program)] == [code]
    assert (for_program.returncode, for_program.stderr) == (1, b"")
    assert for_person.returncode
    assert for_person.stdout == b""
    assert b"Error" in for_person.stderr
    assert b"Traceback" not in for_person.stderr


@pytest.mark.parametrize("command", ["--help", "status"])
def test_looking_loads_neither_langgraph_nor_a_model(started, command):
    result = cli(command, env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"})
    imported = set(re.findall(r"\| +(\w+)$", result.stderr.decode(), re.MULTILINE))
    assert result.returncode == 0
    assert "typer" in imported
    assert not imported & {"langgraph", "langchain_core", "numpy", "onnxruntime", "sqlite_utils"}
    assert b"goalgraph.domain.goals.wrap_up" not in result.stderr


def test_wrap_up_checks_its_exports_before_it_finishes_the_goal(started, tmp_path):
    assert cli("wrap-up", "--export", tmp_path / "a.pdf").returncode == 1
    assert started.json()["status"] == "active"
    exports = ["--export", tmp_path / "a.md", "--export", tmp_path / "a.html"]
    assert cli("wrap-up", *exports).returncode == 0
    assert (tmp_path / "a.md").read_text("utf-8").startswith("# choose an e-bike")
    assert "<h1>choose an e-bike</h1>" in (tmp_path / "a.html").read_text("utf-8")
