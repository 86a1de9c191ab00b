import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from goalgraph.domain.goals.page import Page
from goalgraph.judges.local.choice import is_choice
from goalgraph.judges.local.claims import goal_limits
from goalgraph.judges.local.claims.goal import named_options
from goalgraph.judges.local.claims.limits import read_limit
from goalgraph.judges.local.claims.outline import outline, page_date


@pytest.mark.parametrize(
    ("goal", "names"),
    [
        ("Compare Alto, Brisa and Corvo 2 for my blog", ["Alto", "Brisa", "Corvo 2"]),
        ("I live in Upper Glaisby. Fellbeam or Tarnlink?", ["Fellbeam", "Tarnlink"]),
        ("Pick a task queue: celery, rq or dramatiq?", ["celery", "rq", "dramatiq"]),
        ("Should we take a fixed rate or a tracker?", ["fixed rate", "tracker"]),
        ("云帆宽带和星桥网络选哪个？", ["云帆宽带", "星桥网络"]),
        ("Should I go with Alto or Brisa?", ["Alto", "Brisa"]),
        ("Should I buy the Corvid Pro?", ["Corvid Pro"]),
        ("I need a bike, new or used, that I can take on the train. Which one?", []),
        ("Which app runs on Windows or Linux?", []),
        ("A notes app for my Linux laptop and Android phone", []),
    ],
)
def test_a_goal_names_its_own_options(goal, names):
    assert [option.name for option in named_options(goal)] == names


@pytest.mark.parametrize(
    ("goal", "constraints", "limits"),
    [
        ("An e-bike for a 15 km commute under $2000", [], ["under $2000"]),
        ("An e-bike under $2000", ["at most $1800"], []),
        (
            "A laptop under 1.4 kg with at least 16 GB of RAM",
            [],
            ["under 1.4 kg", "at least 16 GB of RAM"],
        ),
        ("I can't go over £480 a year for insurance", [], ["can't go over £480 a year"]),
        ("Run a half marathon in under 2 hours", [], []),
    ],
)
def test_a_limit_in_a_goal_is_a_stretch_of_its_text(goal, constraints, limits):
    assert goal_limits(goal, constraints) == limits


@pytest.mark.parametrize(
    ("constraint", "limit"),
    [
        ("no heavier than 15 kg", ("at_most", 15, "kg", None)),
        ("At least twelve months", ("at_least", 12, "month", None)),
        ("Máximo 450 € al mes", ("at_most", 450, "EUR", "month")),
        ("2万円以内", ("at_most", 20_000, "JPY", None)),
        ("under 2000", ("below", 2000, "", None)),
    ],
)
def test_a_constraint_is_read_as_arithmetic(constraint, limit):
    read = read_limit(constraint).limit("")
    assert (read.bound, read.amount, read.unit, read.period) == limit


@pytest.mark.parametrize(
    ("goal", "expected"),
    [
        ("Looking for a dentist in Carrow", True),
        ("How do I choose a mattress?", True),
        ("Busco escuela infantil", True),
        ("What's the best way to learn Spanish?", False),
        ("Why is my wifi slow or dropping?", False),
        ("I want to start a meetup", False),
    ],
)
def test_a_choice_is_told_from_a_question_or_a_task(goal, expected):
    assert is_choice(goal, "other") is expected


@pytest.mark.parametrize(
    ("url", "text", "date"),
    [
        ("https://a.example/", "Last updated 18 August 2021\n\nText.", "2021-08"),
        ("https://a.example/2019/05/post", "Text.", "2019"),
        ("https://a.example/", "The firm opened in 1998.", None),
    ],
)
def test_a_page_is_dated_by_its_dateline_or_its_address(url, text, date):
    assert page_date(Page(url=url, extracted_text=text), outline(text)) == date


PIECES = ["A", "Bo", " or ", " and ", "between ", ", ", "?", "$5", " kg", "under ", "和", "哪", " "]


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.sampled_from(PIECES)).map("".join))
def test_what_is_taken_from_a_goal_stands_in_it(goal):
    taken = [*(option.name for option in named_options(goal)), *goal_limits(goal, [])]
    assert all(words and words.split()[0].casefold() in goal.casefold() for words in taken)
