import pytest

from goalgraph.judges.local.page.cores import criterion_cores, subject_of


@pytest.mark.parametrize(
    ("goal", "criteria", "expected"),
    [
        ("Move to Oslo", ["Typical rents in Oslo", "Schools"], ["rents", "Schools"]),
        ("Move to Oslo", ["Oslo", "Tips", "?"], ["Oslo", "Tips", "?"]),
        ("学习吉他", ["吉他价格", "吉他和弦", "吉他保养"], ["价格", "和弦", "保养"]),
    ],
)
def test_a_core_lacks_the_framing_and_the_subject_but_is_never_empty(
    models, goal, criteria, expected
):
    assert criterion_cores(goal, criteria, models.embedder(english=True)) == expected


@pytest.mark.parametrize(
    ("core", "expected"),
    [("Winter camping", "a light tent"), ("Winter storms", "a light tent for winter camping")],
)
def test_only_a_criterion_with_no_word_of_its_own_narrows_the_subject(core, expected):
    assert subject_of(core, "a light tent for winter camping") == expected
