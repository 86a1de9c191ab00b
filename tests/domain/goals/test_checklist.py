import pytest

from goalgraph.domain.goals.checklist import checklist_faults

SOUND = [f"Measured range at {speed} km/h" for speed in range(20, 26)]


def test_a_sound_checklist_has_no_faults():
    assert checklist_faults([*SOUND, "Check valve sizes", "坡道通勤的实际续航"]) == []


def test_the_count_is_checked():
    assert checklist_faults(SOUND[:5]) == ["A checklist has 6-10 criteria, not 5."]


@pytest.mark.parametrize(
    ("criterion", "fault"),
    [
        ("Range", "3-8 words"),
        ("x" * 120, "longer than"),
        ("How far does it go?", "question"),
        ("Find out the range", "order"),
        ("The battery lasts long.", "sentence"),
        ("measured RANGE at 20 km/h", "repeats"),
    ],
)
def test_each_fault_is_named(criterion, fault):
    (found,) = checklist_faults([*SOUND, criterion])
    assert fault in found
