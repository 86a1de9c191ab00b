from unittest.mock import ANY

import pytest

from support import CRITERIA, GOAL, SLUG, opinion


def test_changes_apply_in_order_and_new_criteria_start_from_zero(started):
    started.read(said=opinion([0.9, 0.8, 0.7]))
    reply = started.ask(
        "update_criteria",
        goal_slug=SLUG,
        add=["Folded size"],
        replace=[{"old": "Range on hills", "new": "Brakes"}],
        remove=["Brakes", "Folded size"],
    )
    assert [(c["text"], c["covered"], c["sources"]) for c in reply["criteria"]] == [
        ("Brakes", False, 0),
        ("Battery life", True, 1),
        ("Warranty terms", False, 0),
        ("Price", False, 0),
        ("Folded size", False, 0),
    ]
    assert reply["progress"] == 1 / 5
    assert reply["changes"] == {"added": 1, "removed": 2, "replaced": 1}
    assert (
        started.json()["criteria"] == started.json("criteria.json")["criteria"] == reply["criteria"]
    )
    assert "1/5 criteria" in started.text("active-session.md")


@pytest.mark.parametrize(
    "changes",
    [
        {"remove": ["Colour"]},
        {"remove": CRITERIA[:3]},
        {"remove": ["Price"], "replace": [{"old": "Price", "new": "Cost"}]},
        {"replace": [{"old": "Price", "new": "Brakes"}]},
        {"add": list("abcde")},
    ],
)
def test_a_bad_change_changes_nothing(started, changes):
    before = started.files()
    assert started.ask("update_criteria", **changes)["error"]["code"] == "invalid_input"
    assert started.files() == before


def test_resume_reports_and_activates(started):
    started.read(said=opinion([0.9]))
    started.start("plan a trip")
    session = started.json()
    assert started.ask("resume_goal", goal_slug=SLUG) == {
        "goal_slug": SLUG,
        "goal_text": GOAL,
        "constraints": ["under 2000 euro", "fits in a lift"],
        "status": "active",
        "criteria": session["criteria"],
        "pages_evaluated": 1,
        "pages": session["pages"],
        "findings_count": 1,
        "candidates": [],
        "progress": 1 / 6,
        "leading": None,
        "ranking": [],
        "matrix": [],
        "rulings": [],
        "revision": ANY,
        "undo": {"operation": "evaluate_page", "description": "reading “A review”"},
    }
    assert started.ask("resume_goal")["goal_slug"] == SLUG
    assert GOAL in started.text("active-session.md")


@pytest.mark.parametrize("operation", ["resume_goal", "update_criteria"])
def test_missing_and_finished_goals(started, operation):
    def code(**fields):
        return started.ask(operation, add=["Colour"], **fields)["error"]["code"]

    started.ask("create_wrap_up")
    assert code(goal_slug="nope") == "goal_not_found"
    assert code(goal_slug=SLUG) == "goal_finished"
    assert code() == "goal_not_found"
