"""session.json is edited by hand and by the skill, and copies of a workspace are merged."""

import json
import shutil

import pytest
from reviews import review

from goalgraph import GoalGraph
from goalgraph.storage.repair import repair
from goalgraph.storage.workspace import Workspace
from support import CRITERIA, SLUG, Client

THEIRS = {
    "url": "https://example.org/theirs",
    "title": "Theirs",
    "relevance": "high",
    "findings": [{"type": "pro", "text": "The Dale stops well."}],
    "candidates": [{"name": "Dale", "attributes": {"price": 900}, "pros": ["cheap"], "cons": []}],
    "criteria_relevance": [{"criterion": "Brakes", "relevance": 0.9}],
}


def edited(goal, change):
    session = goal.json()
    change(session)
    goal.path("session.json").write_text(json.dumps(session))
    return session


def from_the_log(goal):
    goal.ask("resume_goal")
    goal.path("session.json").unlink()
    goal.ask("resume_goal")
    return goal.json()


@pytest.mark.parametrize(
    "change",
    [
        lambda s: s.update(goal_text="choose a bike", constraints=[], mine={"a": 1}),
        lambda s: s["criteria"].reverse(),
        lambda s: s["criteria"][1].update(text="Folded size in a car", weight=3.0),
        lambda s: s["criteria"][0].update(covered=False, best_relevance=0.1, sources=0),
        lambda s: s["criteria"].append(s["criteria"][0] | {"text": "Colour"}),
        lambda s: s["pages"][0].update(title="Mine", starred=True),
        lambda s: s["findings"].pop(0),
        lambda s: s["findings"].append({"type": "tip", "text": "Haggle.", "source_url": ""}),
        lambda s: s["candidates"].pop(0),
        lambda s: s["candidates"][0].update(attributes={"price": 1}, pros=["red"], mine=2),
        lambda s: s["candidates"].append(THEIRS["candidates"][0]),
    ],
)
def test_an_edit_by_hand_is_in_the_log_and_can_be_undone(reviewed, change):
    before = reviewed.json()
    wanted = edited(reviewed, change)
    of_the_log = dict.fromkeys(("updated_at", "last_seq", "event_count", "checksum", "corrections"))
    assert from_the_log(reviewed) | of_the_log == wanted | of_the_log
    assert reviewed.ask("undo")["undone"]["operation"] == "outside_edit"
    assert reviewed.json() | of_the_log == before | of_the_log


def test_a_candidate_renamed_by_hand_keeps_its_claims(reviewed):
    edited(reviewed, lambda s: s["candidates"][0].update(name="Little Fjord"))
    assert reviewed.ask("resume_goal")["matrix"][0]["candidate"] == "Little Fjord"


def as_the_skill_would(session):
    session["pages"].append({key: THEIRS[key] for key in ("url", "title", "relevance")})
    session["findings"].append(THEIRS["findings"][0] | {"source_url": THEIRS["url"]})
    session["candidates"].append(THEIRS["candidates"][0])
    session["criteria"][-1].update(covered=True, best_relevance=0.9, sources=1)


@pytest.mark.parametrize("has_event", [True, False])
def test_a_page_that_the_skill_read_is_a_page_like_any_other(reviewed, has_event):
    before = reviewed.ask("resume_goal")
    if has_event:
        reviewed.path("events/20200101T100000Z-evaluate-page.json").write_text(json.dumps(THEIRS))
    edited(reviewed, as_the_skill_would)
    session = from_the_log(reviewed)
    assert (len(session["pages"]), session["criteria"][-1]["sources"]) == (3, 1)
    after = reviewed.ask("remove_page", url=THEIRS["url"])
    assert all(after[part] == before[part] for part in ("criteria", "candidates", "findings_count"))


def test_a_stale_file_written_over_ours_loses_nothing(reviewed):
    stale = reviewed.json()
    reviewed.ask("evaluate_page", page=review(3, "Vale: its price is good"))
    reviewed.path("session.json").write_text(json.dumps(stale | {"mine": 1}))
    session = from_the_log(reviewed)
    assert (len(session["pages"]), session["mine"]) == (3, 1)


@pytest.mark.parametrize("winner", ["here", "there"])
def test_merged_copies_give_the_union(reviewed, tmp_path, winner):
    there = Client(tmp_path / "there", reviewed.judge, GoalGraph(tmp_path / "there"))
    shutil.copytree(reviewed.root, there.root)
    reviewed.ask("evaluate_page", page=review(3, "Vale: its price is good"))
    reviewed.ask("update_criteria", add=["Colour"])
    there.ask("evaluate_page", page=review(4, "Holt: its price is good"))
    there.ask("correct", criterion="Brakes", covered=True)
    there.ask("evaluate_page", page=review(3, "Vale: its price is good"))
    for path in there.path("events").iterdir():  # as a sync tool keeps both of two files
        shutil.copy(path, reviewed.path(f"events/{path.stem} (conflicted copy).json"))
    loser = there if winner == "here" else reviewed
    shutil.copy(loser.path("session.json"), reviewed.path("session (conflicted copy).json"))
    if winner == "there":
        shutil.copy(there.path("session.json"), reviewed.path("session.json"))

    reply = reviewed.ask("resume_goal")
    assert sorted(page["url"][-1] for page in reviewed.json()["pages"]) == list("1234")
    criteria = {criterion["text"]: criterion for criterion in reply["criteria"]}
    assert list(criteria) == [*CRITERIA, "Colour"]
    assert (criteria["Brakes"]["covered"], criteria["Price"]["sources"]) == (True, 3)
    for warnings in (reply["warnings"], repair(Workspace(reviewed.root), SLUG).warnings):
        assert ["conflicted copy" in warning for warning in warnings] == [True]


def test_a_page_that_only_session_json_could_store_joins_the_log_later(reviewed):
    reviewed.path("events").rename(reviewed.path("aside"))
    reviewed.path("events").write_text("a file, not a folder")
    assert "events" in reviewed.ask("evaluate_page", page=review(3, "Vale: good"))["warnings"][0]
    reviewed.path("events").unlink()
    reviewed.path("aside").rename(reviewed.path("events"))
    assert len(reviewed.ask("correct", note="Back.")["pages"]) == 3


def without_our_keys(session):
    for key in ("last_seq", "event_count", "checksum"):
        del session[key]


@pytest.mark.parametrize("place", [0, 1])
def test_a_page_stays_deleted_from_a_file_without_our_keys(reviewed, place):
    edited(reviewed, without_our_keys)
    wanted = edited(reviewed, lambda s: s["pages"].pop(place))
    assert from_the_log(reviewed)["pages"] == wanted["pages"]


def test_a_stale_file_without_our_keys_deletes_no_later_page(reviewed):
    stale = edited(reviewed, without_our_keys)
    reviewed.ask("evaluate_page", page=review(3, "Vale: its price is good"))
    reviewed.path("session.json").write_text(json.dumps(stale))
    assert len(from_the_log(reviewed)["pages"]) == 3


def test_a_page_whose_event_a_merge_dropped_is_not_lost_silently(reviewed):
    page = review(3, "Vale: its price is good")
    Workspace(reviewed.root).folder(SLUG).page_file(page["url"]).write_text(json.dumps(page))
    (warning,) = reviewed.ask("resume_goal")["warnings"]
    assert f"goalgraph repair {SLUG}" in warning
    reviewed.ask("evaluate_page", page=page)
    assert "warnings" not in reviewed.ask("resume_goal")
