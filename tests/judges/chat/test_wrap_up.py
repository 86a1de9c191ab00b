from chat_server import fails, says
from goalgraph.judges.chat.tokens import count_tokens
from support import CRITERIA, GOAL

PRAISE = "The Fjord Mini climbs hills with ease."
BLAME = "The Vela Cargo has weak brakes."


def evidence(texts, names=("Fjord Mini", "Vela Cargo"), per_page=1):
    urls = [f"https://example.org/{place // per_page}" for place in range(len(texts))]
    return {
        "goal_text": GOAL,
        "criteria": [{"text": text, "covered": True} for text in CRITERIA],
        "pages": [{"url": url, "relevance": "high"} for url in dict.fromkeys(urls)],
        "findings": [{"text": t, "source_url": url} for t, url in zip(texts, urls, strict=True)],
        "candidates": [{"name": name} for name in names],
    }


def weighed(learnings, *appraisals):
    return says({"learnings": learnings, "is_choice": True, "appraisals": list(appraisals)})


def test_the_model_points_and_code_cites(chat, chat_server):
    chat_server.play(
        lambda request: weighed(
            [request.number_of(BLAME)],
            {"candidate": 1, "merit": 2, "strengths": [request.number_of(PRAISE)]},
            {"candidate": 2, "merit": -1, "weaknesses": [request.number_of(BLAME)]},
        )
    )
    reply = chat.ask("create_wrap_up", **evidence([BLAME, PRAISE]))
    assert reply["key_learnings"] == [f"{BLAME} (source: https://example.org/0)"]
    assert (reply["recommendation"]["candidate"], reply.get("warnings")) == ("Fjord Mini", None)
    assert chat.events()[-1]["token_use"]["calls"] == 1


def test_the_answer_is_bounded_by_what_there_is_to_cite(chat, chat_server):
    chat_server.play(weighed([1]))
    chat.ask("create_wrap_up", **evidence([BLAME, PRAISE, "Both fold."]))
    lists = chat_server.requests[0].body["response_format"]["json_schema"]["schema"]["properties"]
    assert (lists["learnings"]["maxItems"], lists["appraisals"]["maxItems"]) == (3, 2)


def test_claims_with_no_finding_behind_them_are_dropped_and_counted(chat, chat_server):
    unfounded = {"candidate": 1, "merit": 2, "strengths": [40]}
    chat_server.play(weighed([0, 77], unfounded, {"candidate": 9, "merit": 2}))
    reply = chat.ask("create_wrap_up", **evidence([BLAME, PRAISE]))
    assert (reply["key_learnings"], reply["recommendation"]) == ([], None)
    assert "Dropped 4 claims" in reply["warnings"][0]


def test_a_thousand_pages_take_one_call_within_the_budget(chat, chat_server):
    texts = [f"The Rider{n % 40} has a range of {n} km on hills." for n in range(3000)]
    texts[1234] = rare = "Warranty terms exclude the charger."
    chat_server.play(lambda request: weighed([request.number_of(rare)]))
    given = evidence(texts, [f"Rider{n}" for n in range(40)], per_page=3)
    reply = chat.ask("create_wrap_up", **given)
    (request,) = chat_server.requests
    assert 3000 < count_tokens(request.prompt) < 4000
    assert (reply["pages_evaluated"], len(reply["candidates_compared"])) == (1000, 40)
    assert reply["key_learnings"] == [f"{rare} (source: https://example.org/411)"]


def test_no_evidence_costs_no_call(chat, chat_server):
    chat.start(criteria=CRITERIA)
    assert chat.ask("create_wrap_up")["recommendation"] is None
    assert chat_server.requests == []


def test_a_failure_finishes_nothing(chat, chat_server):
    chat_server.play(fails(401))
    assert chat.ask("create_wrap_up", **evidence([PRAISE]))["error"]["code"] == "model_error"
    assert chat.files() == {}
