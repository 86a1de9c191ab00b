"""The goal that a request works on: finding it, and opening it again under the lock."""

from collections.abc import Iterable

from pydantic import BaseModel

from goalgraph.domain.goals.session import Session
from goalgraph.domain.goals.slugs import same_goal_text
from goalgraph.domain.text import fold
from goalgraph.nodes.persist import Outcome, Write
from goalgraph.nodes.services import Services
from goalgraph.nodes.state import State
from goalgraph.storage.lookup import find_goal, require_open_goal
from goalgraph.storage.writer import Writer


class Target(BaseModel):
    slug: str


def named_slug(state: State) -> str | None:
    """The request's own slug, else its thread's. With neither, the active goal is meant."""
    slug: str | None = state["request"].get("goal_slug") or state.get("thread_goal")
    return slug


def meant_goal(state: State, services: Services) -> Session | None:
    return find_goal(services.workspace, named_slug(state), state["request"].get("goal_text"))


def read_open_goal(state: State, services: Services) -> Target:
    return Target(slug=require_open_goal(meant_goal(state, services), named_slug(state)).goal_slug)


def is_another_goal(session: Session, goal_text: str, criteria: Iterable[str]) -> bool:
    """A client may reword a goal, but then it still sends some of that goal's checklist."""
    stored = {fold(criterion.text) for criterion in session.criteria}
    shares_criteria = any(fold(text) in stored for text in criteria)
    return not same_goal_text(session.goal_text, goal_text) and not shares_criteria


class SettleGoal(Write):
    """Finish a write to this goal that was cut off, if there is one. Otherwise write nothing."""

    tool_name = "settle_goal"

    slug: str

    def apply(self, writer: Writer) -> Outcome:
        writer.open(self.slug)
        return Outcome(goal_slug=self.slug)
