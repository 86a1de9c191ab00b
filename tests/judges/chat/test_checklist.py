import re

from chat_server import says
from goalgraph.judges.chat.tokens import count_tokens

GOOD = [
    "Real-world range on hills",
    "Folded size and weight",
    "Models under 2000 euro",
    "Battery warranty terms",
    "Brake tests in the rain",
    "Local dealers and test rides",
]
QUESTION = "How far does it go?"


def test_a_good_checklist_costs_one_call(chat, chat_server):
    chat_server.play(says({"criteria": [f"{GOOD[0]}.", *GOOD[1:]]}))
    assert chat.start(constraints=["under 2000 euro"])["criteria"] == GOOD
    assert chat.start()["criteria"] == GOOD
    (request,) = chat_server.requests
    assert "Constraints:\n1. under 2000 euro" in request.prompt


def test_numbering_is_no_part_of_a_criterion(chat, chat_server):
    numbered = [f"{number}. {text}" for number, text in enumerate(GOOD, 1)]
    chat_server.play(says({"criteria": [*numbered, "2.5 inch tyre options"]}))
    assert chat.start()["criteria"] == [*GOOD, "2.5 inch tyre options"]


def test_one_that_breaks_the_rules_is_sent_back_with_its_faults(chat, chat_server):
    chat_server.play(says({"criteria": [QUESTION, *GOOD[:2]]}), says({"criteria": GOOD}))
    reply = chat.start(constraints=["under 2000 euro"])
    assert (reply["criteria"], reply.get("warnings")) == (GOOD, None)
    for fault in ("is a question", "not 3", 'the constraint "under 2000 euro"'):
        assert fault in chat_server.requests[1].prompt
    assert chat.events()[0]["token_use"]["calls"] == 2


def test_it_is_sent_back_only_once_and_what_is_sound_is_kept(chat, chat_server):
    chat_server.play(says({"criteria": GOOD[3:]}), says({"criteria": [QUESTION, *GOOD[:4]]}))
    reply = chat.start(constraints=["fits a lift"])
    assert (reply["criteria"], len(chat_server.requests)) == (GOOD, 2)
    assert reply["warnings"] == [
        'No criterion names the constraint "fits a lift".',
        "Dropped 1 line that broke the checklist's rules.",
    ]


def test_the_prompts_example_is_no_checklist_for_another_goal(chat, chat_server):
    chat_server.play(lambda request: says(re.search(r'{"criteria": \[".*', request.prompt)[0]))
    assert "copies the example" in chat.start()["error"]["message"]
    assert "copies the example" in chat_server.requests[1].prompt
    assert chat.files() == {}
    assert len(chat.start("pick a heat pump")["criteria"]) == 6


def test_too_little_that_is_sound_is_an_error(chat, chat_server):
    chat_server.play(says({"criteria": [QUESTION] * 6}))
    assert chat.start()["error"]["code"] == "model_error"
    assert (len(chat_server.requests), chat.files()) == (2, {})


def test_the_longest_goal_fits_the_budget(chat, chat_server):
    chat_server.play(says({"criteria": ["长" * 900] * 40}), says({"criteria": GOOD}))
    chat.start("选" * 5000, constraints=[f"{n} " + "条件" * 490 for n in range(50)])
    assert [count_tokens(request.prompt) < 4000 for request in chat_server.requests] == [True] * 2
