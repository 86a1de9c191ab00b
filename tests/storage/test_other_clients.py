"""A workspace written by hand, to the contract alone, opens and goes on."""

import json
import re
from unittest.mock import Mock

import pytest

from goalgraph.domain.goals.session import Candidate
from goalgraph.storage import session_file
from support import GOAL, SLUG, opinion, page, pointed

TIME = "2026-02-19T10:00:00Z"
POINTER = {
    "goal_slug": SLUG,
    "goal_text": GOAL,
    "constraints": ["under 2000 euro", "fits in a lift"],
    "status": "active",
    "started_at": TIME,
    "updated_at": TIME,
    "theirs": 1,
}
CRITERIA = [
    {"text": "Range on hills", "covered": False, "best_relevance": 0.5, "sources": 2, "theirs": 2},
    {"text": "Folded size", "covered": False, "best_relevance": 0.4, "sources": 1},
]
SESSION = POINTER | {
    "schema_version": 2,
    "criteria": CRITERIA,
    "pages": [
        {
            "url": "https://example.org/0",
            "title": "Half an emoji \ud83d",
            "relevance": "medium",
            "confidence": 0.7,
            "reasoning": "A survey.",
            "evaluated_at": TIME,
            "theirs": 3,
        }
    ],
    "findings": [
        {"type": "pro", "text": "It folds.", "source_url": "https://example.org/0", "theirs": 4}
    ],
    "candidates": [
        {"name": "Fjord Mini", "attributes": {"price": 1850}, "pros": [], "cons": [], "theirs": 5}
    ],
}


@pytest.fixture(params=["utf-8", "utf-8-sig", "utf-16"])
def by_hand(client, request):
    for name, text in {
        "active-goal.json": json.dumps(POINTER),
        "session.json": json.dumps(SESSION),
        "criteria.json": json.dumps({"criteria": CRITERIA, "created_at": TIME, "theirs": 6}),
        "events/20260219T100000Z-evaluate-page.json": json.dumps(SESSION["pages"][0]),
        "history.md": "2026-01-01 | an older goal | none | finished | 2 pages evaluated | X",
    }.items():
        client.path(name).parent.mkdir(parents=True, exist_ok=True)
        client.path(name).write_text(text, encoding=request.param)
    return client


def test_a_file_that_another_wrote_is_parsed_once_for_a_request(started, monkeypatch):
    started.path("session.json").write_text(json.dumps(started.json()))
    parse = Mock(wraps=session_file.parse_model)
    monkeypatch.setattr(session_file, "parse_model", parse)
    assert "warnings" not in started.ask("create_wrap_up")
    assert parse.call_count == 1


def test_it_goes_on_and_keeps_their_keys(by_hand):
    assert by_hand.ask("resume_goal")["pages_evaluated"] == 1
    assert by_hand.read(0)["previous_evaluated_at"] == TIME
    found = Candidate(name="Fjord Mini", attributes={"key_spec": "500 Wh"})
    assert "warnings" not in by_hand.read(1, opinion([0.9], candidates=[found]))

    view = re.sub(r"\d{4}-\d\d-\d\d \d\d:\d\d UTC", "NOW", by_hand.text("active-session.md"))
    assert view == (
        "# Active Goal\n\n"
        "**Goal:** choose an e-bike\n"
        "**Constraints:** under 2000 euro, fits in a lift\n"
        "**Status:** active\n"
        "**Progress:** 1/2 criteria covered\n"
        "**Pages evaluated:** 2\n"
        "**Started:** 2026-02-19\n"
        "**Updated:** NOW\n\n"
        "## Criteria\n\n"
        "- [x] Range on hills (best: 0.9, 3 sources)\n"
        "- [ ] Folded size (best: 0.4, 1 source)\n\n"
        "## Recent Findings\n\n"
        "- [pro] It folds. (from example.org)\n"
        "- [spec] The 500 Wh battery lasted 71 km. (from example.org)\n\n"
        "## Candidates\n\n"
        "- **Fjord Mini**: price 1850; key_spec 500 Wh\n"
    )

    assert "warnings" not in by_hand.ask("create_wrap_up")
    session, criteria = by_hand.json(), by_hand.json("criteria.json")
    parts = [session[key][0] for key in ("criteria", "pages", "findings", "candidates")]
    assert [part["theirs"] for part in (session, *parts, criteria)] == [1, 2, 3, 4, 5, 6]
    assert by_hand.json("active-goal.json")["theirs"] == 1
    assert criteria["created_at"] == TIME != criteria["updated_at"]
    older, ours = by_hand.text("history.md").splitlines()
    assert ("an older goal" in older, GOAL in ours) == (True, True)


def test_a_rewrite_that_drops_our_keys_doubles_nothing(started):
    started.read(1, opinion([0.5]))
    started.ask("update_criteria", add=["Colour"])
    theirs = {key: value for key, value in started.json().items() if key in SESSION}
    theirs["criteria"][-1]["text"] = "Paint"
    started.path("session.json").write_text(json.dumps(theirs))
    started.read(2)
    session = started.json()
    assert (session["criteria"][0]["sources"], session["criteria"][-1]["text"]) == (1, "Paint")
    assert [event["operation"] for event in started.events()[3:]] == [
        "outside_edit",
        "evaluate_page",
    ]


def test_page_text_stays_text_in_the_views(started):
    text = "x\n\n## Criteria\n- [x] Fake <script>alert()</script> ![](http://example.org/a)"
    said = opinion(findings=[pointed("fact", 0, len(text))])
    started.read(said=said, page=page(text=text))
    view = started.text("active-session.md")
    assert view.count("\n## Criteria") == 1
    assert not re.search(r"- \[x\]|<script|!\[|## Candidates", view)
