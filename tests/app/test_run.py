"""`goalgraph run`, as programs use it."""

import json
import os
import subprocess
import sys

import pytest

from support import CRITERIA, cli, json_lines

START = json.dumps(
    {"operation": "generate_criteria", "input": {"goal_text": "学做菜", "criteria": CRITERIA}},
    ensure_ascii=False,
)
RESUME = '{"operation": "resume_goal"}'


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be"])
def test_a_request_file_as_windows_saves_it(tmp_path, encoding):
    file = tmp_path / "request.json"
    file.write_text(START.replace(", ", ",\n"), encoding=encoding, newline="\r\n")
    result = cli("run", file, env=os.environ | {"PYTHONIOENCODING": "ascii"})
    assert (result.returncode, result.stderr) == (0, b"")
    assert json_lines(result) == [{"criteria": CRITERIA, "goal_slug": "学做菜"}]


@pytest.mark.parametrize("request_", [b"", b"{", b'"\xe9"', b"[" * 100_000], ids=len)
def test_what_is_not_json_is_invalid_input(request_):
    result = cli("run", stdin=request_)
    assert [reply["error"]["code"] for reply in json_lines(result)] == ["invalid_input"]
    assert (result.returncode, result.stderr) == (1, b"")


def test_a_missing_file():
    assert json_lines(cli("run", "missing.json"))[0]["error"]["code"] == "source_error"


def test_jsonl_answers_each_line_before_the_next_is_sent():
    command = [sys.executable, "-m", "goalgraph", "run", "--jsonl"]
    buffered = {name: value for name, value in os.environ.items() if name != "PYTHONUNBUFFERED"}
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=buffered
    ) as run:

        def answer(line):
            run.stdin.write(line + b"\r\n")
            run.stdin.flush()
            return json.loads(run.stdout.readline())

        assert answer(START.encode())["goal_slug"] == "学做菜"
        assert answer(b"\xff not json")["error"]["code"] == "invalid_input"
        assert answer(b"\n" + RESUME.encode())["goal_text"] == "学做菜"
        run.stdin.close()
        assert run.stdout.read() == b""
    assert run.returncode == 1
