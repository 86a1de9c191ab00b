import pytest

from chat_server import judged, says
from goalgraph import GoalGraph
from goalgraph.domain.errors import InvalidInputError
from goalgraph.prompts import load_reference
from support import CRITERIA, GOAL, page


def test_a_users_reference_replaces_ours_but_not_the_answers_form(
    chat_server, tmp_path, monkeypatch
):
    (tmp_path / "evaluate_page.md").write_text("Be {harsh}.", encoding="utf-8-sig")
    monkeypatch.setenv("GOALGRAPH_PROMPT_DIR", str(tmp_path))
    chat_server.play(says(judged()))
    given = {"goal_text": GOAL, "criteria": CRITERIA, "page": page()}
    GoalGraph().invoke({"operation": "evaluate_page", "input": given})
    assert chat_server.requests[0].prompt.startswith("Be {harsh}.\n\n## Your answer")
    assert load_reference("create_wrap_up", tmp_path) == load_reference("create_wrap_up")


@pytest.mark.parametrize(("content", "fault"), [(b" \n", "is empty"), (b"\xff\xfeA", "not UTF-8")])
def test_an_unusable_reference_is_an_error(tmp_path, content, fault):
    (tmp_path / "evaluate_page.md").write_bytes(content)
    with pytest.raises(InvalidInputError, match=fault):
        load_reference("evaluate_page", tmp_path)


def test_a_mistyped_folder_is_an_error(tmp_path):
    with pytest.raises(InvalidInputError, match=r"GOALGRAPH_PROMPT_DIR: .* is not a folder"):
        load_reference("evaluate_page", tmp_path / "typo")
