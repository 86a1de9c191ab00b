"""update_criteria: edits a checklist, wholly or not at all."""

from goalgraph.domain.goals.coverage import apply_changes
from goalgraph.domain.goals.events import CriteriaUpdated
from goalgraph.domain.goals.requests import CriteriaChanges
from goalgraph.domain.goals.session import progress
from goalgraph.nodes.persist import Outcome, Write
from goalgraph.nodes.services import Services
from goalgraph.nodes.state import State
from goalgraph.storage.lookup import require_open_goal
from goalgraph.storage.writer import Writer


def compute(state: State, services: Services) -> State:
    changes = CriteriaChanges.model_validate(state["request"])
    return {"writes": ChangeCriteria(slug=state["goal"]["slug"], changes=changes).call()}


class ChangeCriteria(Write):
    """Apply edits to the checklist as it stands under the lock."""

    tool_name = "change_criteria"

    slug: str
    changes: CriteriaChanges

    def apply(self, writer: Writer) -> Outcome:
        session = require_open_goal(writer.open(self.slug), self.slug)
        criteria = apply_changes(session.criteria, self.changes)
        writer.record(session, CriteriaUpdated(changes=self.changes, criteria=criteria))
        reply = {
            "criteria": [criterion.model_dump() for criterion in criteria],
            "progress": progress(criteria),
            "changes": {
                "added": len(self.changes.add or ()),
                "removed": len(self.changes.remove or ()),
                "replaced": len(self.changes.replace or ()),
            },
        }
        return Outcome(reply=reply, goal_slug=self.slug)
