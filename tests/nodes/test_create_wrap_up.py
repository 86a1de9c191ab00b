from support import CRITERIA, SLUG, opinion

DESCRIBED = {
    "goal_slug": "kept-elsewhere",
    "goal_text": "a goal | kept\nelsewhere",
    "criteria": [{"text": "Cost", "covered": True, "best_relevance": 1, "sources": 1}],
    "pages": [{"url": "https://example.org/a"}, {"url": "https://example.org/b"}],
}


def test_finishing_writes_the_contracts_files(started):
    started.read(said=opinion([0.9]))
    reply = started.ask("create_wrap_up")
    assert (reply["progress"], reply["pages_evaluated"], len(reply["gaps"])) == (1 / 6, 1, 5)
    assert started.json("wrap-up.json") == reply
    for stored in (started.json(), started.json("active-goal.json")):
        assert (stored["status"], stored["finished_at"]) == ("finished", started.events()[-1]["at"])
    assert started.text("active-session.md") == "No active goal.\n"
    assert CRITERIA[1] in started.text("latest-session.md")
    assert started.text("history.md") == (
        f"{started.json()['finished_at'][:10]} | choose an e-bike | under 2000 euro, fits in a lift"
        " | finished | 1 pages evaluated | no recommendation\n"
    )


def test_asking_again_returns_the_stored_wrap_up(started):
    reply = started.ask("create_wrap_up")
    before = started.files()
    assert started.ask("create_wrap_up") == started.ask("create_wrap_up", goal_slug=SLUG) == reply
    assert started.files() == before
    started.path("wrap-up.json").unlink()
    assert started.ask("create_wrap_up") == reply


def test_a_goal_that_is_not_stored_is_wrapped_up_from_the_input(started):
    reply = started.ask("create_wrap_up", **DESCRIBED)
    assert (reply["progress"], reply["pages_evaluated"]) == (1, 2)
    assert started.json(slug="kept-elsewhere")["status"] == "finished"
    assert started.json("active-goal.json")["status"] == "active"
    (line,) = started.text("history.md").splitlines()
    assert len(line.split("|")) == 6


def test_given_parts_are_used_and_the_stored_goal_keeps_its_own(started):
    started.read()
    reply = started.ask("create_wrap_up", pages=[])
    assert (reply["pages_evaluated"], len(reply["gaps"])) == (0, 6)
    assert len(started.json()["pages"]) == 1


def test_no_goal(client):
    assert client.ask("create_wrap_up", goal_slug="nope")["error"]["code"] == "goal_not_found"


def test_a_page_added_meanwhile_is_taken_in(started):
    started.judge.meanwhile = started.read
    reply = started.ask("create_wrap_up")
    assert (reply["pages_evaluated"], "warnings" in reply) == (1, False)


def test_pages_that_keep_coming_are_kept_and_reported(started, monkeypatch):
    weigh = started.judge.conclude

    def weigh_while_a_page_comes(evidence, reference):
        started.read(len(evidence.pages))
        return weigh(evidence, reference)

    monkeypatch.setattr(started.judge, "conclude", weigh_while_a_page_comes)
    reply = started.ask("create_wrap_up")
    assert "changed" in reply["warnings"][0]
    assert (reply["pages_evaluated"], len(started.json()["pages"])) == (2, 3)


def test_a_draft_changes_nothing(started):
    started.read()
    before = started.files()
    draft = started.ask("create_wrap_up", draft=True)
    assert started.files() == before
    assert started.ask("create_wrap_up") == draft
