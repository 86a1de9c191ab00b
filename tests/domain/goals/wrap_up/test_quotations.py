import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from goalgraph.domain.goals.wrap_up import (
    Appraisal,
    Evidence,
    WrapUpOpinion,
    compose_wrap_up,
    gather_dossiers,
)

URLS = ["https://a.example/1", "https://b.example/2"]
NAMES = ["Alto", "Brisa"]
CONSTRAINTS = ["under $500", "no glass"]
CRITERIA = [{"text": "Price", "covered": True}, {"text": "Wobble"}]
# As a page has it, and as a judge might reword it.
REMARKS = [
    ("{} sells for $400.", "{} costs $400."),
    ("You pay $450 for {}.", "{} costs $450."),
    ("{} is yours for $900.", "{} costs $900."),
    ("No glass went into {}.", "{} is a desk with no glass."),
    ("Glass tops the {}.", "{} has a glass top."),
    ("Allow 40 minutes by boat.", "The ferry to Vik takes 40 minutes."),
    ("Allow 2 hours by boat.", "The ferry to Vik takes 2 hours."),
]


@st.composite
def findings(draw):
    name = draw(st.sampled_from(NAMES))
    written, reworded = (each.format(name) for each in draw(st.sampled_from(REMARKS)))
    text, quote = draw(st.sampled_from([(written, written), (reworded, written), (reworded, None)]))
    return {"text": text, "quote": quote, "source_url": draw(st.sampled_from(URLS))}


MENTIONS = st.fixed_dictionaries(
    {
        "source_url": st.sampled_from(URLS),
        "attributes": st.dictionaries(st.just("price"), st.sampled_from(["$300", "$700", 450])),
        "pros": st.lists(st.sampled_from(["Sturdy", "No glass"]), max_size=1),
        "cons": st.lists(st.sampled_from(["Wobbles", "Has glass"]), max_size=1),
    }
)


def wrapped(found, mentions=((), ())):
    evidence = Evidence(
        goal_text="choose a desk",
        constraints=CONSTRAINTS,
        criteria=CRITERIA,
        pages=[{"url": url} for url in URLS],
        findings=found,
        candidates=[{"name": n, "mentions": own} for n, own in zip(NAMES, mentions, strict=True)],
    )
    places = list(range(len(found)))
    appraisals = [Appraisal(0, 0.5, places[::2], places[1::2])]
    return compose_wrap_up(evidence, WrapUpOpinion(places, True, appraisals))[0]


def strings(value):
    if isinstance(value, dict):
        value = list(value.values())
    if isinstance(value, list):
        return [string for part in value for string in strings(part)]
    return [value] if isinstance(value, str) else []


@given(
    st.lists(findings(), min_size=1, max_size=5),
    st.tuples(st.lists(MENTIONS, max_size=2), st.lists(MENTIONS, max_size=2)),
)
def test_only_the_cited_pages_words_or_the_users_stand_in_quotation_marks(found, mentions):
    typed = {*CONSTRAINTS, *(criterion["text"] for criterion in CRITERIA)}
    for sentence in strings(wrapped(found, mentions).model_dump()):
        for words, url in re.findall(r'"([^"]*)"(?: \(source: (\S+)\))?', sentence):
            on_page = [each["quote"] or "" for each in found if each["source_url"] == url]
            assert words in typed or any(words in quote for quote in on_page), sentence


@pytest.mark.parametrize(
    ("quote", "shown"),
    [
        ("Sadly, **Alto** costs $400. It is blue.", '"Alto costs $400."'),
        ("It is yours for $400.", '"It is yours for $400."'),
        (None, "Alto costs $400"),
    ],
)
def test_a_finding_is_quoted_in_the_pages_words(quote, shown):
    found = [{"text": "Alto costs $400.", "quote": quote, "source_url": URLS[0]}]
    assert f": {shown} (source: {URLS[0]})" in wrapped(found).recommendation.reasoning


def test_attributes_in_conflict_are_given_as_values():
    prices = [
        {"source_url": url, "attributes": {"price": price}}
        for url, price in zip(URLS, ("$300", "$350"), strict=True)
    ]
    assert wrapped([], (prices, ())).unresolved_conflicts == [
        "Sources disagree on the price of Alto: "
        f"$300 (source: {URLS[0]}) against $350 (source: {URLS[1]})."
    ]


def test_a_retold_row_gives_no_candidate_its_neighbours_value():
    row = {
        "text": "Weight – Dale Tour: 17 kg; My old bike: 24 kg",
        "quote": "Weight\t17 kg\t24 kg",
        "source_url": "https://example.org/1",
    }
    evidence = Evidence(goal_text="a bike", findings=[row], candidates=[{"name": "Dale Tour"}])
    (dossier,) = gather_dossiers(evidence)
    assert "24 kg" not in [measure.quantity.written for measure, _ in dossier.readings]
