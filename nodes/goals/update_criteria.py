"""update_criteria: edits a checklist, wholly or not at all."""

from goalgraph.domain.goals.coverage import apply_changes
from goalgraph.domain.goals.events import CriteriaUpdated
from goalgraph.domain.goals.requests import CriteriaChanges
from goalgraph.domain.goals.session import Session, progress
from goalgraph.nodes.persist import Outcome, Write
from goalgraph.nodes.services import Services
from goalgraph.nodes.state import State
from goalgraph.storage.lookup import require_open_goal
from goalgraph.storage.writer import Writer


def compute(state: State, services: Services) -> State:
    changes = CriteriaChanges.model_validate(state["request"])
    goal = state["goal"]
    write = ChangeCriteria(slug=goal["slug"], changes=changes, seen_seq=goal["last_seq"])
    return {"writes": write.call()}


class ChangeCriteria(Write):
    """Apply edits to the checklist as it stands under the lock."""

    tool_name = "change_criteria"

    slug: str
    changes: CriteriaChanges
    seen_seq: int

    def apply(self, writer: Writer) -> Outcome:
        session = require_open_goal(writer.open(self.slug), self.slug)
        criteria = session.criteria
        if not self._is_done(writer, session):
            criteria = apply_changes(criteria, self.changes)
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

    def _is_done(self, writer: Writer, session: Session) -> bool:
        """A thread that is resumed runs this again, though it may have died after the write."""
        since = (session.last_seq or 0) - self.seen_seq
        events = writer.workspace.folder(self.slug).events_after(self.seen_seq, since)
        return any(isinstance(e, CriteriaUpdated) and e.changes == self.changes for e in events)
