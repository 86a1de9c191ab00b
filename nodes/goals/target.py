"""The goal that a request works on: finding it, and opening it again under the lock."""

from pydantic import BaseModel

from goalgraph.domain.goals.requests import CreateWrapUp, EvaluatePage, GoalReference
from goalgraph.domain.goals.session import Criterion, Session
from goalgraph.domain.goals.slugs import same_goal_text
from goalgraph.domain.goals.standing import full_standing
from goalgraph.domain.text import fold
from goalgraph.nodes.persist import Outcome, Write
from goalgraph.nodes.services import Services
from goalgraph.nodes.state import Asked
from goalgraph.storage.lookup import find_goal, require_goal, require_open_goal
from goalgraph.storage.writer import Writer, finish_cut_off_write


class Target(BaseModel):
    slug: str


def named_slug(state: Asked[GoalReference]) -> str | None:
    """The request's own slug, else its thread's. With neither, the active goal is meant."""
    return state.request.goal_slug or state.thread_goal


def meant_goal(state: Asked[GoalReference], services: Services) -> Session | None:
    """None also if the goal found is plainly not the one that the request describes."""
    finish_cut_off_write(services.workspace)
    request = state.request
    session = find_goal(services.workspace, named_slug(state), request.goal_text)
    return None if session and _describes_another(request, session) else session


def read_open_goal(state: Asked[GoalReference], services: Services) -> Target:
    session = require_open_goal(meant_goal(state, services), named_slug(state))
    return Target(slug=session.goal_slug)


def read_any_goal(state: Asked[GoalReference], services: Services) -> Target:
    """Finished or not."""
    return Target(slug=require_goal(meant_goal(state, services), named_slug(state)).goal_slug)


def standing_outcome(writer: Writer, slug: str, *, in_brief: bool = True) -> Outcome:
    warnings = writer.workspace.folder(slug).conflict_warnings()
    reply = full_standing(writer.goal(slug), in_brief=in_brief)
    return Outcome(reply=reply, goal_slug=slug, warnings=warnings)


def _describes_another(request: GoalReference, session: Session) -> bool:
    """A client may reword a goal, but it then names the slug or sends that goal's checklist."""
    if not request.goal_text or same_goal_text(session.goal_text, request.goal_text):
        return False
    stored = {fold(criterion.text) for criterion in session.criteria}
    checklist = request.criteria if isinstance(request, EvaluatePage | CreateWrapUp) else None
    given = {fold(Criterion.model_validate(entry).text) for entry in checklist or ()}
    if request.goal_slug:
        return bool(given) and given.isdisjoint(stored)
    return not given or not given <= stored


class SettleGoal(Write):
    """Finish a write to this goal that was cut off, if there is one. Otherwise write nothing."""

    tool_name = "settle_goal"

    slug: str

    def apply(self, writer: Writer) -> Outcome:
        writer.open(self.slug)
        return Outcome(goal_slug=self.slug)
