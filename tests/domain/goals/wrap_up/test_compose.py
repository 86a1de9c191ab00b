import pytest
from hypothesis import given
from hypothesis import strategies as st

from goalgraph.domain.goals.wrap_up import Appraisal, Evidence, WrapUpOpinion, compose_wrap_up

A, B = "https://a.example/1", "https://b.example/2"
CHOICE = WrapUpOpinion(learnings=[0, 1], is_choice=True)


def evidence(first="Alto costs $400.", second="Brisa costs $900.", **changes):
    fields = {
        "goal_text": "choose a desk",
        "constraints": ["under $500", "no glass"],
        "criteria": [{"text": "Price", "covered": True}, {"text": "Wobble", "best_relevance": 0.4}],
        "pages": [{"url": A}, {"url": B}],
        "findings": [
            {"text": first, "quote": first, "source_url": A},
            {"text": second, "quote": second, "source_url": B},
        ],
        "candidates": [{"name": "Brisa"}, {"name": "Alto"}],
    }
    return Evidence(**fields | changes)


def test_a_clear_winner_is_recommended_with_sources_and_open_points():
    wrap_up, warnings = compose_wrap_up(evidence(), CHOICE)
    chosen = wrap_up.recommendation
    assert (chosen.candidate, warnings) == ("Alto", [])
    assert f'"Alto costs $400." (source: {A})' in chosen.reasoning
    assert 'Still unknown: whether it meets "no glass"' in chosen.reasoning
    assert chosen.confidence < 0.7
    assert wrap_up.key_learnings[1] == f"Brisa costs $900. (source: {B})"
    assert [gap.partition(":")[0] for gap in wrap_up.gaps] == ["Wobble"]


def test_no_opinion_can_win_it_for_a_candidate_that_breaks_a_constraint():
    opinion = WrapUpOpinion(is_choice=True, appraisals=[Appraisal(0, 1.0, strengths=[1])])
    assert compose_wrap_up(evidence(), opinion)[0].recommendation.candidate == "Alto"


@pytest.mark.parametrize(
    ("thin", "reason"),
    [
        (evidence(pages=[{"url": A}, {"url": B, "relevance": "low"}]), "only one relevant page"),
        (evidence(criteria=["Price", "Wobble"]), "0 of 2 criteria"),
        (evidence(second="Brisa costs $410."), "apart"),
        (evidence(first="Alto costs $600."), "every option found breaks"),
        (evidence(first="Alto is a desk."), "no option is known to meet"),
        (evidence(candidates=[]), "no option to choose"),
    ],
)
def test_thin_evidence_gives_no_recommendation_and_says_why(thin, reason):
    wrap_up, _ = compose_wrap_up(thin, CHOICE)
    assert wrap_up.recommendation is None
    assert reason in wrap_up.verdict
    assert "source:" not in wrap_up.verdict


@pytest.mark.parametrize(
    ("covered", "partly", "pages", "is_enough"),
    [(2, 3, 3, True), (2, 2, 3, False), (2, 3, 2, False), (0, 10, 3, False)],
)
def test_partly_covered_criteria_count_half(covered, partly, pages, is_enough):
    scores = [0.8] * covered + [0.6] * partly + [0.4] * (10 - covered - partly)
    criteria = [
        {"text": f"Point {n}", "covered": score > 0.7, "best_relevance": score}
        for n, score in enumerate(scores)
    ]
    read = [{"url": url} for url in (A, B, "https://c.example/3")[:pages]]
    wrap_up, _ = compose_wrap_up(evidence(criteria=criteria, pages=read), CHOICE)
    assert bool(wrap_up.recommendation) == is_enough


def test_no_alternative_is_asked_for_once_the_rivals_are_ruled_out():
    wrap_up, _ = compose_wrap_up(evidence(criteria=["Price", "Wobble"]), CHOICE)
    actions = " ".join(wrap_up.suggested_final_actions)
    assert "review of Alto" in actions
    assert "alternative" not in actions


def test_a_goal_that_is_no_choice_gets_no_recommendation():
    assert compose_wrap_up(evidence(), WrapUpOpinion())[0].recommendation is None


def test_claims_that_the_evidence_lacks_are_dropped_with_warnings():
    appraisals = [Appraisal(9, 1.0), Appraisal(1, 1.0, strengths=[1])]
    wrap_up, warnings = compose_wrap_up(evidence(), WrapUpOpinion([7, -1, 0, 0], True, appraisals))
    assert len(wrap_up.key_learnings) == 1
    assert len(warnings) == 5


def test_spellings_of_one_name_are_compared_as_one():
    twice = [{"name": "XR200", "pros": ["Quiet"]}, {"name": "Acme XR-200", "cons": ["Slow"]}]
    (one,) = compose_wrap_up(evidence(candidates=twice), CHOICE)[0].candidates_compared
    assert (one.name, one.pros, one.cons) == ("Acme XR-200", ["Quiet"], ["Slow"])


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("Alto weighs 17 kg.", "On our scales the Alto weighed 44 lb."),
        ("The ferry to Vik takes 40 minutes.", "The ferry to Vik takes about 2 hours."),
        ("Entry to the Old Fort costs €20.", "Entry to the Old Fort is €30."),
        ("Alto is a desk with no glass.", "Alto has a glass top."),
    ],
)
def test_a_conflict_has_both_quotes_and_both_sources(first, second):
    (conflict,) = compose_wrap_up(evidence(first, second), CHOICE)[0].unresolved_conflicts
    assert all(part in conflict for part in (first, second, A, B))


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("Alto weighs 17 kg.", "Alto weighs 37.5 lb."),
        ("Alto weighs 17 kg.", "Brisa weighs 24 kg."),
        ("Alto weighs 17 kg.", "Alto carries 120 kg."),
        ("Alto costs $400.", "Alto costs €370."),
        ("Alto costs $400.", "Alto's spare motor costs $90."),
        ("Alto costs $5 a month.", "Alto costs $48 a year."),
        ("Alto's Gold plan costs $9 a month.", "Alto's Silver plan costs $5 a month."),
        ("Alto draws 5 W when idle.", "Alto draws 60 W under load."),
        ("Alto scores 4/5.", "Alto scores 3/5."),
        ("The ferry to Vik takes 40 minutes.", "The bus to Vik takes 90 minutes."),
        ("The battery lasts 5 hours.", "The battery lasts 9 hours."),
    ],
)
def test_different_things_are_no_conflict(first, second):
    assert compose_wrap_up(evidence(first, second), CHOICE)[0].unresolved_conflicts == []


def test_a_trade_off_gives_both_figures():
    both = evidence("Alto costs $300 and weighs 30 kg.", "Brisa costs $450 and weighs 20 kg.")
    (trade_off,) = compose_wrap_up(both, CHOICE)[0].trade_offs
    assert "$300 against $450" in trade_off
    assert "20 kg against 30 kg" in trade_off


def test_evidence_for_several_constraints_is_given_once():
    both = evidence(
        "Alto costs $400 and runs on Linux, while Brisa costs $900.",
        "Alto runs on Android.",
        constraints=["under $500", "must work on Linux and Android"],
    )
    reasoning = compose_wrap_up(both, CHOICE)[0].recommendation.reasoning
    assert reasoning.count("Alto costs $400") == 1
    assert "Alto runs on Android" in reasoning
    assert 'Brisa breaks "under $500", on the evidence above' in reasoning


def test_without_a_winner_the_verdict_says_who_meets_what():
    verdict = compose_wrap_up(evidence(second="Brisa costs $410."), CHOICE)[0].verdict
    assert 'Known to meet "under $500": Brisa and Alto.' in verdict


def test_a_learning_with_no_subject_gets_the_one_whose_figure_it_has():
    mentions = [{"source_url": A, "attributes": {"weight": "17 kg"}}]
    stored = evidence(
        "Das Gewicht beträgt 17 kg.",
        "Das Gewicht liegt bei 17 kg.",
        candidates=[{"name": "Alto", "mentions": mentions}, {"name": "Brisa"}],
    )
    assert compose_wrap_up(stored, CHOICE)[0].key_learnings == [
        f"On Alto: Das Gewicht beträgt 17 kg. (source: {A})",
        f"Das Gewicht liegt bei 17 kg. (source: {B})",
    ]


PIECES = [
    "Alto",
    "Brisa",
    " ",
    "costs",
    "under",
    "$5",
    "0 kg",
    "no",
    "Linux",
    ", ",
    "for 0 users",
    ".",
]
TEXTS = st.lists(st.sampled_from([*PIECES, "²", "İ", "月額", " or ", "\n"]), max_size=8).map(
    "".join
)
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | TEXTS,
    lambda inner: st.lists(inner) | st.dictionaries(st.sampled_from(["unit", "usd"]), inner),
    max_leaves=3,
)
CANDIDATES = st.fixed_dictionaries(
    {
        "name": st.sampled_from(["Alto", "alto", "Brisa", "", "+"]),
        "attributes": st.dictionaries(st.sampled_from(["price", "weight_kg", ""]), VALUES),
        "cons": st.lists(TEXTS, max_size=2),
    }
)


@given(TEXTS, TEXTS, st.lists(TEXTS, max_size=2), st.lists(CANDIDATES, max_size=3))
def test_whatever_a_client_stored_the_winner_breaks_nothing(first, second, constraints, candidates):
    stored = evidence(first, second, constraints=constraints, candidates=candidates)
    wrap_up, _ = compose_wrap_up(stored, CHOICE)
    assert len(wrap_up.gaps) == 1
    if wrap_up.recommendation:
        winner = wrap_up.candidates_compared[0]
        assert winner.name == wrap_up.recommendation.candidate
        assert all(check["status"] != "broken" for check in winner.constraints)
