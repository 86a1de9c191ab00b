import shutil
from itertools import count

import pytest

from goalgraph.storage import files, writer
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


def test_a_newer_format_is_refused(started):
    newer = started.text("session.json").replace('"schema_version": 2', '"schema_version": 3')
    started.path("session.json").write_text(newer)
    assert "Upgrade" in started.ask("resume_goal")["error"]["message"]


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
def test_a_corrupt_sqlite_file_is_replaced(started, name):
    started.read(1)
    (started.root / ".goalgraph" / name).write_bytes(b"not a database" * 500)
    assert "warnings" not in started.read(2)


class CutOff(BaseException):
    pass


def test_a_goal_cut_off_before_any_write_is_completed_by_asking_again(client, monkeypatch):
    steps = [
        client.start,
        lambda: client.read(said=opinion([0.9])),
        lambda: client.ask("create_wrap_up"),
    ]
    write, allowed = files.write_atomically, iter(())

    def write_or_stop(path, data):
        if next(allowed, True) is False:
            raise CutOff
        write(path, data)

    monkeypatch.setattr(files, "write_atomically", write_or_stop)
    monkeypatch.setattr(writer, "write_atomically", write_or_stop)
    for cut in count():
        shutil.rmtree(client.root, ignore_errors=True)
        allowed, was_cut = iter([True] * cut + [False]), False
        for step in steps:
            try:
                step()
            except CutOff:
                was_cut = True
                assert "error" not in step()
        session = client.json()
        assert [event["seq"] for event in client.events()] == [1, 2, 3]
        assert (session["status"], len(session["pages"])) == ("finished", 1)
        assert session["criteria"] == client.json("criteria.json")["criteria"]
        assert session["criteria"][0]["sources"] == 1
        assert len(client.text("history.md").splitlines()) == 1
        assert client.text("active-session.md") == "No active goal.\n"
        if not was_cut:
            break
    assert cut > 15
