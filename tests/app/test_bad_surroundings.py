"""The command line with closed streams, a full disk, an odd locale or a bad proxy."""

import errno
import json
import os
import socket
import subprocess
import sys
from pathlib import Path

import pytest
from typer.testing import CliRunner

from goalgraph.cli.entry import app
from goalgraph.domain.errors import GoalGraphError
from goalgraph.domain.goals.page import Page
from goalgraph.domain.settings import ChatSettings
from goalgraph.judges.chat import ChatClient, try_out
from goalgraph.sources.fetching import Fetcher
from goalgraph.sources.wiki import growi_api
from goalgraph.sources.wiki.growi import GrowiWiki
from support import page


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


def test_a_change_that_is_stored_nowhere_is_no_success(started, workspace, monkeypatch):
    def full(*_, **__):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    shown = CliRunner().invoke(app, ["criteria", "--add", "Colour"])
    assert (shown.exit_code, shown.stdout) == (1, "")
    assert shown.stderr.startswith("Not saved")
    assert "No space left" in shown.stderr
    replied = CliRunner().invoke(app, ["criteria", "--add", "Colour", "--json"])
    assert (replied.exit_code, json.loads(replied.stdout)["changes"]["added"]) == (1, 1)


def test_a_huge_title_is_cut_and_a_huge_address_refused(started):
    huge = "a" * 1_000_000
    started.read(page=page(1) | {"title": huge})
    assert len(started.events()[-1]["title"]) == 1_000
    refusal = started.read(page=page(2) | {"url": huge})["error"]["message"]
    assert "page.url" in refusal
    assert "32000" in refusal
    assert (
        Page(url=huge, title=huge, extracted_text="As an earlier version stored it.").title == huge
    )
