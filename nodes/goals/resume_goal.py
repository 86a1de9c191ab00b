"""resume_goal: makes a goal the active one, and says where it stands."""

from goalgraph.domain.goals.standing import standing
from goalgraph.nodes.persist import Outcome, Write
from goalgraph.nodes.services import Services
from goalgraph.nodes.state import State
from goalgraph.storage.lookup import require_open_goal
from goalgraph.storage.writer import Writer


def compute(state: State, services: Services) -> State:
    return {"writes": ActivateGoal(slug=state["goal"]["slug"]).call()}


class ActivateGoal(Write):
    """Make a stored goal the active one."""

    tool_name = "activate_goal"

    slug: str

    def apply(self, writer: Writer) -> Outcome:
        session = require_open_goal(writer.open(self.slug), self.slug)
        writer.activate(session)
        return Outcome(reply=standing(session), goal_slug=self.slug)
