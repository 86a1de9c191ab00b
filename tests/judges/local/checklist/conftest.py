import pytest

from goalgraph.domain.goals.checklist import checklist_faults
from goalgraph.domain.goals.opinions import Brief
from goalgraph.judges.local.checklist import write_checklist


@pytest.fixture(scope="module")
def write(models):
    def write(goal, *constraints):
        opinion = write_checklist(Brief(goal_text=goal, constraints=list(constraints)), models)
        assert checklist_faults(opinion.criteria) == []
        assert max(len(text.split()) for text in opinion.criteria) <= 10
        return opinion

    return write
