"""`goalgraph serve` as a process."""

import re
import signal
import socket
import subprocess
import sys
import time

import httpx

from support import cli


def test_it_opens_a_browser_without_showing_the_token_and_stops_at_ctrl_c(
    workspace, tmp_path, monkeypatch, models
):
    browser, opened = tmp_path / "browser", tmp_path / "opened"
    browser.write_text(f'#!/bin/sh\necho "$1" > "{opened}.part" && mv "{opened}.part" "{opened}"\n')
    browser.chmod(0o755)
    monkeypatch.setenv("BROWSER", str(browser))
    command = [sys.executable, "-m", "goalgraph", "serve", "--port", "0"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    with subprocess.Popen(command, **pipes) as server:
        try:
            url = re.search(r"http://127\.0\.0\.1:\d+", server.stdout.readline())[0]
            token = (workspace / ".goalgraph" / "token").read_text().strip()
            while not opened.exists():
                assert server.poll() is None
                time.sleep(0.05)
            page, _, code = opened.read_text().strip().partition("#code=")
            assert (page, token in code) == (f"{url}/", False)
            with httpx.Client(base_url=url, trust_env=False, timeout=120) as http:
                assert http.post("/sign-in", json={"code": code}).json() == {"token": token}
                headers = {"Authorization": f"Bearer {token}"}
                with http.stream("GET", "/api/changes", headers=headers) as changes:
                    assert changes.status_code == 200
                    server.send_signal(signal.SIGINT)
                    said, _ = server.communicate(timeout=120)
        finally:
            server.kill()
    assert server.returncode == 0
    assert token not in said
    assert "Traceback" not in said


def test_a_port_in_use_is_named():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        result = cli("serve", "--no-open", "--port", port)
    assert result.returncode == 1
    assert f"port {port}" in result.stderr.decode()
    assert "--port" in result.stderr.decode()
