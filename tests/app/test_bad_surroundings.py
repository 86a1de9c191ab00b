"""The command line with closed streams, a full disk, an odd locale or a bad proxy."""

import os
import socket
import subprocess
import sys
from pathlib import Path

import pytest

from goalgraph.domain.errors import GoalGraphError
from goalgraph.domain.settings import ChatSettings
from goalgraph.judges.chat import ChatClient, try_out
from goalgraph.sources.fetching import Fetcher
from goalgraph.sources.wiki import growi_api
from goalgraph.sources.wiki.growi import GrowiWiki


def shell(line):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    done = subprocess.run(
        line, shell=True, env=os.environ | {"PATH": path}, capture_output=True, encoding="utf-8"
    )
    said = done.stderr + done.stdout
    assert "Traceback" not in said
    assert "Exception ignored" not in said
    return done.returncode, " ".join(said.split())


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("goalgraph status >/dev/full", "No space left"),
        ("goalgraph status --json >/dev/full", "No space left"),
        ("goalgraph status -g absent --json >/dev/full", "No space left"),
        ("goalgraph status --json >&-", "standard output is closed"),
        ("goalgraph run <&-", "Standard input is closed"),
        ("GOALGRAPH_WORKSPACE='~nobodyhere/x' goalgraph status", "GOALGRAPH_WORKSPACE"),
    ],
)
def test_the_cause_is_named(started, line, cause):
    code, said = shell(line)
    assert code == 1
    assert cause in said


def test_accents_in_the_ascii_locale(client):
    client.start(goal_text="A flat in Zürich")
    locale = "LC_ALL=C PYTHONCOERCECLOCALE=0 PYTHONUTF8=0"
    code, said = shell(f"{locale} goalgraph status -g a-flat-in-zürich")
    assert code == 0
    assert "A flat in Zürich" in said


@pytest.mark.parametrize(("scheme", "cause"), [("socks5", "cannot be"), ("socks4", "ALL_PROXY")])
def test_a_proxy_that_is_down_or_unknown(monkeypatch, scheme, cause):

    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    monkeypatch.setattr(growi_api, "_client", growi_api._client.__wrapped__)
    monkeypatch.setattr("goalgraph.judges.chat.client.sleep", lambda seconds: None)
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        place = f"127.0.0.1:{unheard.getsockname()[1]}"
        monkeypatch.setenv("ALL_PROXY", f"{scheme}://{place}")
        for reach in (
            lambda: Fetcher().fetch(f"http://{place}"),
            lambda: GrowiWiki(growi_api.GrowiApi(f"http://{place}", None)).children("/"),
            lambda: try_out(ChatClient(ChatSettings("a-model", f"http://{place}"))),
        ):
            with pytest.raises(GoalGraphError, match=cause):
                reach()
