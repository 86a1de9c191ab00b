"""Every operation is cut off at every write, and the next operation has to complete it."""

import json
import os
import re
import shutil
from itertools import count
from pathlib import Path

import pytest

from goalgraph.storage.saver import WorkspaceSaver
from support import CRITERIA, GOAL, SLUG, opinion, page

OTHER = "plan a trip"
EDIT = {"goal_slug": SLUG, "remove": ["Price"], "add": ["Price"]}
REQUESTS = {
    "start": ("generate_criteria", {"goal_text": "learn to sail"}),
    "start from a page": (
        "evaluate_page",
        {"goal_slug": "sail", "goal_text": "sail", "criteria": CRITERIA, "page": page(2)},
    ),
    "page": ("evaluate_page", {"page": page(2)}),
    "edit": ("update_criteria", EDIT),
    "resume": ("resume_goal", {"goal_slug": "plan-a-trip"}),
    "tick": ("correct", {"criterion": "Brakes", "covered": True}),
    "remove": ("remove_page", {"url": page(1)["url"]}),
    "undo": ("undo", {}),
    "reword": ("update_goal", {"goal_text": "choose a bike"}),
    "wrap-up": ("create_wrap_up", {}),
}


CHANCE = rb'\d{4}-\d\d-\d\d([T ][\d:]+)?|"[0-9a-f]{8,12}"'


class CutOff(BaseException):
    pass


@pytest.fixture(autouse=True)
def quick_disk(monkeypatch):
    monkeypatch.setattr(os, "fsync", lambda descriptor: None)


@pytest.fixture
def goals(client):
    client.start(OTHER)
    client.start()
    client.read(1, opinion([0.9] * 6))
    return client


def contents(client):
    """The files without their times and ids, and with events by their number."""

    def name(path, data):
        is_event = path.parent.name == "events"
        return path.with_name(str(json.loads(data).get("seq"))) if is_event else path

    files = [(name(path, data), data) for path, data in client.files().items()]
    return sorted((path, re.sub(CHANCE, b"", data)) for path, data in files)


def cuts(client, monkeypatch, action, points):
    """Runs `action` from the same start repeatedly, letting one more call through each time."""
    start = {path: path.read_bytes() for path in client.root.rglob("*") if path.is_file()}
    for allowed in count():
        shutil.rmtree(client.root)
        for path, data in start.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(data)
        calls = count()

        def guarded(call, calls=calls, allowed=allowed):
            def run(*arguments, **options):
                if next(calls) >= allowed:
                    raise CutOff
                return call(*arguments, **options)

            return run

        with monkeypatch.context() as patch:
            for owner, name in points:
                patch.setattr(owner, name, guarded(getattr(owner, name)))
            try:
                action()
            except CutOff:
                pass
            else:
                assert allowed > 1
                return
        yield


# A killed process removes no draft either.
FILE_WRITES = [(Path, "replace"), (Path, "unlink")]


@pytest.mark.parametrize("name", REQUESTS)
def test_any_next_request_leaves_the_change_whole_or_absent(goals, monkeypatch, name):
    operation, fields = REQUESTS[name]

    def without_pages(files):
        return [entry for entry in files if entry[0].parent.name != "pages"]

    before, seen = without_pages(contents(goals)), []
    for _ in cuts(goals, monkeypatch, lambda: goals.ask(operation, **fields), FILE_WRITES):
        assert goals.ask("resume_goal", goal_slug="none")["error"]["code"] == "goal_not_found"
        assert not list(goals.root.rglob("*.tmp"))
        seen.append(without_pages(contents(goals)))
    after = without_pages(contents(goals))
    between = [files for files in seen if files not in (before, after)]
    if name == "start from a page":  # two changes: the goal may be there without its page
        assert all(files == between[0] for files in between)
    else:
        assert between == []
    assert after in seen


@pytest.mark.parametrize("name", ["page", "edit", "undo"])
def test_a_thread_is_finished_once_from_any_checkpoint(goals, monkeypatch, name):
    operation, fields = REQUESTS[name]
    points = [(WorkspaceSaver, "put"), (WorkspaceSaver, "put_writes")]
    seen = []
    for _ in cuts(goals, monkeypatch, lambda: goals.ask(operation, "t", **fields), points):
        reply = goals.graph.invoke(None, thread_id="t")
        if "error" in reply:
            assert "no request to finish" in reply["error"]["message"]
            goals.ask(operation, "t", **fields)
        seen.append(contents(goals))
    assert seen == [contents(goals)] * len(seen)


def test_a_deletion_that_is_resumed_says_that_it_succeeded(goals, monkeypatch):
    def delete():
        return goals.ask("delete_goal", "t", goal_slug="plan-a-trip")

    points = [(WorkspaceSaver, "put"), (WorkspaceSaver, "put_writes")]
    for _ in cuts(goals, monkeypatch, delete, points):
        reply = goals.graph.invoke(None, thread_id="t")
        reply = delete() if "no request to finish" in str(reply) else reply
        assert reply["deleted"]


@pytest.mark.parametrize("name", ["edit", "wrap-up"])
def test_a_change_to_another_clients_goal_is_completed(goals, monkeypatch, name):
    theirs = {k: v for k, v in goals.json().items() if k not in ("last_seq", "event_count")}
    goals.path("session.json").write_text(json.dumps(theirs))
    shutil.rmtree(goals.path("events"))
    operation, fields = REQUESTS[name]
    for _ in cuts(goals, monkeypatch, lambda: goals.ask(operation, **fields), [(Path, "replace")]):
        goals.start(OTHER)
        session = goals.json()
        is_changed = session["status"] == "finished" or session["criteria"][-1]["text"] == "Price"
        assert is_changed == any(goals.path("events").glob(f"*{operation.replace('_', '-')}.json"))


def test_a_goal_done_twice_in_a_day_gets_two_history_lines(client, monkeypatch):
    client.start()
    client.ask("create_wrap_up")
    client.start()
    for _ in cuts(client, monkeypatch, lambda: client.ask("create_wrap_up"), [(Path, "replace")]):
        client.ask("create_wrap_up")
        first, second = client.text("history.md").splitlines()
        assert GOAL in first == second


def test_a_cut_off_write_is_found_without_our_private_files(goals, monkeypatch):
    for _ in cuts(goals, monkeypatch, lambda: goals.read(2), [(Path, "replace")]):
        shutil.rmtree(goals.root / ".goalgraph")
        goals.read(2)
        assert [event["seq"] for event in goals.events()] == [1, 2, 3]
        assert len(goals.json()["pages"]) == 2


def test_forgetting_is_finished_by_the_next_request(goals, monkeypatch):
    goals.ask("create_wrap_up")
    fields = {"url": page(1)["url"], "forget": True}
    for _ in cuts(goals, monkeypatch, lambda: goals.ask("remove_page", **fields), FILE_WRITES):
        goals.ask("resume_goal", goal_slug="none")
        is_stored = any(b"battery lasted" in data for data in goals.files().values())
        assert is_stored == bool(goals.json()["pages"])
