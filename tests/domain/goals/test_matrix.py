import pytest

from evidence_support import BUDGET, YEARLY, costs, evidence, ruled, said
from goalgraph.domain.goals.matrix import conflicts, needs, overview, weigh

FEE = {"is_fee": True}
MONTHLY = YEARLY | {"amount": 40, "period": "month"}
LIGHT = {"bound": "below", "amount": 20, "unit": "kg"}


@pytest.mark.parametrize(
    ("claims", "status"),
    [
        ([costs(36)], "met"),
        ([costs(40)], "met"),
        ([costs(40, limit=YEARLY | {"bound": "below"})], "broken"),
        ([costs(10, "week")], "broken"),
        ([costs(36, unit="€")], "unknown"),
        ([costs(0, None, unit="")], "met"),
        ([costs(300, None)], "unknown"),
        ([costs(30, figure={"high": 50})], "unknown"),
        ([costs(40, None, unit="lb", limit=LIGHT)], "met"),
        ([costs(45, None, unit="lb", limit=LIGHT)], "broken"),
        ([costs(25, None, unit="widgets", limit=LIGHT | {"unit": "widget"})], "broken"),
        ([costs(36), costs(7, source=2, figure=FEE)], "broken"),
        ([costs(36, status="met"), costs(7, source=2, figure=FEE)], "broken"),
        ([costs(36), costs(3, figure=FEE), costs(3, source=2, figure=FEE)], "met"),
        ([costs(36), costs(60, None, figure=FEE)], "broken"),
        ([costs(36, limit=MONTHLY), costs(60, None, figure=FEE)], "met"),
        ([costs(36), costs(7, unit="€", figure=FEE)], "unknown"),
        ([costs(39, figure={"includes_fees": True}), costs(7, figure=FEE)], "met"),
        ([costs(7, figure=FEE)], "unknown"),
        ([costs(45), costs(450, "year")], "met"),
        ([costs(45), costs(450, "year", source=2)], "unknown"),
        ([costs(36, status="broken")], "unknown"),
        ([costs(36, basis="claimed"), costs(45, source=2, basis="measured")], "broken"),
        ([costs(36, date="2021"), costs(45, source=2, date="2025-06")], "broken"),
        ([costs(36, date="2025"), costs(45, source=2, date="2025-06")], "unknown"),
        ([costs(45, basis="outdated"), costs(36, source=2)], "met"),
        ([costs(45, basis="outdated")], "unknown"),
        ([ruled("Alder", "met", quote="It is far over any budget.")], "met"),
        ([ruled("Alder", None)], "unknown"),
        ([ruled("Alder", "broken"), ruled("Alder", "met", 2)], "unknown"),
        ([ruled("Alder", "broken"), *(ruled("Alder", "met", n) for n in range(2, 6))], "met"),
    ],
)
def test_a_ruling(claims, status):
    (row,) = overview(evidence(*claims))["rulings"]
    assert row["status"] == status
    assert row["quote"] in [claim.quote for claim in claims]


def praised(option, *sources, criterion="Range", **meaning):
    return [said(option, source, "for", criterion, **meaning) for source in sources]


def test_one_page_cannot_outweigh_four():
    gushing = [said("Birch", 9, "for", c) for c in ("Range", None) for _ in range(10)]
    matrix = weigh(evidence(*gushing, *praised("Alder", 1, 2, 3, 4), said("Alder", 9, "against")))
    assert (matrix.leader.name, matrix.standings[0].cells["Range"].sources) == ("Alder", 4)


@pytest.mark.parametrize(
    ("claims", "obstacle"),
    [
        ([], "no_options"),
        ([ruled("Alder", "broken")], "all_ruled_out"),
        (praised("Alder", 1, 1), "one_source"),
        ([*praised("Alder", 1, 2), *praised("Birch", 1, 2)], "no_lead"),
        ([said("Alder", n, "against") for n in (1, 2)], "disliked"),
        ([said("Alder", n) for n in (1, 2)], "no_case"),
        ([*praised("Alder", 1, 2, weight=0.7), ruled("Alder", None)], "unchecked"),
        ([*praised("Alder", 1, 2), ruled("Alder", None)], None),
        ([*praised("Alder", 1, 2), said("Birch", 1, "against", "Range")], None),
        (
            [
                *praised("Birch", 1, 2),
                ruled("Birch", "broken"),
                ruled("Alder", "met"),
                said("Alder", 2),
            ],
            None,
        ),
    ],
)
def test_what_withholds_a_recommendation(claims, obstacle):
    matrix = weigh(evidence(*claims))
    assert matrix.obstacle == obstacle
    assert matrix.leader is None or matrix.leader.name == "Alder"


def test_the_leader_follows_weights_and_order():
    claims = [*praised("Alder", 1, 2), *praised("Birch", 1, 2, criterion="Comfort")]

    def leader(*criteria):
        return weigh(evidence(*claims, criteria=criteria)).leader.name

    assert (leader("Range", "Comfort"), leader("Comfort", "Range")) == ("Alder", "Birch")
    assert leader("Range", {"text": "Comfort", "weight": 2}) == "Birch"


def test_figures_are_compared_across_units():
    def weighs(option, amount, unit):
        figure = {"amount": amount, "unit": unit, "better": "lower"}
        return said(option, criterion="Comfort", attribute="weight", figure=figure)

    cells = overview(evidence(weighs("Alder", 18, "kg"), weighs("Birch", 30, "lb")))["matrix"]
    assert [(c["candidate"], c["stance"]) for c in cells] == [
        ("Birch", "for"),
        ("Alder", "against"),
    ]


def test_the_person_outranks_the_pages():
    claims = [*praised("Alder", 1, 2), ruled("Alder", "broken"), *praised("Birch", 1)]
    own = {"candidate": "Alder", "constraint": BUDGET, "status": "met"}
    seen = overview(evidence(*claims, rulings=[own]))
    assert (seen["leading"]["candidate"], seen["rulings"][0]["by_person"]) == ("Alder", True)
    leading = overview(evidence(*claims, choice={"candidate": "Alder"}))["leading"]
    assert leading["by_person"]
    assert BUDGET in leading["conditions"][0]


def test_only_what_no_rule_settles_is_a_conflict():
    def topics(*claims):
        return [conflict.topic for conflict in conflicts(weigh(evidence(*claims)))]

    assert topics(costs(20), costs(30, source=2)) == ["price"]
    assert topics(costs(20), costs(50, source=2)) == [BUDGET]
    assert topics(costs(20), costs(240, "year", source=2)) == []
    assert topics(costs(20, date="2021"), costs(30, source=2, date="2025")) == []


def test_empty_cells_are_what_is_needed():
    known = evidence(*praised("Alder", 1, 2), constraints=[BUDGET], criteria=["Range", "Looks"])
    assert [(need.kind, need.topic) for need in needs(known, weigh(known))][:3] == [
        ("constraint", BUDGET),
        ("case_against", ""),
        ("cell", "Looks"),
    ]


def test_an_old_page_counts_for_little_beside_a_new_one():
    def merit(year):
        claims = said("Alder", 1, "for", date=year), said("Alder", 2, "against", date="2025")
        return weigh(evidence(*claims)).named("Alder").merit

    assert merit("2019") < merit("2024") == 0


def test_a_rating_outweighs_a_remark():
    rating = {"attribute": "rating", "figure": {"amount": 4.8, "unit": "/5"}}
    matrix = weigh(evidence(said("Alder", 1, "for"), said("Birch", 2, "for", **rating)))
    assert matrix.leader.name == "Birch"


@pytest.mark.parametrize(("leaning", "leader"), [("met", "Alder"), ("broken", "Birch")])
def test_words_that_settle_nothing_tip_the_ranking(leaning, leader):
    near = said("Alder", constraint=BUDGET, leaning=leaning, weight=0.5)
    matrix = weigh(evidence(near, *praised("Alder", 1, 2), *praised("Birch", 1, 2)))
    assert (matrix.leader.name, matrix.ruled_out) == (leader, [])


@pytest.mark.parametrize(("date", "status"), [("2025", "unknown"), ("2019", "broken")])
def test_newer_words_that_lean_the_other_way_unsettle_a_ruling(date, status):
    near = said("Alder", 2, constraint=BUDGET, leaning="met", weight=0.7, date=date)
    matrix = weigh(evidence(ruled("Alder", "broken", date="2022"), near))
    assert matrix.named("Alder").rulings[BUDGET].status == status


def test_an_unsure_judge_needs_a_wider_lead():
    def obstacle(weight):
        ahead = praised("Alder", 1, 2, 3, weight=weight)
        return weigh(evidence(*ahead, *praised("Birch", 1, 2, weight=weight))).obstacle

    assert (obstacle(1), obstacle(0.9)) == (None, "no_lead")
