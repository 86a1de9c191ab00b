import pytest

from goalgraph.domain.goals.opinions import Brief
from goalgraph.judges.local.goal_kind import goal_kind


@pytest.mark.parametrize(
    ("goal_text", "kind"),
    [
        ("buy a laptop for my new job", "buying"),
        ("a quiet dishwasher", "buying"),
        ("pick a CRM for a small team", "services"),
        ("3 days in Rome", "travel"),
        ("move from teaching into a UX career", "careers"),
        ("Is coffee bad for you?", "research"),
        ("adopt a cat", "other"),
    ],
)
def test_a_goal_has_a_kind(models, goal_text, kind):
    assert goal_kind(Brief(goal_text=goal_text), models) == kind
