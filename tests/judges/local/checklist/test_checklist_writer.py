import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from goalgraph.domain.goals.checklist import checklist_faults
from goalgraph.domain.goals.opinions import Brief
from goalgraph.judges.local.checklist import write_checklist
from goalgraph.judges.local.checklist.library import LANGUAGES, Role, load_library


@pytest.fixture(scope="module")
def write(models):
    def write(goal, *constraints):
        opinion = write_checklist(Brief(goal_text=goal, constraints=list(constraints)), models)
        assert checklist_faults(opinion.criteria) == []
        return opinion

    return write


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_entry_has_two_specialist_and_two_action_facets(language):
    library = load_library(language)
    for name, entry in [*library.kinds.items(), *library.topics.items()]:
        roles = [facet.role for facet in entry.facets if not facet.only_with]
        if name != "options":
            assert min(roles.count(Role.SPECIALIST), roles.count(Role.ACTION)) >= 2, name


@pytest.mark.parametrize(
    ("goal", "expected"),
    [
        ("Choose an e-bike under $2000", "Total cost under $2000"),
        ("Ours died. I need a new dishwasher", "Dishwasher repair rates and lifespan by brand"),
        ("Should I lease or buy a car?", "Leasing and buying a car compared head to head"),
        ("<b>learn to juggle</b> 🤹", "Common beginner mistakes in juggling"),
        ("Einen Staubsauger kaufen", "Staubsauger im unabhängigen Praxistest"),
        ("计划去云南旅游", "云南住宿区域的选择"),
        ("カフェを開業したい", "カフェの利益率と損益分岐点"),
    ],
)
def test_the_list_belongs_to_the_goal(write, goal, expected):
    assert expected in write(goal).criteria


def test_an_accessory_does_not_get_the_topic_of_its_device(write):
    assert any("battery" in text for text in write("Buy a laptop").criteria)
    assert not any("battery" in text for text in write("Buy a laptop bag").criteria)


def test_each_constraint_is_kept_or_warned_of(write):
    constraints = [f"must seat {count} people" for count in range(100, 150)]
    opinion = write("Buy a tent", *constraints)
    listed, warned = " ".join(opinion.criteria), " ".join(opinion.warnings)
    assert all((str(count) in listed) != (str(count) in warned) for count in range(100, 150))


def test_another_language_gets_english_and_a_warning(write):
    (warning,) = write("Хочу купить ноутбук").warnings
    assert "in English" in warning


@settings(max_examples=40)
@given(goal=st.text(), constraints=st.lists(st.text(), max_size=9))
def test_any_text_gives_the_same_sound_list_twice(write, goal, constraints):
    assert write(goal, *constraints) == write(goal, *constraints)
