import json
import re

from goalgraph.domain import clock
from goalgraph.domain.errors import ModelError
from goalgraph.domain.goals.claims import Option
from goalgraph.domain.goals.session import Candidate
from support import CRITERIA, GOAL, SLUG, TEXT, opinion, page, pointed


def test_reply_and_files(started):
    reply = started.read(said=opinion([0.9, 0.4]))
    quote = "The 500 Wh battery lasted 71 km."
    scores = zip(CRITERIA, [0.9, 0.4, 0, 0, 0, 0], strict=True)
    assert reply.pop("claims")[0]["criterion"] == CRITERIA[0]
    assert reply == {
        "relevance": "high",
        "confidence": 0.8,
        "reasoning": "It has figures.",
        "findings": [{"type": "spec", "text": quote, "quote": quote, "start": 0, "end": 32}],
        "candidates": [],
        "criteria_relevance": [{"criterion": text, "relevance": value} for text, value in scores],
    }
    session, event = started.json(), started.events()[-1]
    assert session["findings"][0]["source_url"] == event["url"] == page()["url"]
    assert (event["seq"], event["title"], event["judge"]) == (2, "A review", "scripted")
    assert event["criteria_relevance"] == reply["criteria_relevance"]
    assert started.json("criteria.json")["criteria"] == session["criteria"]
    assert [criterion["covered"] for criterion in session["criteria"][:2]] == [True, False]
    (stored,) = started.path("pages").iterdir()
    assert json.loads(stored.read_bytes()) == page()


def test_a_duplicate_is_neither_judged_nor_written(started):
    started.read()
    before, asked = started.files(), len(started.judge.briefs)
    url = "https://Example.org/1/?utm_source=x#top"
    assert started.read(page=page() | {"url": url}) == {
        "skipped": True,
        "reason": "duplicate",
        "url": url,
        "previous_relevance": "high",
        "previous_evaluated_at": started.json()["pages"][0]["evaluated_at"],
    }
    assert (started.files(), len(started.judge.briefs)) == (before, asked)


def test_a_low_page_only_joins_the_pages(started):
    before = started.json()
    started.read(said=opinion([0.9], "low", candidates=[Candidate(name="Fjord Mini")]))
    after = started.json()
    assert [record["relevance"] for record in after["pages"]] == ["low"]
    assert all(after[key] == before[key] for key in ("criteria", "findings", "candidates"))


def test_merging_loses_nothing_and_doubles_nothing(started):
    first = Candidate(name="Fjord Mini", attributes={"price": "1,850 euro"}, pros=["light"])
    second = Candidate(
        name="fjord-mini",
        attributes={"price": "1850", "key_spec": "500 Wh"},
        pros=["Light", "quiet"],
    )
    started.read(1, opinion(candidates=[first]))
    started.read(2, opinion(candidates=[second]))
    (merged,) = started.json()["candidates"]
    assert (merged["name"], merged["pros"]) == ("Fjord Mini", ["light", "quiet"])
    assert merged["attributes"] == {"price": "1,850 euro", "key_spec": "500 Wh"}
    assert [mention["attributes"]["price"] for mention in merged["mentions"]] == [
        "1,850 euro",
        "1850",
    ]
    assert len(started.json()["findings"]) == 2
    assert started.judge.briefs[-1].attribute_keys == ["price"]


def test_what_the_page_does_not_bear_out_is_dropped(started):
    said = opinion(
        findings=[
            pointed("spec", 0, 32, text="It lasted 90 km."),
            pointed("spec", 0, len(TEXT) + 1),
            pointed("price", 33, len(TEXT), text="It costs 1850 euro."),
            pointed("price", 33, len(TEXT), option="Fjord Mini", attribute="price", value="999"),
        ],
    )
    said.options.append(Option(name="Dale Tourer"))
    reply = started.read(said=said)
    assert [finding["quote"] for finding in reply["findings"]] == [TEXT[33:]]
    assert reply["candidates"] == [{"name": "Fjord Mini", "attributes": {}, "pros": [], "cons": []}]
    assert [warning[:20] for warning in reply["warnings"]] == [
        "Dropped 2 claims tha",
        "Dropped 1 option tha",
    ]


def test_ten_findings_at_most_with_open_criteria_first(started):
    started.read(1, opinion([0.9]))
    findings = [pointed("fact", end - 9, end, criterion=int(end > 20)) for end in range(10, 23)]
    reply = started.read(2, opinion(findings=findings))
    assert [finding["end"] for finding in reply["findings"]] == [21, 22, *range(10, 18)]


def test_the_inputs_criteria_are_scored_and_matching_ones_move(started):
    reply = started.read(said=opinion([0.9, 0.8]), criteria=["Colour", "Price"])
    assert [score["criterion"] for score in reply["criteria_relevance"]] == ["Colour", "Price"]
    assert [c["text"] for c in started.json()["criteria"] if c["covered"]] == ["Price"]


def test_a_described_goal_starts_under_its_slug_and_becomes_active(started):
    started.read(goal_slug="My_Trip", goal_text="plan a trip", criteria=["Ferries"])
    session = started.json(slug="My_Trip")
    assert (len(session["criteria"]), len(session["pages"])) == (1, 1)
    assert started.json("active-goal.json")["goal_slug"] == "My_Trip"
    assert "plan a trip" in started.text("active-session.md")


def test_a_page_for_another_goal_never_lands_in_the_active_one(started):
    started.read(goal_text="plan a trip", criteria=["Ferries"])
    assert started.json()["pages"] == []
    assert len(started.json(slug="plan-a-trip")["pages"]) == 1


def test_an_older_clients_slug_is_corrected_by_its_goal_text(started):
    started.ask("create_wrap_up")
    assert started.read(goal_slug=SLUG, goal_text=GOAL)["error"]["code"] == "goal_finished"
    started.start()
    started.start("Choose an e-bike!")
    started.read(goal_slug=SLUG, goal_text=GOAL, criteria=CRITERIA)
    assert [len(started.json(slug=SLUG + n)["pages"]) for n in ("", "-2", "-3")] == [0, 1, 0]


def test_without_a_goal(client):
    assert client.read()["error"]["code"] == "goal_not_found"
    assert client.read(goal_slug="nope", goal_text="x")["error"]["code"] == "goal_not_found"
    assert client.files() == {}


def test_work_on_another_goal_leaves_the_active_view_alone(started):
    started.start("plan a trip")
    before = started.text("active-session.md"), started.text("active-goal.json")
    started.read(goal_slug=SLUG)
    started.ask("update_criteria", goal_slug=SLUG, add=["Colour"])
    started.ask("create_wrap_up", goal_slug=SLUG)
    assert (started.text("active-session.md"), started.text("active-goal.json")) == before


def test_events_in_one_second_get_a_counter(started, monkeypatch):
    monkeypatch.setattr(clock, "datetime", FrozenTime)
    for number in range(3):
        started.read(number)
    names = sorted(path.name for path in started.path("events").glob("*-evaluate-page.json"))
    assert [re.sub("-eval.*", "", name) for name in names] == [
        "20260219T100000Z",
        "20260219T100000Z002",
        "20260219T100000Z003",
    ]


class FrozenTime(clock.datetime):
    @classmethod
    def now(cls, tz):
        return cls(2026, 2, 19, 10, tzinfo=tz)


def test_a_model_error_stores_nothing(started):
    before = started.files()
    assert started.read(said=ModelError("offline"))["error"]["code"] == "model_error"
    assert started.files() == before


def test_another_writer_may_store_the_page_while_it_is_judged(started):
    started.judge.meanwhile = started.read
    assert started.read()["reason"] == "duplicate"
    assert len(started.json()["pages"]) == 1


def test_another_writer_may_finish_the_goal_while_a_page_is_judged(started):
    started.judge.meanwhile = lambda: started.ask("create_wrap_up")
    assert started.read()["error"]["code"] == "goal_finished"
