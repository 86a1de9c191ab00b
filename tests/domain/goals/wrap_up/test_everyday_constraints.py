import pytest

from goalgraph.domain.goals.wrap_up import Evidence, WrapUpOpinion, compose_wrap_up


@pytest.mark.parametrize(
    ("constraint", "attributes", "status"),
    [
        ("no Fjord", {}, "broken"),
        ("anything but Fjord", {}, "broken"),
        ("not made by Acme", {"brand": "Acme"}, "broken"),
        ("not made by Acme", {}, "unknown"),
        ("budget under 2000", {"price": "$2,400"}, "broken"),
        ("under 2000", {"price": 2400}, "broken"),
        ("under 2000", {"price": "1,850 euro"}, "met"),
        ("weight under 20", {"price": "1,850 euro"}, "unknown"),
        ("for kids under 10", {"price": "1,850 euro"}, "unknown"),
        ("under two thousand euro", {"price": "2400 euro"}, "broken"),
        ("must be free", {"price": "$10/month"}, "broken"),
        ("must be free", {"price": "$10/month", "free_plan": "yes"}, "met"),
        ("no subscription", {"pricing_tier": "subscription, $9/month"}, "broken"),
        ("no subscription", {"subscription": False}, "met"),
    ],
)
def test_status(constraint, attributes, status):
    candidate = {"name": "Fjord Mini", "attributes": attributes}
    evidence = Evidence(goal_text="choose one", constraints=[constraint], candidates=[candidate])
    wrap_up, _ = compose_wrap_up(evidence, WrapUpOpinion())
    assert wrap_up.candidates_compared[0].constraints[0]["status"] == status
