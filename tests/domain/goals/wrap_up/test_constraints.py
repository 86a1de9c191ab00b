import pytest

from goalgraph.domain.goals.wrap_up import Evidence, WrapUpOpinion, compose_wrap_up

URL = "https://example.org/alto"


def checks(constraints, said, goal_text="choose one"):
    is_stored = isinstance(said, dict)
    evidence = Evidence(
        goal_text=goal_text,
        constraints=constraints,
        findings=[] if is_stored else [{"text": said, "source_url": URL}],
        candidates=[{"name": "Alto", "attributes": said if is_stored else {}}],
    )
    wrap_up, _ = compose_wrap_up(evidence, WrapUpOpinion())
    return wrap_up.model_dump()["candidates_compared"][0]["constraints"]


@pytest.mark.parametrize(
    ("constraint", "said", "status"),
    [
        ("under $50 a year", "Alto costs $5 a month.", "broken"),
        ("under $50 a year", "Alto costs $4/mo.", "met"),
        ("under $50 a year", "Alto costs €40 a year.", "unknown"),
        ("under $50 a year", "Alto costs $40.", "unknown"),
        ("under $50 a year", {"monthly_price": 5}, "broken"),
        ("under $50 a year", {"price": "Free"}, "met"),
        ("under $50 a year for two", "Alto costs $3 per user per month.", "broken"),
        ("under $50 a year for two", "Alto costs $36 a year.", "unknown"),
        ("under $50 a year", "Alto costs $5 a month, or $48 a year.", "met"),
        ("under $50 a year", "Alto costs $5 a month, or $55 a year.", "broken"),
        ("must work on iPhone", {"platforms": "App Store, Linux"}, "met"),
        ("must work on iPhone", {"platforms": "Mac App Store, Linux"}, "unknown"),
        ("under $500", "Alto costs $500.", "broken"),
        ("under $500", "Alto costs under $500.", "met"),
        ("under $500", "Alto costs $400-600.", "unknown"),
        ("under $500", "Alto is $600 cheaper than others.", "unknown"),
        ("no more than $500", "Alto costs $500.", "met"),
        ("under $500 including fitting", "Alto costs $400.", "unknown"),
        ("between $300 and $500", "Alto costs $450.", "met"),
        ("unter 2.000 €", "Alto kostet 1.850,00 €.", "met"),
        ("under 2000 euro", {"price": 1850}, "met"),
        ("under 2000 euro", {"price": {"amount": 2100, "currency": "EUR"}}, "broken"),
        ("must not weigh over 20 kg", "Alto weighs 50 lb.", "broken"),
        ("under 20 kg", "Alto weighs 40 lb and carries 120 kg.", "met"),
        ("under 40 lb", {"weight_kg": 19}, "broken"),
        ("at least 60 km of range", "Alto has a range of 40 miles.", "met"),
        ("at least 60 km range", "Alto claims a range of 90 km, but we measured 50 km.", "broken"),
        ("20+ hours of battery", "Alto lasts 30 hours. It lasted 18 hours in our test.", "broken"),
        ("under 2 kg", "Alto is lighter than the old one. It weighs 1 kg.", "met"),
        ("at least 4 ports", {"ports": 2}, "broken"),
        ("must work on Linux", "Alto has no Linux app.", "broken"),
        ("must work on Linux", "Alto is not available for Mac or Linux.", "broken"),
        ("must work on Linux", "Alto is Windows only.", "broken"),
        ("must work on Linux", {"linux_support": False}, "broken"),
        ("must work on Linux", {"platforms": ["Windows", "Linux"]}, "met"),
        ("must work on Linux", "Alto has no ads and runs on Ubuntu.", "met"),
        ("must work on Linux", "Alto has no dark mode on Linux.", "unknown"),
        ("must work on Android and Linux", "Alto runs on Linux.", "unknown"),
        ("open source", "Alto is closed source.", "broken"),
        ("no subscription", "Alto requires a subscription.", "broken"),
        ("no subscription", "Alto needs no subscription.", "met"),
        ("fits in a lift", "Alto is too long to fit in an elevator.", "broken"),
    ],
)
def test_a_constraint_is_met_broken_or_unknown(constraint, said, status):
    assert [check["status"] for check in checks([constraint], said)] == [status]


def test_a_limit_in_the_goal_is_checked_and_cited():
    said = "Alto costs $2,400."
    assert checks([], said, "Choose an e-bike under $2000!") == [
        {"constraint": "under $2000", "status": "broken", "evidence": said, "source_url": URL}
    ]


def test_a_limit_stated_twice_is_checked_once():
    assert len(checks(["max $2,000"], {}, "an e-bike under $2000")) == 1


@pytest.mark.parametrize(
    ("goal_text", "status"),
    [("choose one", "met"), ("one for my family", "broken"), ("one for the kids", "broken")],
)
def test_the_plan_that_counts_is_the_one_that_the_goal_is_for(goal_text, status):
    said = {"price": "$36 a year (personal); $60 a year (family)"}
    assert checks(["under $50 a year"], said, goal_text)[0]["status"] == status


def test_a_constraint_met_in_part_names_the_part_left_open():
    (check,) = checks(["must work on Linux and Android"], "Alto runs on Linux.")
    assert check["evidence"] == 'Alto runs on Linux. (it leaves "Android" open)'
