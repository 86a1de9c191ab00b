import pytest

from goalgraph.domain.goals.checklist import criterion_fault
from goalgraph.domain.goals.page import Page
from goalgraph.domain.goals.session import Session
from goalgraph.judges.next_steps.themes import missing_themes

RIVALS = [{"name": "Alto"}, {"name": "Brisa"}]
TABLE = """| | Alto | Brisa |
|---|---|---|
| Floor area (m2) | 3 | 4 |
| Warranty | 2 years | 5 years |
"""
REVIEW = """## Wind resistance

The wind resistance is good, and we liked the floor area.

## Storm Shield

We bought the Storm Shield too.

## Conclusion

The conclusion is plain.
"""
REPAIRS = "Common tent faults in long-term use"
SELLERS = "Current tent prices and reputable sellers"


def themes(*texts, goal="Buy a tent", criteria=("Packed size",), **stored):
    session = Session(goal_slug="g", goal_text=goal, criteria=list(criteria), **stored)
    pages = [
        Page(url=f"https://example.org/{n}", title="", extracted_text=text)
        for n, text in enumerate(texts)
    ]
    found = missing_themes(session, pages)
    assert not any(criterion_fault(theme.text) for theme in found)
    return {theme.text: theme.replaces for theme in found}


def test_a_shared_heading_is_offered_but_no_name_or_furniture():
    assert themes(REVIEW, REVIEW) == {"Specific guidance on wind resistance": None}


def test_a_row_of_a_comparison_is_offered_once_another_page_takes_it_up():
    assert not themes(TABLE, "We slept well.", candidates=RIVALS)
    assert list(themes(TABLE, REVIEW, candidates=RIVALS)) == [
        "Floor area compared across the options"
    ]


def test_it_replaces_the_generic_criterion_that_pages_say_least_about():
    criteria = ["Packed size", REPAIRS, {"text": SELLERS, "best_relevance": 0.4}]
    assert list(themes(REVIEW, REVIEW, criteria=criteria).values()) == [REPAIRS]


def test_no_criterion_is_replaced_twice_nor_a_covered_one():
    criteria = [REPAIRS, {"text": SELLERS, "covered": True}]
    offered = themes(TABLE, REVIEW, REVIEW, criteria=criteria, candidates=RIVALS)
    assert list(offered.values()) == [REPAIRS, None]


@pytest.mark.parametrize(
    ("goal", "text", "expected"),
    [
        (
            "Plan a fair",
            "## Book a venue\n\nThe venue matters.",
            "Specific guidance on booking a venue",
        ),
        ("テントを選びたい", "## 耐水圧\n\n耐水圧は大切です。", "耐水圧の具体的なポイント"),
    ],
)
def test_it_is_worded_as_a_criterion_in_the_goals_language(goal, text, expected):
    assert list(themes(text, text, goal=goal)) == [expected]
