import pytest

from goalgraph.domain.goals.opinions import Brief
from goalgraph.domain.goals.page import Page
from goalgraph.judges.local.page.candidates import find_candidates

ROUND_UP = """By Jane Smith

## 1. Best overall: Fjord Mini

It costs €1,850. The Velox Drive motor weighs 3 kg. A spare battery costs €450.

Pros

- Folds small

Cons

- Hard saddle

## 2. Alto City 3

The Alto City 3 is a sturdy e-bike. It costs €1,600, but it is heavy.

## Conclusion

Shipping costs €50. Gripwell is a bike lock that costs €80.
"""


@pytest.fixture
def found(models):
    def find(text, goal="choose an e-bike", title="", structured=None, **brief):
        page = Page(url="u", title=title, extracted_text=text, structured=structured)
        candidates = find_candidates(Brief(goal_text=goal, **brief), page, models)
        return {candidate.name: candidate for candidate in candidates}

    return find


def attributes(candidates):
    return {name: candidate.attributes for name, candidate in candidates.items()}


def test_a_plain_sentence_presents_a_candidate(found):
    assert attributes(found("The Fjord Mini costs 1,850 euro and weighs 17 kg.")) == {
        "Fjord Mini": {"price": "1,850 euro", "weight": "17 kg"}
    }


def test_the_goals_spellings_and_keys_are_reused(found):
    known = {"candidate_names": ["Fjord Mini"], "attribute_keys": ["cost"]}
    assert attributes(found("The FJORD-Mini costs $900.", **known)) == {
        "Fjord Mini": {"cost": "$900"}
    }


def test_a_goal_never_gets_a_sixth_key(found):
    keys = ["price", "range", "colour", "motor", "gears"]
    text = "The Fjord Mini costs $900 and weighs 17 kg."
    assert attributes(found(text, attribute_keys=keys)) == {"Fjord Mini": {"price": "$900"}}


def test_a_round_up_gives_its_options_and_no_parts_authors_or_headings(found):
    options = found(ROUND_UP, title="The best e-bikes")
    assert attributes(options) == {
        "Fjord Mini": {"price": "€1,850"},
        "Alto City 3": {"price": "€1,600"},
    }
    assert options["Fjord Mini"].pros == ["Best overall: Fjord Mini", "Folds small"]
    assert options["Fjord Mini"].cons == ["Hard saddle"]
    assert options["Alto City 3"].cons == ["it is heavy"]


@pytest.mark.parametrize(
    "table",
    [
        "| Model | Price | Weight (kg) |\n|-|-|-|\n| Alto | $900 | 17 |\n| Brisa | $700 | 21 |",
        "Model\tAlto\tBrisa\nPrice\t$900\t$700\nWeight\t17 kg\t21 kg",
    ],
)
def test_a_table_is_read_along_either_edge(found, table):
    assert attributes(found(table)) == {
        "Alto": {"price": "$900", "weight": "17 kg"},
        "Brisa": {"price": "$700", "weight": "21 kg"},
    }


def test_a_bill_of_parts_gives_none(found):
    assert found("Item | Price\nVelox Drive | $400\nAcme Cell | $300\nTotal | $700") == {}


def test_json_ld_gives_the_product_and_not_its_accessory_or_author(found):
    product = {
        "@type": "Product",
        "name": "Fjord Mini",
        "offers": [{"price": 1850, "priceCurrency": "EUR"}],
        "aggregateRating": {"ratingValue": "4.5", "bestRating": 5},
        "isRelatedTo": {"@type": "Product", "name": "Gripwell"},
    }
    graph = {"@graph": [None, {"@type": "Person", "name": "Jane Smith"}, product]}
    assert attributes(found("Fjord Mini, in stock.", structured=graph)) == {
        "Fjord Mini": {"price": "1850 EUR", "rating": "4.5/5"}
    }


def test_services_keep_their_periods_and_what_bears_on_a_constraint(found):
    text = "Inkwell costs $5 a month, while Notewise Premium costs $36 a year. Inkwell is Mac only."
    options = found(text, "pick a note-taking app", constraints=["must work on Linux"])
    assert attributes(options) == {
        "Inkwell": {"pricing_tier": "$5 a month"},
        "Notewise": {"pricing_tier": "$36 a year (premium)"},
    }
    assert options["Inkwell"].cons == ["Inkwell is Mac only"]


def test_a_pricing_page_is_about_the_service_in_its_title(found):
    text = "Notewise keeps notes in sync. The Family plan costs $60 per year."
    assert attributes(found(text, "pick a note-taking app", "Pricing | Notewise")) == {
        "Notewise": {"pricing_tier": "$60 per year (family)"}
    }


def test_places_and_roles_have_their_own_keys(found):
    place = "## Vik\n\nVik is famous for black sand. Expect to spend $150 a day in Vik."
    assert found(place, "plan a trip to Iceland")["Vik"].attributes["cost_per_day"] == "$150 a day"
    role = "## Data Analyst\n\nThe salary is $60,000 to $80,000 a year."
    assert attributes(found(role, "choose a new career")) == {
        "Data Analyst": {"salary_range": "$60,000 to $80,000 a year"}
    }


def test_figures_stay_with_the_option_that_they_follow(found):
    text = (
        "I tested the Zenith Air 14. It weighs 1.2 kg. The 60 Wh battery lasted 14 hours. "
        "It costs $1,099. By comparison, the Orbit i7 starts at $1,999. Descaling costs $5."
    )
    options = found(text, "choose a laptop")
    assert {name: option.attributes["price"] for name, option in options.items()} == {
        "Zenith Air 14": "$1,099",
        "Orbit i7": "$1,999",
    }


def test_a_goal_with_no_options_gives_none(found):
    assert found(ROUND_UP, "understand how electric motors work") == {}


def test_a_bare_mention_gives_none(found):
    assert found("We rode past a Fjord Mini on the way.", candidate_names=["Fjord Mini"]) == {}


@pytest.mark.parametrize("piece", ["A", "Aa ", "1,", "| ", "[a](", "# \n"])
def test_a_huge_page_of_noise_gives_none(found, piece):
    assert found(piece * 500_000) == {}


def test_a_list_of_downloads_gives_the_platforms(found):
    text = "## Inkwell\n\nInkwell costs $5 a month.\n\n### {}\n\n- App Store\n- Source\n- Linux"
    goal = "pick a note-taking app"
    platforms = found(text.format("Downloads"), goal)["Inkwell"].attributes["platforms"]
    assert platforms == "App Store, Linux"
    assert "platforms" not in found(text.format("Not supported"), goal)["Inkwell"].attributes


def test_one_plan_written_two_ways_is_listed_once(found):
    text = "Inkwell costs $5 a month. Inkwell costs $5/month, or $48 a year."
    options = found(text, "pick a note-taking app")
    assert attributes(options) == {"Inkwell": {"pricing_tier": "$5 a month; $48 a year"}}


def test_cons_that_follow_the_pros_without_a_blank_line_are_cons(found):
    text = "The Fjord Mini costs $900.\n\npros:\n- light\n- folds small.\ncons:\n- hard saddle"
    option = found(text)["Fjord Mini"]
    assert (option.pros, option.cons) == (["light", "folds small"], ["hard saddle"])


def test_a_trip_has_no_people_or_pastimes_among_its_places(found):
    text = "## Ostia\n\nOstia is a port.\n\n## Nightlife\n\nNightlife is lively.\n\n"
    text += "## Romans\n\nMost Romans are proud."
    assert list(found(text, "plan a trip to Rome")) == ["Ostia"]


def test_a_german_phrase_that_opens_a_sentence_is_no_name(found):
    text = "Der Wirbel S5 wiegt 3 kg und ist leise. Im Handel kostet er nicht mehr als 379 Euro."
    assert list(found(text, "Einen Saugroboter kaufen")) == ["Wirbel S5"]


def test_a_table_may_name_options_in_kana_and_latin(found):
    table = "| 機種 | 価格 |\n|-|-|\n| ホムラ HM-30 | 14,800円 |\n| コメット K3 | 6,980円 |"
    assert list(found(table, "炊飯器を選びたい")) == ["ホムラ HM-30", "コメット K3"]
