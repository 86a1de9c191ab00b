from reviews import LIGHT, REVIEWS, review

from goalgraph.domain.errors import NOT_SAVED
from goalgraph.nodes.goals.evaluate_page import RecordPage
from support import SLUG

SECRET = "its range is superb in any weather"


def holders(goal, words):
    return [
        p.name for p in goal.root.rglob("*") if p.is_file() and words.encode() in p.read_bytes()
    ]


def test_a_reworded_goal_keeps_its_slug(reviewed):
    reply = reviewed.ask("update_goal", goal_text="choose a cargo bike")
    assert (reply["goal_slug"], reply["constraints"]) == (SLUG, [LIGHT])
    assert reviewed.json("active-goal.json")["goal_text"] == "choose a cargo bike"


def test_a_reopened_goal_goes_on_and_keeps_its_wrap_up(reviewed):
    first = reviewed.ask("create_wrap_up")
    assert reviewed.ask("correct", goal_slug=SLUG, note="x")["error"]["code"] == "goal_finished"
    reviewed.start("plan a trip")
    assert reviewed.ask("reopen_goal", goal_slug=SLUG)["status"] == "active"
    assert "finished_at" not in reviewed.json("active-goal.json")
    reviewed.ask("evaluate_page", page=review(3, "Vale: good"))
    assert reviewed.ask("create_wrap_up") == reviewed.json("wrap-up.json") != first
    assert reviewed.json("wrap-ups/1.json") == first
    assert len(reviewed.text("history.md").splitlines()) == 2


def test_a_deleted_goal_is_in_the_bin_until_undo(reviewed):
    before = reviewed.ask("resume_goal")
    assert reviewed.ask("delete_goal")["error"]["code"] == "invalid_input"
    assert reviewed.ask("delete_goal", goal_slug=SLUG)["deleted"]
    assert reviewed.ask("list_goals")["goals"] == []
    assert reviewed.text("active-session.md") == "No active goal.\n"
    for operation in ("resume_goal", "delete_goal"):
        assert reviewed.ask(operation, goal_slug=SLUG)["error"]["code"] == "goal_not_found"
    assert reviewed.ask("undo", goal_slug=SLUG)["undone"]["operation"] == "delete_goal"
    assert reviewed.ask("resume_goal") == before


def test_undo_refuses_a_goal_that_has_changed_since(reviewed):
    seen = reviewed.ask("correct", note="Mine.")["revision"]
    reviewed.ask("evaluate_page", page=review(3, "Vale: good"))
    assert "has changed" in reviewed.ask("undo", revision=seen)["error"]["message"]


def test_the_pages_of_a_group_are_undone_together(reviewed, monkeypatch):
    apply = RecordPage.apply
    monkeypatch.setattr(
        RecordPage, "apply", lambda self, w: apply(self.model_copy(update={"group": "run"}), w)
    )
    reviewed.ask("evaluate_page", page=review(3, "Vale: good"))
    reviewed.ask("correct", note="Mine.")
    reviewed.ask("evaluate_page", page=review(4, "Vale: good"))
    reply = reviewed.ask("undo")
    assert (reply["undone"]["description"], reply["pages_evaluated"]) == ("reading 2 pages", 2)
    assert reply["undo"]["operation"] == "correct"


def test_a_forgotten_page_is_in_no_file_and_does_not_come_back(reviewed):
    url = REVIEWS[0]["url"]
    cited = {"candidate": "Fjord Mini", "quote": SECRET, "source_url": url}
    reviewed.ask("correct", stance="for", **cited)
    reviewed.ask("correct", "a thread", constraint=LIGHT, status="met", **cited)
    reviewed.ask("rejudge")
    reviewed.ask("search_evidence", query="superb")
    reviewed.ask("create_wrap_up", "another")
    reviewed.ask("reopen_goal")
    reviewed.ask("create_wrap_up")
    reviewed.path("session.json.damaged").write_text(reviewed.text("session.json")[:-9])
    assert {"index.db", "checkpoints.db", "wrap-up.json", "1.json"} < set(holders(reviewed, SECRET))

    reply = reviewed.ask("remove_page", "a thread", url=url, forget=True)
    assert (reply["pages_evaluated"], reply["status"], "warnings" in reply) == (
        1,
        "finished",
        False,
    )
    assert holders(reviewed, "superb") == holders(reviewed, "Review number 1") == []
    assert "its battery is good" in reviewed.text("wrap-up.json")
    reply = reviewed.ask("undo")
    assert (reply["pages_evaluated"], "for good" in reply["warnings"][0]) == (1, True)
    assert reviewed.ask("undo")["status"] == "active"
    assert reviewed.ask("evaluate_page", page=REVIEWS[0])["relevance"] == "high"


def test_a_removed_page_can_still_be_forgotten(reviewed):
    reviewed.ask("remove_page", url=REVIEWS[0]["url"])
    assert holders(reviewed, SECRET)
    reviewed.ask("remove_page", url=REVIEWS[0]["url"], forget=True)
    for _ in range(2):
        assert reviewed.ask("undo")["pages_evaluated"] == 1
    assert holders(reviewed, SECRET) == []


def test_a_correction_that_no_event_can_store_says_so(reviewed, monkeypatch):
    def refuse(path, data):
        raise PermissionError(13, "Permission denied")

    before = reviewed.files()
    with monkeypatch.context() as read_only:
        read_only.setattr("goalgraph.storage.files.write_atomically", refuse)
        assert reviewed.ask("correct", note="Mine.")["warnings"][0] == NOT_SAVED
    assert reviewed.files() == before
    assert "corrections" not in reviewed.ask("resume_goal")


def test_a_bare_undo_brings_back_the_active_goal_that_was_deleted(reviewed):
    before = reviewed.ask("resume_goal")
    reviewed.ask("delete_goal", goal_slug=SLUG)
    assert reviewed.ask("undo")["undone"]["operation"] == "delete_goal"
    assert reviewed.ask("resume_goal") == before


def test_undoing_a_wrap_up_puts_back_the_latest_session_before_it(reviewed):
    reviewed.ask("create_wrap_up")
    first = reviewed.text("latest-session.md")
    reviewed.start("choose a tent")
    reviewed.ask("create_wrap_up")
    reviewed.ask("undo")
    assert reviewed.text("latest-session.md") == first
    reviewed.ask("undo", goal_slug=SLUG)
    assert not reviewed.path("latest-session.md").exists()
