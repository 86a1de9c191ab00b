"""generate_criteria: starts a goal with a checklist, which the user may review first."""

from typing import Any

from langchain_core.messages import AIMessage
from langgraph.runtime import get_runtime
from langgraph.types import Command, interrupt
from pydantic import BaseModel, TypeAdapter, ValidationError

from goalgraph.domain.errors import describe_faults
from goalgraph.domain.goals.coverage import fresh_criteria
from goalgraph.domain.goals.events import GoalStarted
from goalgraph.domain.goals.opinions import Brief
from goalgraph.domain.goals.requests import Checklist, GenerateCriteria
from goalgraph.domain.goals.slugs import slugify
from goalgraph.domain.token_use import TokenUse
from goalgraph.nodes.persist import Outcome, Write
from goalgraph.nodes.services import Services
from goalgraph.nodes.state import Asked, Channels, Options, State
from goalgraph.storage.writer import Writer


class Known(BaseModel):
    slug: str
    criteria: list[str] | None = None
    """The checklist of this same goal, if it is already under way."""


def read(state: Asked[GenerateCriteria], services: Services) -> Known:
    goal_text = state.request.goal_text
    if session := services.workspace.active_session_for(goal_text):
        return Known(slug=session.goal_slug, criteria=[c.text for c in session.criteria])
    return Known(slug=slugify(goal_text))


def compute(state: State[GenerateCriteria, Known], services: Services) -> Channels | Command[str]:
    request, known = state.request, state.goal
    write = StartGoal(
        slug=known.slug,
        goal_text=request.goal_text,
        constraints=request.constraints or [],
        criteria=request.criteria or known.criteria or [],
    )
    warnings = []
    if not request.criteria and known.criteria is None:
        brief = Brief(goal_text=write.goal_text, constraints=write.constraints)
        opinion = services.judge.write_checklist(brief, state.reference)
        write.criteria, write.judge = opinion.criteria, services.judge.name
        write.token_use, warnings = opinion.token_use, opinion.warnings
    update: Channels = {"writes": write.call(), "warnings": warnings}
    options = get_runtime(Options).context or Options()
    if options.get("review_criteria") and known.criteria is None:
        return Command(update=update, goto="review_criteria")
    return update


def review_criteria(state: State[GenerateCriteria, Known], services: Services) -> Channels:
    """Pause until the user accepts or edits the checklist that is about to be stored.

    This is a node of its own because resuming runs a node again, and the judge should run once.
    """
    (pending,) = state.writes
    assert isinstance(pending, AIMessage)
    write = StartGoal.model_validate(pending.tool_calls[0]["args"])
    question: dict[str, Any] = {
        "goal_text": write.goal_text,
        "criteria": write.criteria,
        "message": "Resume with true to accept this checklist, or with your own list of 4-10.",
    }
    while (answer := interrupt(question)) is not True:
        edited = answer.get("criteria") if isinstance(answer, dict) else answer
        try:
            write.criteria = TypeAdapter(Checklist).validate_python(edited)
        except ValidationError as error:
            question = question | {"problem": describe_faults(error, "criteria")}
        else:
            break
    return {"writes": write.call()}


class StartGoal(Write):
    """Store a new goal, or find it already under way, and make it the active one."""

    tool_name = "start_goal"

    slug: str
    goal_text: str
    constraints: list[str]
    criteria: list[str]
    judge: str | None = None
    token_use: TokenUse | None = None

    def apply(self, writer: Writer) -> Outcome:
        event = GoalStarted(
            goal_slug=self.slug,
            goal_text=self.goal_text,
            constraints=self.constraints,
            criteria=fresh_criteria(self.criteria),
            judge=self.judge,
            token_use=self.token_use,
        )
        session = writer.start(event, activate=True)
        criteria = [criterion.text for criterion in session.criteria]
        outcome = Outcome(
            reply={"criteria": criteria, "goal_slug": session.goal_slug},
            goal_slug=session.goal_slug,
        )
        if criteria != self.criteria or not set(self.constraints) <= set(session.constraints):
            outcome.warnings.append(
                "This goal is already under way, and keeps its constraints and checklist. "
                "Change them with update_goal (`goalgraph edit`) and update_criteria "
                "(`goalgraph criteria`)."
            )
        return outcome
