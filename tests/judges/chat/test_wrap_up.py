import re

import pytest

from chat_server import fails, judged, says
from goalgraph.judges.chat.tokens import count_tokens
from support import CRITERIA, GOAL, send_opinion

PRAISE = "The Fjord Mini climbs hills with ease."
PRICE = "The Fjord Mini costs 1,850 euro."
BLAME = "The Vela Cargo costs 2,400 euro."


@pytest.fixture
def goal(chat):
    chat.start(criteria=CRITERIA, constraints=["under 2000 euro"])
    send_opinion(chat, 1, {"quote": PRAISE, "option": "Fjord Mini", "stance": "for"})
    over = {"option": "Vela Cargo", "constraint": "under 2000 euro", "status": "broken"}
    send_opinion(chat, 2, {"quote": PRICE, "option": "Fjord Mini"}, {"quote": BLAME} | over)
    return chat


def concludes(answer, *quotes, pick="Fjord Mini", **others):
    def reply(request):
        sentence = {"text": answer, "claims": [request.number_of(quote) for quote in quotes]}
        return says(
            {"is_choice": True, "pick": pick, "is_firm": True, "answer": [sentence]} | others
        )

    return reply


def test_the_model_concludes_and_code_cites(goal, chat_server):
    chat_server.play(concludes("Buy the Fjord Mini, at 550 euro less [2].", PRICE, BLAME))
    reply = goal.ask("create_wrap_up")
    assert (
        reply["answer"] == "Buy the Fjord Mini, at 550 euro less (source: https://example.org/2)."
    )
    assert (reply["recommendation"]["candidate"], reply.get("warnings")) == ("Fjord Mini", None)
    assert goal.events()[-1]["token_use"]["calls"] == 1


def test_a_learning_ends_with_its_source_as_released(goal, chat_server):
    chat_server.play(concludes("Buy it.", PRAISE, learnings=[{"text": "It is so.", "claims": [1]}]))
    (learning,) = goal.ask("create_wrap_up")["key_learnings"]
    assert re.fullmatch(r"It is so \(source: https://example.org/\d\)", learning)


def test_little_evidence_leaves_a_weak_model_little_to_fill(goal, chat_server):
    chat_server.play(concludes("Buy it.", PRAISE))
    goal.ask("create_wrap_up")
    fields = chat_server.requests[0].body["response_format"]["json_schema"]["schema"]["properties"]
    assert (fields["rulings"]["maxItems"], fields["learnings"]["maxItems"]) == (2, 3)


def test_a_number_that_was_not_shown_is_no_citation(goal, chat_server):
    chat_server.play(
        concludes("Buy it.", PRAISE, rationale=[{"text": "It flies.", "claims": [77]}])
    )
    reply = goal.ask("create_wrap_up")
    assert "flies" not in reply["recommendation"]["reasoning"]
    assert "not stored" in reply["warnings"][0]


def test_finishing_stores_the_draft_that_was_read(goal, chat_server):
    chat_server.play(concludes("Buy the Fjord Mini.", PRAISE), concludes("Wait.", PRAISE))
    draft = goal.ask("create_wrap_up", draft=True)
    assert goal.ask("create_wrap_up") == draft
    assert len(chat_server.requests) == 1


def test_a_draft_of_an_earlier_state_is_not_stored(goal, chat_server):
    chat_server.play(concludes("Buy the Fjord Mini.", PRAISE), concludes("Do buy it.", PRAISE))
    goal.ask("create_wrap_up", draft=True)
    send_opinion(goal, 3, {"quote": "The Fjord Mini is blue.", "option": "Fjord Mini"})
    assert goal.ask("create_wrap_up")["answer"].startswith("Do buy it")


def test_a_clients_findings_are_read_into_claims_first(chat, chat_server):
    def reads(request):
        ruled = {"option": "Vela Cargo", "constraint": 1, "status": "broken"}
        return says(judged(claims=[{"lines": [request.number_of(BLAME)]} | ruled]))

    chat_server.play(reads, says({"is_choice": True}))
    reply = chat.ask(
        "create_wrap_up",
        goal_text=GOAL,
        constraints=["under 2000 euro"],
        criteria=CRITERIA,
        findings=[
            {"text": t, "source_url": f"https://example.org/{n}"}
            for n, t in enumerate([PRICE, BLAME])
        ],
        candidates=[{"name": "Vela Cargo"}],
    )
    (row,) = reply["candidates_compared"][0]["constraints"]
    assert (row["status"], row["source_url"]) == ("broken", "https://example.org/1")
    assert (row["quote"], row["evidence"]) == (None, BLAME)


def test_a_thousand_pages_take_one_call_within_the_budget(chat, chat_server):
    findings = [
        {"text": f"A rider got {n} km on hills.", "source_url": f"https://example.org/{n // 3}"}
        for n in range(3000)
    ]
    chat_server.play(says({"is_choice": False, "learnings": [{"text": "", "claims": [2]}]}))
    reply = chat.ask("create_wrap_up", goal_text=GOAL, criteria=CRITERIA, findings=findings)
    (request,) = chat_server.requests
    assert 3000 < count_tokens(request.prompt) < 4000
    assert reply["key_learnings"] == ["A rider got 3 km on hills (source: https://example.org/1)"]


def test_no_evidence_costs_no_call(chat, chat_server):
    chat.start(criteria=CRITERIA)
    assert chat.ask("create_wrap_up")["recommendation"] is None
    assert chat_server.requests == []


def test_a_failure_finishes_nothing(goal, chat_server):
    before = goal.files()
    chat_server.play(fails(401))
    assert goal.ask("create_wrap_up")["error"]["code"] == "model_error"
    assert goal.files() == before


def test_the_model_words_the_searches(goal, chat_server):
    chat_server.play(says({str(n): f"search {n}" for n in range(1, 21)}))
    first = goal.ask("suggest_next")["queries"][0]
    assert first == {
        "criterion": "under 2000 euro",
        "query": "search 1",
        "purpose": "constraint",
        "candidate": "Fjord Mini",
    }


def test_searches_survive_a_failing_model(goal, chat_server):
    chat_server.play(fails(401))
    reply = goal.ask("suggest_next")
    assert reply["queries"][0]["query"].startswith("Fjord Mini")
    assert "own words" in reply["warnings"][0]
