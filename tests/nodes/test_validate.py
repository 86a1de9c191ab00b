import pytest

from support import CRITERIA, page


def nested(depth):
    return {"a": nested(depth - 1)} if depth else {}


@pytest.mark.parametrize(
    ("operation", "given", "named"),
    [
        (None, {}, "operation"),
        ("fly", {}, "generate_criteria"),
        (["resume_goal"], {}, "operation"),
        ("resume_goal", [], "input"),
        ("resume_goal", {"goal_slug": "../outside"}, "goal_slug"),
        ("resume_goal", {"goal_slug": 7}, "goal_slug"),
        ("resume_goal", nested(100), "levels deep"),
        ("resume_goal", {"x": object()}, "not a JSON value"),
        ("generate_criteria", None, "goal_text"),
        ("generate_criteria", {"goal_text": " \n"}, "goal_text"),
        ("generate_criteria", {"goal_text": "x" * 5001}, "5000"),
        ("generate_criteria", {"goal_text": "x", "constraints": "cheap"}, "constraints"),
        ("generate_criteria", {"goal_text": "x", "criteria": CRITERIA[:3]}, "4-10"),
        ("generate_criteria", {"goal_text": "x", "criteria": [*CRITERIA, "price"]}, "twice"),
        ("generate_criteria", {"goal_text": "x", "criteria": [*CRITERIA, "x" * 120]}, "criteria.6"),
        ("evaluate_page", {}, "page"),
        ("evaluate_page", {"page": page() | {"url": ""}}, "page.url"),
        ("evaluate_page", {"page": page(text=" ")}, "page.extracted_text"),
        ("evaluate_page", {"page": page(text=5)}, "page.extracted_text"),
        (
            "evaluate_page",
            {"goal_slug": "../../x", "goal_text": "x", "criteria": ["a"], "page": page()},
            "goal_slug",
        ),
        ("update_criteria", {"add": []}, "at least one"),
        ("update_criteria", {"replace": [{"old": "Price"}]}, "replace.0.new"),
        ("create_wrap_up", {"findings": [{"type": "fact"}]}, "findings.0.text"),
    ],
)
def test_bad_input_is_named_and_changes_nothing(started, operation, given, named):
    before = started.files()
    reply = started.graph.invoke({"operation": operation, "input": given})
    assert list(reply) == ["error"]
    assert reply["error"]["code"] == "invalid_input"
    assert named in reply["error"]["message"]
    assert started.files() == before


@pytest.mark.parametrize("request_", [None, [], "resume_goal", 3])
def test_a_request_is_an_object(client, request_):
    assert client.graph.invoke(request_)["error"]["code"] == "invalid_input"


def test_unknown_fields_are_ignored(client):
    assert client.start(mood=float("nan"), huge=10**30)["criteria"] == CRITERIA


def test_half_an_emoji_and_nul_are_survived(started):
    text = "The 500 Wh battery lasted 71 km. \ud83d \0"
    assert "warnings" not in started.read(page=page(text=text))
    assert len(started.json()["pages"]) == 1


def test_a_linked_slug_cannot_reach_outside(started, tmp_path):
    (tmp_path / "outside").mkdir()
    (started.root / "goal-mode" / "link").symlink_to(tmp_path / "outside")
    reply = started.read(goal_slug="link", goal_text="other", criteria=["a"])
    assert reply["error"]["code"] == "invalid_input"
    assert not list((tmp_path / "outside").iterdir())
