import pytest

from goalgraph.domain.goals.claims import Option
from goalgraph.domain.goals.grounding import ground
from goalgraph.domain.goals.matrix.rulings import rule
from goalgraph.domain.goals.opinions import Brief, PageOpinion
from goalgraph.domain.goals.page import Page
from goalgraph.domain.goals.session import Criterion
from goalgraph.judges.local.claims import read_claims
from goalgraph.judges.local.claims.measures import aspects

CRITERIA = ["battery life", "build quality", "comfort"]
OWN = [Option(name="Alto 3"), Option(name="Brisa")]


@pytest.fixture
def read(models):
    def read(text, *constraints, goal="Choose a cordless drill", own=OWN, title=""):
        criteria = [Criterion(text=text) for text in CRITERIA]
        brief = Brief(goal_text=goal, constraints=constraints, criteria=criteria, own_options=own)
        page = Page(url="https://example.org/page", title=title, extracted_text=text)
        options, claims = read_claims(brief, page, models)
        opinion = PageOpinion("high", 1, "", [0] * len(CRITERIA), claims, options=options)
        evaluation, warnings = ground(opinion, brief, page)
        assert warnings == []
        return evaluation

    return read


def table(*rows):
    return "\n".join(f"| {row} |" for row in (rows[0], "--- | ---", *rows[1:]))


def stances(evaluation):
    return {(claim.option, claim.stance) for claim in evaluation.claims if claim.stance}


@pytest.mark.parametrize(
    ("constraint", "text", "status"),
    [
        ("under 2 kg", "The Alto 3 weighs 3.5 lb.", "met"),
        ("under 2 kg", "Unlike the 1.2 kg Brisa, the Alto 3 weighs 2.4 kg.", "broken"),
        ("under 2 kg", "The Alto 3 charger weighs 0.4 kg.", "unknown"),
        ("under 2 kg", "The Alto 3 is longer than the Brisa, which weighs 1.1 kg.", "unknown"),
        ("under 2 kg", "I wish the Alto 3 weighed 1 kg.", "unknown"),
        ("under 2 kg", "The Alto 3 weighs less than 3 kg.", "unknown"),
        ("under $100", "The Alto 3 is $30 cheaper this week.", "unknown"),
        ("under $100", "The Alto 3 has gone up from $90 to $120.", "broken"),
        ("under $100", "## Alto 3\n\nPrice: ~~$140~~ $95", "met"),
        ("under $100", "## Alto 3\n- price: 185", "broken"),
        (
            "under $60 a year",
            "Alto 3 costs $4 a month, plus a service fee of $2 a month.",
            "broken",
        ),
        ("a warranty of 3 years or more", "The Alto 3 has a two-year warranty.", "broken"),
        ("under 2 kg", table("Drill | Weight (g)", "Brisa | 900", "Alto 3 | 2300"), "broken"),
        ("at least 45 mpg", "The Alto 3 does not do 62 mpg.", "unknown"),
        (
            "at least 45 mpg",
            table(" | Alto 3", "Economy | 38 mpg") + "\n\nThe Alto 3 gets 38 mpg.",
            "broken",
        ),
        ("under £120 a month", table("Box | Cost per week", "Alto 3 | £42"), "broken"),
        ("has a light", table(" | Brisa | Alto 3", "Light | ✓ | ✗"), "broken"),
        ("no subscription", table(" | Brisa | Alto 3", "Subscription | Yes | No"), "met"),
        ("has a phone app", table(" | Alto 3", "Phone app | web page only"), "unknown"),
        ("works on Linux", "The Alto 3 does not work on Linux.", "broken"),
        ("works on Linux", "We like the Alto 3. It runs on Windows and Linux.", "met"),
        ("works on Linux", "Linux support for the Alto 3 is planned.", "unknown"),
        ("works on Linux and macOS", "The Alto 3 works on Linux.", "unknown"),
        ("within 1 km of the beach", "The Alto 3 is 1,400 metres from the beach.", "broken"),
        ("at least 120 seats", table(" | Alto 3", "Seats | 90"), "broken"),
        ("under $100 a month", table("Plan | Price a week", "Alto 3 | $30"), "broken"),
        ("under $50 a month for 6 users", "Alto 3 costs $11 per user per month.", "broken"),
        ("under $100", "The Alto 3 costs ninety-five dollars.", "met"),
        ("under 2 kg", "The case for the Alto 3 weighs 3 kg.", "unknown"),
        ("at least 8 kg load", table(" | Alto 3", "Load | 6 kg", "Weight | 38 kg"), "broken"),
        ("has a phone app", "The Alto 3 lacked a phone app, but got one in May.", "unknown"),
        ("has 24 locking gears", table(" | Alto 3", "Gears | 24"), "unknown"),
        ("comes with insurance", "## Alto 3\n\nServices: not supplied", "unknown"),
        ("open on Saturdays", "I like the Alto 3. They open on Saturdays.", "met"),
        ("open until at least 6 pm", "Alto 3 is open from 8 am to 5.30 pm.", "broken"),
    ],
)
def test_only_plain_evidence_settles_a_constraint(read, constraint, text, status):
    claims = read(text, constraint).claims
    bearing = [claim for claim in claims if claim.option == "Alto 3" and claim.constraint]
    assert rule(bearing).status == status


def test_an_open_constraint_keeps_its_nearest_quote(read):
    text = "The Alto 3 is blue. I hope the Alto 3 works on Linux."
    (nearest,) = [claim for claim in read(text, "works on Linux").claims if claim.constraint]
    assert (nearest.quote, nearest.status) == ("I hope the Alto 3 works on Linux.", None)


def test_words_that_settle_nothing_may_still_lean(read):
    claims = read("Linux support for the Alto 3 is planned for next year.", "works on Linux").claims
    ruling = rule([claim for claim in claims if claim.constraint])
    assert ruling.status == "unknown"
    assert ruling.lean < 0


def test_a_cell_is_quoted_by_its_row_under_the_head(read):
    (claim, _) = read(table("Drill | Price", "Alto 3 | $90", "Brisa | $120")).claims
    assert (claim.heading, claim.quote) == ("| Drill | Price |", "| Alto 3 | $90 |")
    assert (claim.attribute, claim.value, claim.figure.better) == ("price", "$90", "lower")


def test_a_speed_on_a_hill_is_no_top_speed(read):
    claims = read(
        "The Alto 3 held 17 km/h up a 12% gradient. The Brisa tops out at 25 km/h."
    ).claims
    assert [(c.option, c.attribute) for c in claims if c.attribute] == [("Brisa", "top_speed")]


def test_praise_words_for_a_fault_count_against(read):
    evaluation = read("The Alto 3 loses its charge fast. Its case cracks easily.")
    assert stances(evaluation) == {("Alto 3", "against")}


@pytest.mark.parametrize(
    "text",
    [
        "The Alto 3 is much more comfortable than the Brisa.",
        "The Alto 3 is superb, but the Brisa is dreadful.",
        "## Alto 3\n\nIt has been faultless.\n\n## Brisa\n\nIt is flimsy.",
    ],
)
def test_each_stance_goes_to_its_option(read, text):
    assert stances(read(text)) == {("Alto 3", "for"), ("Brisa", "against")}


def test_praise_beside_a_figure_counts(read):
    evaluation = read("The Brisa has an excellent warranty: 5 years on the motor.")
    assert stances(evaluation) == {("Brisa", "for")}


def test_a_figure_under_a_condition_does_not_stand_beside_the_plain_one(read):
    claims = read("The Brisa weighs 1.7 kg, or 1.4 kg without its battery.", "under 2 kg").claims
    assert [claim.value for claim in claims if claim.figure] == ["1.7 kg"]


def test_a_limit_holds_when_another_thread_has_loaded_the_aspects(read):
    text = "The Brisa costs $80."
    before = read(text, "under $100").claims
    aspects.cache_clear()
    assert read(text, "under $100").claims == before


def test_a_stance_has_the_criterion_that_it_is_about(read):
    (claim,) = read("The Brisa has a battery that dies far too soon.").claims
    assert (claim.stance, claim.criterion) == ("against", "battery life")


def test_options_are_told_from_other_names_and_keep_their_short_forms(read):
    text = (
        "I tested two drills in Leeds, with screws from Amazon.\n\n"
        "The Quarnock T20 is powerful and costs $90. The Quarnock has a good grip.\n\n"
        "The Velmor Lite is weak and costs $60."
    )
    candidates = read(text, own=[], title="Cordless drills compared").candidates
    assert [(c.name, c.aliases[0]) for c in candidates] == [
        ("Quarnock T20", "Quarnock"),
        ("Velmor Lite", "Velmor"),
    ]


def test_a_tables_units_tell_which_side_holds_the_options(read):
    text = table(
        "Drill | Peak Torque | Noise Level",
        "Quarnock T20 | 40 Nm | 81 dB",
        "Velmor Lite | 28 Nm | 74 dB",
    )
    candidates = read(text, own=[], title="Cordless drills measured").candidates
    assert [candidate.name for candidate in candidates] == ["Quarnock T20", "Velmor Lite"]


def test_a_goal_that_is_no_choice_has_no_options(read):
    evaluation = read("The Quarnock T20 is great.", goal="Why does my drill overheat?", own=[])
    assert (evaluation.options, evaluation.claims) == ([], [])


def test_a_huge_page_gives_few_claims(read):
    text = "".join(f"The Alto 3 costs ${price} and is excellent.\n\n" for price in range(1, 9_000))
    assert 0 < len(read(text, "under $100").claims) <= 80


def test_a_speaker_is_no_option_and_keeps_to_the_one_they_name(read):
    text = (
        "drill_fan: Brisa. The motor is superb and it has never let me down.\n\n"
        "Pavel K: I had the Alto 3. The chuck was dreadful from the start."
    )
    evaluation = read(text, title="Alto 3, any good?")
    assert {option.name for option in evaluation.options} == {"Alto 3", "Brisa"}
    assert stances(evaluation) == {("Alto 3", "against"), ("Brisa", "for")}
