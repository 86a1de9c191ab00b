from string import Formatter

import pytest

from evidence_support import BUDGET, costs, evidence, ruled, said, url
from goalgraph.domain.goals.frame import LANGUAGES, load_frame
from goalgraph.domain.goals.opinions import Conclusion, WrapUpOpinion
from goalgraph.domain.goals.wrap_up import compose_wrap_up

CLIMBS = said("Alder 36", 1, "for", "Range", quote="At 30°C it climbed for 71 km.")
PRICE = costs(36, option="Alder 36", source=2, quote="It is £36 a month.")
FEE = costs(2, option="Alder 36", source=2, quote="Add £2 a month.", figure={"is_fee": True})
OVER = ruled("Birch", "broken", 2, quote="The Birch is £600 a year.")
CLAIMS = (CLIMBS, PRICE, FEE, OVER, said("Cedar", 1, "against", "Range"), said("Cedar", 2))


def composed(claims=CLAIMS, language="en", parts=None, **conclusion):
    opinion = WrapUpOpinion(Conclusion(**conclusion))
    return compose_wrap_up(evidence(*claims, **parts or {}), opinion, language)


def sentence(text, *claims):
    return [{"text": text, "cites": [claim.id for claim in claims]}]


def test_it_opens_with_a_cited_answer_though_the_checklist_is_open():
    wrap_up, warnings = composed()
    assert next(iter(wrap_up.model_dump())) == "answer"
    assert wrap_up.answer == (
        f"Choose Alder 36: “At 30°C it climbed for 71 km” (source: {url(1)}). "
        f"It meets your constraints. Ruled out: Birch fails “{BUDGET}” (source: {url(2)})."
    )
    assert wrap_up.recommendation.candidate == wrap_up.leading.candidate == "Alder 36"
    assert (len(wrap_up.gaps), warnings) == (4, [])
    assert "climbed" not in wrap_up.recommendation.reasoning


def test_thin_evidence_still_names_the_best_so_far():
    wrap_up, _ = composed([CLIMBS])
    assert (wrap_up.recommendation, wrap_up.leading.candidate) == (None, "Alder 36")
    assert "second source" in wrap_up.leading.conditions[0]
    assert "single source" in wrap_up.answer


def test_no_option_stands():
    wrap_up, _ = composed([OVER])
    assert (wrap_up.recommendation, wrap_up.leading) == (None, None)
    assert wrap_up.answer.startswith("None of the options meets your constraints: Birch fails")


@pytest.mark.parametrize(
    ("text", "is_kept"),
    [
        ("The Alder 36 is £36 a month.", True),
        ("It comes to £38 a month.", True),
        ("It comes to £456 a year.", True),
        ("That leaves £24 of your budget.", True),
        ("It comes to £399 a year.", False),
        ("See https://made-up.example.", False),
    ],
)
def test_a_figure_is_in_its_claims_or_computed_from_them(text, is_kept):
    wrap_up, warnings = composed(
        parts={"constraints": [BUDGET]}, pick="Alder 36", answer=sentence(text, PRICE, FEE)
    )
    assert wrap_up.answer.startswith(text[:-1]) == is_kept
    assert len(warnings) == (not is_kept)


def test_quotation_marks_stay_only_round_the_pages_words():
    text = 'It "climbed for 71 km" and is "superb".'
    wrap_up, _ = composed(pick="Alder 36", answer=sentence(text, CLIMBS))
    assert wrap_up.answer.startswith('It "climbed for 71 km" and is superb')


def test_a_caller_may_cite_by_quote():
    wrap_up, _ = composed(pick="alder 36", answer=[{"text": "Take it.", "cites": ["it climbed"]}])
    assert wrap_up.answer == f"Take it (source: {url(1)})."


@pytest.mark.parametrize("pick", ["Birch", "Larch"])
def test_a_pick_that_does_not_stand_takes_its_prose_with_it(pick):
    cleared = {"candidate": "Birch", "constraint": BUDGET, "status": "met", "cites": [OVER.id]}
    wrap_up, warnings = composed(pick=pick, answer=sentence("Buy it!", OVER), rulings=[cleared])
    assert (wrap_up.leading.candidate, "Buy it" in wrap_up.answer) == ("Alder 36", False)
    assert pick in warnings[0]


def test_a_judge_may_pick_against_the_sums_and_settle_what_is_unknown():
    settled = {
        "candidate": "Cedar",
        "constraint": BUDGET,
        "status": "met",
        "cites": [CLAIMS[-1].id],
    }
    wrap_up, _ = composed(pick="Cedar", rulings=[settled])
    assert wrap_up.recommendation.candidate == "Cedar"
    assert not any(BUDGET in condition for condition in wrap_up.leading.conditions)


def test_a_judges_doubt_withholds_the_recommendation():
    wrap_up, _ = composed(pick="Alder 36", is_firm=False)
    assert (wrap_up.recommendation, wrap_up.leading.candidate) == (None, "Alder 36")


def test_the_persons_choice_outranks_the_judges_pick():
    parts = {"choice": {"candidate": "Cedar", "note": "It is green."}}
    wrap_up, _ = composed(parts=parts, pick="Alder 36", answer=sentence("Buy it!", CLIMBS))
    assert (wrap_up.recommendation.candidate, wrap_up.recommendation.by_person) == ("Cedar", True)
    assert (wrap_up.answer[:15], wrap_up.notes) == ("You chose Cedar", ["Cedar: It is green."])


def test_a_why_goal_is_answered_and_nothing_is_recommended():
    wrap_up, _ = composed(is_choice=False, answer=sentence("", CLIMBS))
    assert wrap_up.answer == f"“At 30°C it climbed for 71 km” (source: {url(1)})."
    assert (wrap_up.recommendation, wrap_up.leading) == (None, None)


@pytest.mark.parametrize("language", LANGUAGES[1:])
def test_each_language_has_the_whole_frame(language):
    def slots(frame):
        return {k: {part[1] for part in Formatter().parse(v)} - {None} for k, v in frame.items()}

    assert slots(load_frame(language)) == slots(load_frame("en"))
    assert load_frame(language)["meets_all"] in composed(language=language)[0].answer


def test_a_caller_may_cite_words_without_their_markup():
    claim = said("Alder", stance="for", quote="It **climbs** very [well](https://a.example).")
    answer = [{"text": "Take it.", "cites": ["It climbs very well"]}]
    assert composed([claim], pick="Alder", answer=answer)[1] == []


def test_a_learning_about_a_choice_names_an_option_or_gives_a_figure():
    quotes = ["Somewhat slow.", "Cedar is a classic.", "Over 20 kg is hard to lift."]
    loose = [said(None, 3, quote=quote) for quote in quotes]
    learnings = " ".join(composed([*CLAIMS, *loose])[0].key_learnings)
    assert [quote[:-1] in learnings for quote in quotes] == [False, True, True]
