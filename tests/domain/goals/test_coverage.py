from dataclasses import replace

from hypothesis import given
from hypothesis import strategies as st

from goalgraph.domain.goals.coverage import Coverage, add_scores

TEXTS = [f"Criterion {letter}" for letter in "ABCDEFG"]
score = st.sampled_from([0, 0.29, 0.3, 0.69, 0.7, 0.8, 1]) | st.floats(0, 1)
pages = st.lists(st.lists(score, min_size=len(TEXTS), max_size=len(TEXTS)), min_size=1, max_size=6)


def fresh_criteria(texts):
    return [Coverage() for _ in texts]


def scored(criteria, values):
    after = [replace(criterion) for criterion in criteria]
    add_scores(after, values)
    return after


def covered(criteria):
    return {place for place, criterion in enumerate(criteria) if criterion.covered}


@given(pages)
def test_best_is_the_maximum_and_sources_counts_scores_from_three_tenths(pages):
    criteria = fresh_criteria(TEXTS)
    for values in pages:
        criteria = scored(criteria, values)
    for criterion, column in zip(criteria, zip(*pages, strict=True), strict=True):
        assert criterion.best_relevance == max(column)
        assert criterion.sources == sum(value >= 0.3 for value in column)


@given(pages)
def test_a_page_ticks_its_three_deepest_open_criteria_and_unticks_none(pages):
    criteria = fresh_criteria(TEXTS)
    for values in pages:
        before = covered(criteria)
        criteria = scored(criteria, values)
        ticked = covered(criteria) - before
        eligible = {place for place, value in enumerate(values) if value >= 0.7} - before
        assert before <= covered(criteria)
        assert ticked <= eligible
        assert len(ticked) == min(3, len(eligible))
        for winner in ticked:
            for loser in eligible - ticked:
                assert (values[winner], -winner) > (values[loser], -loser)


def test_a_capped_criterion_waits_for_another_deep_page():
    criteria = scored(fresh_criteria(TEXTS), [0.9, 0.9, 0.9, 0.9, 0, 0, 0])
    assert (criteria[3].covered, criteria[3].best_relevance) == (False, 0.9)
    criteria = scored(criteria, [0, 0, 0, 0.6, 0, 0, 0])
    assert not criteria[3].covered
    assert scored(criteria, [1, 1, 1, 0.7, 0, 0, 0])[3].covered
