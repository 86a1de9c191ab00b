import errno
import json
import shutil
from unittest.mock import Mock

import pytest
from typer.testing import CliRunner

from goalgraph.cli import access
from goalgraph.cli.entry import app
from goalgraph.domain.errors import GoalGraphError
from goalgraph.domain.goals.session import Candidate
from goalgraph.storage import files
from goalgraph.storage.repair import repair
from goalgraph.storage.workspace import Workspace
from support import CRITERIA, GOAL, SLUG, opinion, page, pointed


@pytest.fixture
def goal(started):
    found = Candidate(name="Fjord Mini", attributes={"price": "1,850 euro"}, pros=["light", "neat"])
    started.read(1, opinion([0.9, 0.4], candidates=[found]))
    started.ask("update_criteria", remove=["Price"], add=["Colour"])
    started.read(2, opinion([0.5, 0.8], findings=[pointed("price", 33, 65)]))
    return started


def repaired(client):
    return repair(Workspace(client.root), SLUG)


def test_a_session_cut_anywhere_comes_back_the_same(goal):
    whole = goal.path("session.json").read_bytes()
    for length in range(0, len(whole) - 2, 37):
        goal.path("session.json").write_bytes(whole[:length])
        done = repaired(goal)
        assert (done.copy.read_bytes(), done.warnings) == (whole[:length], [])
        assert goal.json() == json.loads(whole)


def with_keys(keys):
    return opinion(candidates=[Candidate(name="Fjord Mini", attributes=dict.fromkeys(keys, "yes"))])


def test_racing_pages_leave_five_attribute_keys_and_replay_the_same(started):
    started.judge.meanwhile = lambda: started.read(2, with_keys("abcd"))
    started.read(1, with_keys("defg"))
    before = started.json()
    (candidate,) = before["candidates"]
    assert list(candidate["attributes"]) == list("abcde")
    assert list(candidate["mentions"][1]["attributes"]) == list("defg")
    started.path("session.json").write_text("")
    repaired(started)
    assert started.json() == before


def test_another_clients_attributes_all_come_back(started):
    theirs = {"url": "https://example.org/1", "candidates": [{"name": "Fjord Mini"}]}
    theirs["candidates"][0]["attributes"] = dict.fromkeys("abcdefg", "yes")
    started.path("events/20200101T100000Z-evaluate-page.json").write_text(json.dumps(theirs))
    started.path("session.json").write_text("")
    repaired(started)
    assert list(started.json()["candidates"][0]["attributes"]) == list("abcdefg")


def test_edits_by_hand_outlive_a_bad_one(goal):
    edited = goal.json() | {"constraints": ["under 1500 euro"], "notes": "mine"}
    edited["criteria"][2] |= {"text": "Battery life in winter", "covered": True}
    edited["pages"][0]["starred"] = True
    goal.path("session.json").write_text(json.dumps(edited))
    goal.read(3)
    good = goal.json()
    goal.path("session.json").write_text(json.dumps(good | {"status": 7}))
    repaired(goal)
    assert goal.json() == good


def test_a_page_that_came_during_the_damage_joins_the_goal(goal):
    goal.path("session.json").write_text("{")
    goal.read(3, opinion([0.5]), goal_slug=SLUG, goal_text=GOAL, criteria=CRITERIA)
    repaired(goal)
    assert (len(goal.json()["pages"]), goal.json()["criteria"][0]["sources"]) == (3, 3)


def test_a_goal_begun_by_another_client_is_rebuilt(goal):
    before = goal.json()
    for path in goal.path("events").iterdir():
        event = json.loads(path.read_bytes())
        if event["seq"] == 2:
            theirs = ("url", "title", "relevance", "findings", "candidates", "criteria_relevance")
            event["findings"] = [{"type": f["type"], "text": f["text"]} for f in event["findings"]]
            older = path.with_name("20200101T100000Z-evaluate-page.json")
            older.write_text(json.dumps({key: event[key] for key in theirs}))
        if event["seq"] < 4:
            path.unlink()
    goal.path("session.json").write_text("")
    assert repaired(goal).warnings == []
    after = goal.json()
    for key in ("goal_text", "constraints", "started_at", "criteria", "candidates"):
        assert after[key] == before[key]
    assert [finding["text"] for finding in after["findings"]] == [
        finding["text"] for finding in before["findings"]
    ]
    assert after["pages"][0]["evaluated_at"] == "2020-01-01T10:00:00Z"
    assert "skipped" in goal.read(1)


def test_without_events_what_remains_of_the_file_is_kept(goal):
    before = goal.json()
    shutil.rmtree(goal.path("events"))
    shutil.rmtree(goal.path("pages"))
    goal.path("session.json").write_text(goal.text("session.json").replace('"candidates"', "oops"))
    repaired(goal)
    assert all(goal.json()[key] == before[key] for key in ("criteria", "pages", "findings"))


def test_a_finished_goal_gains_no_second_history_line(goal):
    wrap_up = goal.ask("create_wrap_up")
    before = goal.json()
    for name in ("session.json", "wrap-up.json"):
        goal.path(name).write_text("{")
    repaired(goal)
    assert (goal.json(), goal.json("wrap-up.json")) == (before, wrap_up)
    assert len(goal.text("history.md").splitlines()) == 1


def test_a_history_line_that_could_not_be_written_is_added_once(goal):
    goal.path("history.md").mkdir()
    assert "history.md" in goal.ask("create_wrap_up")["warnings"][-1]
    goal.path("history.md").rmdir()
    for _ in range(2):
        assert repaired(goal).warnings == []
        assert len(goal.text("history.md").splitlines()) == 1


def test_a_byte_that_is_not_text_garbles_nothing(goal):
    before, path = goal.json(), goal.path("session.json")
    path.write_bytes(path.read_bytes().replace(b"example.org/1", b"exam\xffle.org/1", 1))
    repaired(goal)
    assert goal.json() == before


def test_a_damaged_pointer_comes_to_name_the_repaired_goal(goal):
    goal.path("active-goal.json").write_text("{")
    assert "goalgraph repair SLUG" in goal.read(3)["error"]["message"]
    (warning,) = repaired(goal).warnings
    assert "active-goal.json.damaged is a copy" in warning
    assert goal.read(3)["relevance"] == "high"


def test_a_page_that_no_file_holds_whole_is_reported(goal):
    goal.path("pages/0123456789abcdef.json").write_text('{"url": "https://exa')
    (warning,) = repaired(goal).warnings
    assert "0123456789abcdef.json cannot be read" in warning


def test_a_page_deleted_by_hand_stays_deleted(goal):
    goal.path("session.json").write_text(json.dumps(goal.json() | {"pages": []}))
    goal.path("criteria.json").unlink()
    done, session = repaired(goal), goal.json()
    assert (done.rebuilt, done.unjudged, session["pages"], session["findings"]) == (
        False,
        [],
        [],
        [],
    )
    assert goal.json("criteria.json")["criteria"] == session["criteria"]
    goal.path("session.json").write_text("{")
    assert (repaired(goal).unjudged, goal.json()) == ([], session)


def test_a_newer_format_is_not_repaired(goal):
    goal.path("session.json").write_text('{"schema_version": 3, "goal": {')
    with pytest.raises(GoalGraphError, match="Upgrade"):
        repaired(goal)


def test_the_command_judges_a_kept_page_whose_event_is_lost(goal):
    before = goal.json()
    for path in (*goal.path("events").iterdir(), goal.path("session.json")):
        if "example.org/2" in path.read_text():
            path.write_text("{")
    goal.judge.opinions.append(opinion([0.5, 0.8], findings=[pointed("price", 33, 65)]))
    access.graph.cache_clear()
    reply = json.loads(CliRunner().invoke(app, ["repair", "--json"]).stdout)
    access.graph.cache_clear()
    assert (reply["rebuilt"], reply["pages_judged_again"], reply["pages_evaluated"]) == (True, 1, 2)
    assert "evaluate-page.json cannot be read" in reply["warnings"][0]
    assert all(goal.json()[key] == before[key] for key in ("criteria", "findings"))


def test_the_command_fails_if_a_kept_page_cannot_be_stored(goal, monkeypatch):
    goal.path("pages/kept.json").write_text(json.dumps(page(3)))
    full = OSError(errno.ENOSPC, "No space left on device")
    monkeypatch.setattr(files, "write_atomically", Mock(side_effect=full))
    access.graph.cache_clear()
    result = CliRunner().invoke(app, ["repair", "--json"])
    access.graph.cache_clear()
    reply = json.loads(result.stdout)
    assert (result.exit_code, reply["pages_judged_again"]) == (1, 0)
    assert "example.org/3 is not in the goal yet" in reply["warnings"][-1]
