"""`goalgraph serve` as a process."""

import re
import signal
import socket
import subprocess
import sys
import time
from contextlib import contextmanager

import httpx

from support import cli


@contextmanager
def serving(*options):
    command = [sys.executable, "-m", "goalgraph", "serve", "--port", "0", *options]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    with subprocess.Popen(command, **pipes) as server:
        try:
            yield server, re.search(r"http://127\.0\.0\.1:\d+", server.stdout.readline())[0]
        finally:
            server.kill()


def test_it_opens_a_browser_without_showing_the_token_and_stops_at_ctrl_c(
    workspace, tmp_path, monkeypatch, models
):
    browser, opened = tmp_path / "browser", tmp_path / "opened"
    browser.write_text(f'#!/bin/sh\necho "$1" > "{opened}.part" && mv "{opened}.part" "{opened}"\n')
    browser.chmod(0o755)
    monkeypatch.setenv("BROWSER", str(browser))
    with serving() as (server, url):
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
    assert server.returncode == 0
    assert token not in said
    assert "Traceback" not in said


def test_it_says_what_it_waits_for_and_a_second_ctrl_c_stops_it(chat_server):
    with (
        serving("--no-open") as (server, url),
        socket.create_connection(("127.0.0.1", httpx.URL(url).port), timeout=120) as client,
    ):
        client.sendall(
            b"POST /sign-in HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n"
            b"Expect: 100-continue\r\n\r\n"
        )
        assert b"100 Continue" in client.recv(99)
        server.send_signal(signal.SIGINT)
        assert any("Ctrl-C again" in line for line in server.stdout)
        server.send_signal(signal.SIGINT)
        assert server.communicate(timeout=120)[0] == ""
    assert server.returncode == -signal.SIGINT


def test_a_port_in_use_is_named():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        result = cli("serve", "--no-open", "--port", port)
    assert result.returncode == 1
    assert f"port {port}" in result.stderr.decode()
    assert "--port" in result.stderr.decode()
