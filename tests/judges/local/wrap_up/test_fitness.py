import pytest

from goalgraph.domain.words import terms
from goalgraph.judges.local.wrap_up.fitness import teaches_alone

GOAL = set(terms("choose a tent with a strong frame"))


@pytest.mark.parametrize(
    "text",
    [
        "Select the Export option.",
        "Untick the Sync checkbox before you start.",
        "After 10 minutes, tighten the lines again.",
        "Most shops sell such pegs.",
        "Honestly, Alto makes fine tents.",
        "I took my old Alto to the lake.",
        "2 x Alto tent pegs.",
        "Alto's 3 season range - with pictures and links",
        "The newer shop has a wonderful range.",
    ],
)
def test_steps_chat_and_what_needs_its_page_teach_nothing(text):
    assert not teaches_alone(text, GOAL)


@pytest.mark.parametrize(
    "text",
    [
        "Choose poles of aluminium, such as the Alto's.",
        "I paid $300 for the Alto.",
        "The frame takes most of the load in a storm.",
        "Alto makes light tents. These pack small.",
    ],
)
def test_a_statement_with_its_own_subject_does(text):
    assert teaches_alone(text, GOAL)
