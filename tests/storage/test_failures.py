import errno
import json
import shutil
import sqlite3
from contextlib import closing

import pytest

from goalgraph.domain.errors import NOT_SAVED
from goalgraph.storage import files
from goalgraph.storage.index import search
from goalgraph.storage.workspace import Workspace
from support import CRITERIA, GOAL, SLUG, opinion


def block(path):
    """A folder in a file's place fails every write, even for root."""
    path.unlink(missing_ok=True)
    path.mkdir(parents=True)


@pytest.mark.parametrize("name", ["active-session.md", "criteria.json"])
def test_a_failed_write_is_a_warning_and_the_others_go_on(started, name):
    block(started.path(name))
    reply = started.read()
    (warning,) = reply["warnings"]
    assert name in warning
    assert (reply["relevance"], len(started.json()["pages"])) == ("high", 1)


def test_a_workspace_that_cannot_be_written_still_answers(client):
    client.root.write_text("a file, not a folder")
    reply = client.read(goal_text=GOAL, criteria=CRITERIA)
    assert reply["relevance"] == "high"
    assert any("session.json" in warning for warning in reply["warnings"])


@pytest.mark.parametrize("damage", [b'{"goal_slug": "choose', b"[]", b"", b"\xff\x00\xfe"])
def test_a_corrupt_session_is_reported_and_left_untouched(started, damage):
    started.path("session.json").write_bytes(damage)
    before = started.files()
    for reply in (started.ask("resume_goal"), started.read(), started.ask("create_wrap_up")):
        assert reply["error"]["code"] == "corrupt_workspace"
        assert "session.json" in reply["error"]["message"]
    assert started.files() == before


def test_a_described_page_is_kept_beside_a_corrupt_session_and_joins_it_once_mended(started):
    whole = started.text("session.json")
    started.path("session.json").write_text(whole[:50])
    reply = started.read(said=opinion([0.9]), goal_slug=SLUG, goal_text=GOAL, criteria=CRITERIA)
    assert "session.json" in reply["warnings"][0]
    assert started.text("session.json") == whole[:50]

    started.path("session.json").write_text(whole)
    assert started.ask("resume_goal")["progress"] == 1 / 6
    assert len(started.json()["pages"]) == 1


def test_such_a_page_joins_a_goal_whose_events_were_deleted(started):
    started.read(1)
    shutil.rmtree(started.path("events"))
    whole = started.text("session.json")
    started.path("session.json").write_text(whole[:-5])
    started.read(2, goal_slug=SLUG, goal_text=GOAL, criteria=CRITERIA)
    started.path("session.json").write_text(whole)
    assert started.ask("resume_goal")["pages_evaluated"] == 2


def test_a_page_sent_twice_beside_a_corrupt_session_is_stored_once(started):
    started.read(1)
    started.path("session.json").write_text("{")
    replies = [
        started.read(n, goal_slug=SLUG, goal_text=GOAL, criteria=CRITERIA) for n in (1, 2, 2)
    ]
    assert ["skipped" in reply for reply in replies] == [True, False, True]
    assert [event["seq"] for event in started.events()] == [1, 2, 3]


@pytest.mark.parametrize("changed", [{}, {"pages": "in a form that we do not know"}])
def test_a_newer_format_is_refused(started, changed):
    newer = started.json() | {"schema_version": 3} | changed
    started.path("session.json").write_text(json.dumps(newer))
    before = started.files()
    described = started.read(goal_slug=SLUG, goal_text=GOAL, criteria=CRITERIA)
    for reply in (started.ask("resume_goal"), described):
        assert reply["error"]["code"] == "corrupt_workspace"
        assert "Upgrade" in reply["error"]["message"]
    assert started.files() == before


def test_an_event_that_cannot_be_read_is_reported(started):
    started.path("events/20990101T000000Z-evaluate-page.json").write_text('{"seq": 2, "ur')
    (warning,) = started.read()["warnings"]
    assert "20990101T000000Z" in warning


def test_an_edit_by_hand_is_honoured(started):
    started.read(1, opinion([0.9]))
    edited = started.json() | {"pages": []}
    edited["criteria"][0] |= {"text": "Range in winter", "covered": False}
    started.path("session.json").write_text(json.dumps(edited))
    started.read(2)
    assert [page["url"][-1] for page in started.json()["pages"]] == ["2"]
    assert "- [ ] Range in winter" in started.text("active-session.md")


def test_a_change_that_a_full_disk_refuses_shows_in_no_file(started, monkeypatch):
    write = files.write_atomically

    def write_if_small(path, data):
        if path.name == "session.json" or path.parent.name == "events":
            raise OSError(errno.ENOSPC, "No space left on device")
        write(path, data)

    before = started.files()
    with monkeypatch.context() as full:
        full.setattr(files, "write_atomically", write_if_small)
        for reply in (started.ask("create_wrap_up"), started.start("plan a trip")):
            assert reply["warnings"][0] == NOT_SAVED
            assert "No space left" in reply["warnings"][1]
    assert started.files() == before
    started.ask("create_wrap_up")
    assert len(started.text("history.md").splitlines()) == 1


def test_a_wrap_up_that_only_its_event_holds_is_written_out_later(started, monkeypatch):
    write = files.write_atomically

    def write_elsewhere(path, data):
        if path.parent.name == SLUG:
            raise OSError(errno.EACCES, "Permission denied")
        write(path, data)

    with monkeypatch.context() as read_only:
        read_only.setattr(files, "write_atomically", write_elsewhere)
        assert "wrap-up.json" in str(started.ask("create_wrap_up")["warnings"])
    assert started.ask("create_wrap_up", goal_slug=SLUG) == started.json("wrap-up.json")
    assert len(started.text("history.md").splitlines()) == 1


def test_a_deleted_session_is_rebuilt_from_its_events(started):
    started.read(said=opinion([0.9]))
    started.ask("update_criteria", add=["Colour"])
    session = started.json()
    started.path("session.json").unlink()
    started.ask("resume_goal")
    assert started.json() == session


def test_a_damaged_pointer_is_reported_then_rebuilt_with_a_copy(started):
    started.path("active-goal.json").write_text("{oops")
    assert started.ask("resume_goal")["error"]["code"] == "corrupt_workspace"
    assert "rebuilt" in started.ask("resume_goal", goal_slug=SLUG)["warnings"][0]
    assert (started.root / "goal-mode/active-goal.json.damaged").read_text() == "{oops"


@pytest.mark.parametrize("name", ["index.db", "checkpoints.db"])
@pytest.mark.parametrize("part", ["whole", "schema", "header"])
def test_a_corrupt_sqlite_file_is_replaced(started, name, part):
    def found():
        workspace = Workspace(started.root)
        return sum(hit.kind == "page" for hit in search(workspace, [*workspace.survey()], "km", 9))

    started.read(1)
    assert found() == 1
    path = started.root / ".goalgraph" / name
    data = path.read_bytes()
    garbled = {
        "whole": b"not a database" * 500,
        "schema": data.replace(b"CREATE TABLE", b"CREATE \xff\xfeBLE"),
        "header": data[:47] + b"\x7f" + data[48:],
    }[part]
    path.write_bytes(garbled)
    assert "warnings" not in started.read(2)
    assert found() == 2
    assert path.read_bytes() != garbled


@pytest.mark.parametrize("garbled", [b"\xc1", b"\x81\xa1v\x04", b"\x07"])
def test_a_thread_with_a_garbled_checkpoint_begins_afresh(started, garbled):
    started.read(1, thread_id="bike")
    with closing(sqlite3.connect(started.root / ".goalgraph" / "checkpoints.db")) as db, db:
        db.execute("update checkpoints set checkpoint = ?", [garbled])
    (warning,) = started.read(2, thread_id="bike")["warnings"]
    assert "checkpoint was damaged" in warning
    assert "warnings" not in started.read(3, thread_id="bike")
    assert len(started.json()["pages"]) == 3


def test_checkpoints_that_are_damaged_deep_inside_are_replaced(started):
    path = started.root / ".goalgraph" / "checkpoints.db"
    with closing(sqlite3.connect(path)) as db:
        query = "select rootpage, page_size from sqlite_master, pragma_page_size where name = ?"
        number, size = db.execute(query, ["writes"]).fetchone()
    with path.open("r+b") as file:
        file.seek((number - 1) * size)
        file.write(b"\xff" * size)
    (warning,) = started.read(1)["warnings"]
    assert "pages are stored apart" in warning
    assert "warnings" not in started.read(2)
    assert len(started.json()["pages"]) == 2
