"""`langgraph dev`, as Studio uses it, with the real judge."""

import os
import shutil
import socket
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import httpx
import pytest
from langgraph_sdk import get_sync_client

from support import ROOT, unavailable

PAGE = ROOT / "examples" / "e-bike" / "2-range-test.md"


@pytest.fixture
def server(tmp_path, models):
    program = shutil.which("langgraph", path=Path(sys.executable).parent)
    if not program:
        unavailable("The dev server is not installed: pip install '.[studio]'")
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    shutil.copy(ROOT / "langgraph.json", tmp_path)
    log = tmp_path / "server.log"
    offline = {"LANGGRAPH_CLI_NO_ANALYTICS": "1", "LANGGRAPH_NO_VERSION_CHECK": "true"}
    with log.open("w") as output:
        process = subprocess.Popen(
            [program, "dev", "--no-browser", "--no-reload", "--port", str(port)],
            cwd=tmp_path,
            env=os.environ | offline,
            stdout=output,
            stderr=output,
        )
    try:
        url = f"http://127.0.0.1:{port}"
        deadline = time.monotonic() + 120
        while not is_up(url):
            assert process.poll() is None, log.read_text()
            assert time.monotonic() < deadline, log.read_text()
            time.sleep(0.2)
        with get_sync_client(url=url) as client:
            yield client
    finally:
        process.kill()
        process.wait()


def is_up(url):
    with suppress(httpx.TransportError):
        return httpx.get(f"{url}/ok").is_success
    return False


def test_a_goal_runs_on_one_thread_with_a_reviewed_checklist(server, workspace):
    thread = server.threads.create()["thread_id"]

    def run(operation, context=None, **fields):
        request = {"operation": operation, "input": fields}
        return server.runs.wait(thread, "goalgraph", input=request, context=context)

    paused = run("generate_criteria", {"review_criteria": True}, goal_text="Choose an e-bike")
    proposed = paused["__interrupt__"][0]["value"]["criteria"]
    assert not (workspace / "goal-mode").exists()
    edited = ["Real-world range on hills", *proposed[-3:]]
    started = server.runs.wait(thread, "goalgraph", command={"resume": edited})
    assert started["response"] == {"criteria": edited, "goal_slug": "choose-an-e-bike"}

    assert run("fly")["response"]["error"]["code"] == "invalid_input"
    page = {
        "url": "https://example.org/range",
        "title": "",
        "extracted_text": PAGE.read_text("utf-8"),
    }
    assert run("evaluate_page", page=page)["response"]["findings"]
    assert run("update_criteria", add=["Colour"])["response"]["changes"]["added"] == 1
    assert run("resume_goal")["response"]["pages_evaluated"] == 1
    assert run("create_wrap_up")["response"]["key_learnings"]
