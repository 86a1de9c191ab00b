"""workspace-3d70bff was written by that commit, with its local judge. Never edit or regenerate it.

One goal is finished. The other had its checklist edited, and then its session.json by hand.
"""

import json
import shutil
from pathlib import Path

import pytest

from goalgraph.cli import views
from goalgraph.domain.goals.wrap_up.unread import unread_entries
from goalgraph.storage.repair import repair
from goalgraph.storage.workspace import Workspace

OPEN, FINISHED = "choose-an-e-bike-for-a-hilly-commute", "choose-a-folding-e-bike"
PARTS = ("goal_text", "constraints", "status", "started_at", "criteria", "pages", "candidates")


@pytest.fixture
def old(client):
    shutil.copytree(Path(__file__).parent / "workspace-3d70bff", client.root)
    return client


def parts(session):
    return {part: session[part] for part in (*PARTS, "findings")}


@pytest.mark.parametrize("slug", [OPEN, FINISHED])
def test_a_goal_opens_whole_and_looking_writes_nothing(old, slug):
    before = old.files()
    assert parts(Workspace(old.root).goal(slug).session.model_dump()) == parts(old.json(slug=slug))
    assert old.files() == before


def test_the_first_change_takes_its_edits_by_hand_into_the_log(old):
    before = old.json(slug=OPEN)
    assert "warnings" not in old.ask("correct", note="Ask a dealer.")
    assert [event["operation"] for event in old.events(OPEN)[-2:]] == ["outside_edit", "correct"]
    old.path("session.json", OPEN).write_text("")
    assert repair(Workspace(old.root), OPEN).warnings == []
    assert parts(old.json(slug=OPEN)) == parts(before)


def test_its_changes_can_be_undone(old):
    for _ in range(3):
        reply = old.ask("undo")
    assert (reply["pages_evaluated"], reply["undo"]["operation"]) == (2, "update_criteria")
    assert "in winter" not in str(old.ask("undo")["criteria"])


def test_its_wrap_up_is_kept_when_it_is_reopened(old):
    stored = old.json("wrap-up.json", FINISHED)
    assert old.ask("create_wrap_up", goal_slug=FINISHED) == stored
    assert old.ask("reopen_goal", goal_slug=FINISHED)["status"] == "active"
    old.read()
    assert old.ask("create_wrap_up")["pages_evaluated"] == 3
    assert old.json("wrap-ups/1.json", FINISHED)["verdict"] == stored["verdict"]


def test_a_copy_of_one_of_its_pages_is_known(old):
    page = json.loads(next(old.path("pages", OPEN).iterdir()).read_bytes())
    assert old.read(page=page | {"url": "file:///review (1).pdf"})["copy_of"] == page["url"]


def test_a_finding_without_a_claim_can_be_struck(old):
    entry = unread_entries(Workspace(old.root).evidence(OPEN))[0]
    before = old.ask("resume_goal")["findings_count"]
    assert old.ask("correct", claim=entry.id, strike=True)["findings_count"] == before - 1


def test_a_page_that_a_sync_had_lost_comes_back(old):
    """Two copies each took one `seq`, and that version went on counting files."""
    event = old.events(OPEN)[-1] | {"url": "https://example.org/elsewhere"}
    old.path("events/20990101T000000Z-evaluate-page.json", OPEN).write_text(json.dumps(event))
    session = old.json(slug=OPEN)
    session["event_count"] += 1
    old.path("session.json", OPEN).write_text(json.dumps(session))
    assert old.ask("resume_goal")["pages_evaluated"] == len(session["pages"]) + 1


def test_a_page_that_was_deleted_by_hand_then_leaves_the_rest_as_it_was(old):
    session = old.json(slug=OPEN)
    del session["pages"][2]
    old.path("session.json", OPEN).write_text(json.dumps(session))
    reply = old.ask("correct", note="Ask a dealer.")
    assert (reply["pages"], reply["criteria"]) == (session["pages"], session["criteria"])
    assert reply["findings_count"] == len(session["findings"])


def test_status_says_how_to_fill_the_comparison(old):
    reply = old.ask("resume_goal", goal_slug=OPEN)
    assert (reply["matrix"], reply["pages_without_claims"] > 0) == ([], True)
    assert "`goalgraph rejudge`" in str(list(views.status(reply))[-1])
    assert "pages_without_claims" not in old.ask("rejudge")
