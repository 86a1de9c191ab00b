import re

import pytest

from chat_server import says
from goalgraph.judges.chat.tokens import count_tokens
from wikis import TWO_FACTOR, ask, write_pages

DIGEST = {
    "subject": "A login spec",
    "key_terms": ["Two-factor", "session token", "Recovery codes"],
    "organization": "By subject.",
}


def follows(pattern, key_terms=DIGEST["key_terms"]):
    """A model that picks the numbered lines that match, and knows no names."""

    def answer(request):
        lines = re.findall(r"^([1-9]\d*)\. (.*)", request.prompt, re.MULTILINE)
        liked = [int(number) for number, line in lines if re.search(pattern, line)]
        if "Keep up to" in request.prompt:
            return says({"keep": liked + [int(number) for number, _ in lines[:2]]})
        if "Mark each" not in request.prompt:
            return says({"reason": "It fits.", "move_to": liked[0] if liked else 0})
        marks = [
            {"proposal": int(n), "why": "So.", "mark": "usable" if "eng" in path else "too-deep"}
            for n, path in re.findall(r"^Proposal (\d+): (.*)", request.prompt, re.MULTILINE)
        ]
        return says(DIGEST | {"marks": marks[::-1], "key_terms": key_terms})

    return answer


def test_it_descends_by_numbers_and_grades_every_proposal(chat_server, wiki):
    chat_server.play(follows("^/engineering/(login/)?\\. |^engineering"))
    proposals = [{"path": "/engineering", "description": "Trust me"}, *"abcd", "/user/ana/"]
    reply = ask("evaluate_paths", TWO_FACTOR, wiki, proposals=proposals)
    assert reply["recommended_home"]["path"] == "/engineering/login/"
    assert [candidate["verdict"] for candidate in reply["candidates"]] == ["△", *"×××××"]
    assert reply["cost"]["model_calls"] == len(chat_server.requests)
    prompts = "\n".join(request.prompt for request in chat_server.requests)
    assert "holds 3: billing/, login/, search/" in chat_server.requests[0].prompt  # a box
    assert "/user/ana/ (someone's personal space)" in prompts
    assert "Trust me" not in prompts


def test_a_thousand_children_fit_the_budget(chat_server, tmp_path):
    pages = {f"team-{n}/README": f"What team {n} does all day. " * 20 for n in range(1000)}
    wiki = write_pages(tmp_path / "wiki", pages | {"team-873/README": "Logins and passwords"})
    chat_server.play(follows("Logins"))
    reply = ask("suggest_path", TWO_FACTOR * 500, wiki)
    assert reply["recommended_home"]["path"] == "/team-873/"
    assert max(count_tokens(request.prompt) for request in chat_server.requests) <= 4_000


def test_a_number_that_was_not_offered_is_sent_back(chat_server, tmp_path):
    wiki = write_pages(tmp_path / "wiki", {"a/page": "Text"})
    new = {"reason": "Nothing fits.", "move_to": 0, "new_folder": "../Two Factor?"}
    chat_server.play(says({"reason": "It fits.", "move_to": 7}), says(new))
    home = ask("suggest_path", TWO_FACTOR, wiki)["recommended_home"]
    assert (home["path"], home["is_new"]) == ("/two-factor/", True)
    assert "from 0 to 1" in chat_server.requests[1].prompt


@pytest.mark.parametrize("marks", [[], [{"proposal": 1, "why": "So.", "mark": "fine"}]])
def test_an_unreadable_verdict_is_an_error(chat_server, tmp_path, marks):
    chat_server.play(says({"reason": "Empty.", "move_to": 0}), says(DIGEST | {"marks": marks}))
    reply = ask("evaluate_paths", TWO_FACTOR, write_pages(tmp_path / "wiki", {}), proposals=["/a"])
    assert reply["error"]["code"] == "model_error"


def test_the_gate_catches_a_digest_of_another_document(chat_server, wiki):
    chat_server.play(follows("^$", key_terms=["Jupiter", "Europa", "ocean"]))
    assert ask("evaluate_paths", TWO_FACTOR, wiki, proposals=["/people/"])["quarantined"]
