"""workspace-0.1 was written by version 0.1, SQLite files and all. Never edit or regenerate it."""

import shutil
from pathlib import Path

import pytest

from goalgraph.storage.index import search
from goalgraph.storage.repair import repair
from goalgraph.storage.workspace import Workspace

OPEN, FINISHED = "choose-an-e-bike-for-a-hilly-commute", "choose-a-folding-e-bike"


@pytest.fixture
def old(client):
    shutil.copytree(Path(__file__).parent / "workspace-0.1", client.root)
    return client


def test_its_goals_go_on(old):
    assert old.ask("create_wrap_up", goal_slug=FINISHED) == old.json("wrap-up.json", FINISHED)
    assert old.read(page={"url": "https://example.org/2-range-test", "extracted_text": "x"})[
        "skipped"
    ]
    assert "warnings" not in old.read()
    assert old.ask("create_wrap_up")["pages_evaluated"] == 3
    assert len(old.text("history.md").splitlines()) == 2


def test_its_thread_and_its_index_are_still_used(old):
    old.start("plan a trip")
    assert old.ask("resume_goal", "commute")["goal_slug"] == OPEN
    workspace = Workspace(old.root)
    shutil.rmtree(old.path("pages", OPEN))
    (hit,) = search(workspace, [workspace.session(OPEN)], "sourdough starter", 10)
    assert hit.url == "https://example.org/5-sourdough"


@pytest.mark.parametrize("slug", [OPEN, FINISHED])
def test_its_events_rebuild_its_sessions(old, slug):
    session = old.json(slug=slug)
    old.path("session.json", slug).write_text("")
    assert repair(Workspace(old.root), slug).warnings == []
    rebuilt = old.json(slug=slug)
    assert {key: rebuilt[key] for key in session} == session
