"""The goal operations' rows in the table of operations."""

from langgraph.runtime import get_runtime
from langgraph.types import Command

from goalgraph.domain.goals import requests
from goalgraph.nodes.goals import (
    create_wrap_up,
    evaluate_page,
    generate_criteria,
    resume_goal,
    suggest_next,
    update_criteria,
)
from goalgraph.nodes.goals.target import SettleGoal, read_open_goal
from goalgraph.nodes.operation import Operation
from goalgraph.nodes.services import Services
from goalgraph.nodes.state import Options, State


def _generate_criteria(state: State, services: Services) -> State | Command[str]:
    update = generate_criteria.compute(state, services)
    options = get_runtime(Options).context or Options()
    if options.get("review_criteria") and generate_criteria.has_new_checklist(state):
        return Command(update=update, goto="review_criteria")
    return update


GOAL_OPERATIONS = {
    "generate_criteria": Operation(
        summary="Start a research goal, make it the active one, and get its checklist.",
        request=requests.GenerateCriteria,
        read=generate_criteria.read,
        compute=_generate_criteria,
        detours={"review_criteria": lambda state, _: generate_criteria.review_criteria(state)},
        writes=(generate_criteria.StartGoal,),
        idempotent=True,
        has_reference=True,
    ),
    "evaluate_page": Operation(
        summary="Judge a page's text against a goal's checklist, and store quoted findings.",
        request=requests.EvaluatePage,
        read=evaluate_page.read,
        compute=evaluate_page.compute,
        writes=(evaluate_page.RecordPage, SettleGoal),
        idempotent=True,
        has_reference=True,
    ),
    "update_criteria": Operation(
        summary="Add, remove or replace criteria. A checklist holds 4-10.",
        request=requests.UpdateCriteria,
        read=read_open_goal,
        compute=update_criteria.compute,
        writes=(update_criteria.ChangeCriteria,),
        destructive=True,
    ),
    "resume_goal": Operation(
        summary="Make a goal the active one, and say what is settled and what is open.",
        request=requests.GoalReference,
        read=read_open_goal,
        compute=resume_goal.compute,
        writes=(resume_goal.ActivateGoal,),
        idempotent=True,
    ),
    "create_wrap_up": Operation(
        summary="Finish a goal for good, with a cited conclusion. A draft leaves it open.",
        request=requests.CreateWrapUp,
        read=create_wrap_up.read,
        compute=create_wrap_up.compute,
        writes=(create_wrap_up.FinishGoal, SettleGoal),
        computes_again=True,
        idempotent=True,
        has_reference=True,
    ),
    "suggest_next": Operation(
        summary="Say what to read now: searches, unread links and missing criteria.",
        request=requests.GoalReference,
        read=read_open_goal,
        compute=suggest_next.compute,
        read_only=True,
    ),
}
