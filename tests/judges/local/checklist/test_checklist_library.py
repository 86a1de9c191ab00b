from string import Formatter

import pytest

from goalgraph.domain.goals.checklist import criterion_fault
from goalgraph.judges.local.checklist.library import Role, compiled, load_fields, load_library
from goalgraph.judges.local.language import LANGUAGES

GOAL_SLOTS = {
    *("subject", "thing", "it", "noun", "place", "cause", "outcome"),
    *("options", "first", "second", "versus", "old", "new", "whole", "symptom"),
}


@pytest.fixture(params=LANGUAGES)
def library(request):
    return load_library(request.param)


def slots_of(template):
    return {name for _, name, _, _ in Formatter().parse(template) if name}


def test_every_entry_has_two_specialist_and_two_action_facets(library):
    for name, entry in [*library.kinds.items(), *library.topics.items()]:
        roles = [facet.role for facet in entry.facets if not facet.only_with]
        if name != "options":
            assert min(roles.count(Role.SPECIALIST), roles.count(Role.ACTION)) >= 2, name


def test_every_facet_is_a_short_criterion_with_known_slots(library):
    for entry in [*library.kinds.values(), *library.topics.values()]:
        for facet in entry.facets:
            assert slots_of(facet.text) <= GOAL_SLOTS, facet.text
            text = facet.text.format_map(dict.fromkeys(GOAL_SLOTS, "kite"))
            assert criterion_fault(text) is None, text
            assert len(text.split()) <= 10, text


def test_a_kinds_own_lines_name_the_goal(library):
    for kind in library.kinds.values():
        for line in kind.own.splitlines():
            assert set() < slots_of(line) <= GOAL_SLOTS, line


def test_a_concepts_criteria_use_only_slots_that_its_cues_capture(library):
    for concept in library.concepts.values():
        captured = {name for cue in concept.patterns for name in compiled(cue).groupindex}
        for _, template in concept.templates:
            assert slots_of(template) <= GOAL_SLOTS | captured | {"one_x", "doing"}, template


def test_kinds_and_tags_are_spelled_as_the_english_library_has_them(library):
    english = load_library("en")
    kinds = {"any", *english.kinds}
    tags = kinds | set(english.topics) | {topic.area for topic in english.topics.values()}
    assert {kind for topic in library.topics.values() for kind in topic.kinds} <= kinds
    assert {kind for field in load_fields() for kind in field.kinds} <= kinds
    for concept in library.concepts.values():
        assert concept.name in english.concepts
        assert {tag for own, _ in concept.templates for tag in own} <= tags, concept.name
