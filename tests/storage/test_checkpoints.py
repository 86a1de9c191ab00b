import pytest
from langgraph.types import Command

from goalgraph.domain.limits import MAX_PAGE_CHARS
from goalgraph.storage import saver
from support import CRITERIA, GOAL, SLUG, page

NORMAL, FULL = 1, 2


def test_a_named_thread_keeps_one_checkpoint_and_its_goal(checkpoints, started):
    for number in (1, 2):
        started.read(number, thread_id="bike")
    started.start("plan a trip")
    assert checkpoints() == ["bike"]
    assert started.ask("resume_goal", "bike")["goal_slug"] == SLUG


@pytest.mark.parametrize(
    ("options", "is_synced"),
    [({"thread_id": "t"}, True), ({"context": {"review_criteria": True}}, True), ({}, False)],
)
def test_checkpoints_wait_for_the_disk_if_anyone_could_resume_them(
    client, monkeypatch, options, is_synced
):
    modes, put = set(), saver.WorkspaceSaver.put

    def noting(self, *arguments):
        with self.cursor(transaction=False) as cursor:
            modes.add(cursor.execute("pragma synchronous").fetchone()[0])
        return put(self, *arguments)

    monkeypatch.setattr(saver.WorkspaceSaver, "put", noting)
    client.graph.invoke({"operation": "generate_criteria", "input": {"goal_text": GOAL}}, **options)
    assert modes == {FULL if is_synced else NORMAL}


def test_a_large_page_leaves_no_large_file(started):
    started.read(page=page(text="The 500 Wh battery lasted 71 km. " * 30_000), thread_id="bike")
    assert (started.root / ".goalgraph" / "checkpoints.db").stat().st_size < 100_000


def test_a_page_past_the_limit_is_refused_before_any_checkpoint(client):
    error = client.read(page=page(text="x" * (MAX_PAGE_CHARS + 1)))["error"]
    assert error["code"] == "invalid_input"
    assert f"page.extracted_text: String should have at most {MAX_PAGE_CHARS}" in error["message"]
    assert not client.root.exists()


def test_threads_of_killed_processes_go_and_paused_ones_stay(checkpoints, started, monkeypatch):
    request = {"operation": "generate_criteria", "input": {"goal_text": f"{GOAL} again"}}
    paused = started.graph.invoke(request, context={"review_criteria": True})["thread_id"]
    killed = saver.one_off_thread()
    with pytest.raises(KeyError):
        started.read(said=KeyError(), thread_id=killed)
    started.read()
    assert set(checkpoints()) == {paused, killed}

    monkeypatch.setattr(saver, "ABANDONED_SECONDS", -5)
    started.read()
    assert set(checkpoints()) == {paused}
    assert started.graph.invoke(Command(resume=True), thread_id=paused)["criteria"] == CRITERIA
    assert checkpoints() == []


@pytest.mark.parametrize("name", ["a\0", "a\ud83d"])
def test_a_thread_name_that_no_database_can_hold_is_refused(started, name):
    assert started.read(thread_id=name)["error"]["message"].startswith("thread_id:")


def test_a_reply_that_is_given_again_says_so(checkpoints, started):
    reply = started.read(thread_id="bike")
    again = started.graph.invoke(None, thread_id="bike")
    assert "had finished" in again.pop("warnings")[0]
    assert again == reply
