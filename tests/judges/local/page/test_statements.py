import pytest

from goalgraph.judges.local.page.finding_types import finding_type
from goalgraph.judges.local.page.skim import skim
from goalgraph.judges.local.page.statements import labelled_values, statements


def worded(text):
    return [statement.text for statement in statements(text, skim(text, "", []))]


@pytest.mark.parametrize(
    "text",
    [
        "It also has a rack that carries up to 25 kg.",
        "How far does the Fjord Mini go on one charge?",
        "In this article we compare seven folding bikes.",
        "We tested each of the lamps for 3 weeks.",
        "Home | Bikes | Accessories | Contact | Sign in",
        "## The best folding bikes of the year, all tested.",
        "```\nThe Fjord Mini weighs 17 kg with its battery.\n```",
        "The Fjord Mini weighs 17 kg with its batt\ufffdry.",
        "The Fjord Mini weighs 17 kg \x1b[31mwith its battery.",
        "The Fjord Mini " + "rolls on and " * 30 + "stops.",
    ],
)
def test_what_cannot_stand_alone_is_left_out(text):
    assert worded(text) == []


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "The **Fjord Mini** weighs [17 kg](https://example.org/2) in all.",
            "The Fjord Mini weighs 17 kg in all.",
        ),
        ("However, the Fjord Mini weighs 17 kg in all.", "The Fjord Mini weighs 17 kg in all."),
        ("We weighed the Fjord Mini at 17 kg.", "We weighed the Fjord Mini at 17 kg."),
        ("The Fjord Mini folds. It weighs 17 kg.", "The Fjord Mini folds. It weighs 17 kg."),
        (
            "The Fjord Mini comes with three extras:\n\n- a rack\n- a bell\n",
            "The Fjord Mini comes with three extras: a rack; a bell",
        ),
    ],
)
def test_a_statement_is_plain_and_has_its_subject(text, expected):
    assert worded(text) == [expected]


@pytest.mark.parametrize(
    ("title", "expected"), [("Fjord", "Fjord – Weight: 17 kg"), ("Fjord 2", "Weight: 17 kg")]
)
def test_a_value_borrows_a_subject_but_never_a_number(title, expected):
    text = "| Weight | 17 kg |\n| Colour | red |"
    values = labelled_values(text, skim(text, "", []), title)
    assert [value.text for value in values] == [expected]


@pytest.mark.parametrize(
    ("statement", "kind", "expected"),
    [
        ("The pass is €30 a day.", "buying", "price"),
        ("The pass is €30 a day.", "travel", "cost"),
        ("The pass is €30 a day.", "research", "fact"),
        ("The frame weighs 2 kg.", "buying", "spec"),
        ("Visitors must carry a passport.", "travel", "requirement"),
        ("The trial found that pupils slept longer.", "research", "evidence"),
        ("An MP3 sounds much the same.", "other", "insight"),
    ],
)
def test_types_suit_the_goal(statement, kind, expected):
    assert finding_type(statement, kind) == expected
