"""The goal operations' rows in the table of operations."""

from goalgraph.domain.goals import requests
from goalgraph.domain.goals.revising.requests import DeleteGoal
from goalgraph.nodes.goals import (
    create_wrap_up,
    delete_goal,
    evaluate_page,
    generate_criteria,
    resume_goal,
    revise,
    suggest_next,
)
from goalgraph.nodes.goals.target import SettleGoal, read_open_goal
from goalgraph.nodes.operation import AnyOperation, Operation


def _revision(name: str, summary: str, *, idempotent: bool = False) -> dict[str, AnyOperation]:
    row = Operation(
        summary=summary,
        request=revise.RULES[name][0],
        read=revise.read,
        compute=revise.compute,
        writes=(revise.ReviseGoal, revise.StoreVerdicts, delete_goal.RestoreGoal),
        computes_again=True,
        destructive=True,
        idempotent=idempotent,
    )
    return {name: row}


GOAL_OPERATIONS: dict[str, AnyOperation] = {
    "generate_criteria": Operation(
        summary="Start a research goal, make it the active one, and get its checklist.",
        request=requests.GenerateCriteria,
        read=generate_criteria.read,
        compute=generate_criteria.compute,
        detours={"review_criteria": generate_criteria.review_criteria},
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
    **_revision("update_criteria", "Add, remove or replace criteria. A checklist holds 4-10."),
    "resume_goal": Operation(
        summary="Make a goal the active one, and say what is settled and what is open.",
        request=requests.GoalReference,
        read=read_open_goal,
        compute=resume_goal.compute,
        writes=(resume_goal.ActivateGoal,),
        idempotent=True,
    ),
    "create_wrap_up": Operation(
        summary="Finish a goal with a cited conclusion. A draft leaves it open.",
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
    **_revision("update_goal", "Reword a goal or change its constraints.", idempotent=True),
    **_revision(
        "correct",
        "Record the person's own word, which outranks every judge: a tick, a weight, a ruling, a "
        "candidate to add, dismiss, merge, rename or choose, a claim to strike, a quote, a note.",
    ),
    **_revision("rejudge", "Judge stored pages again, with today's judge and checklist."),
    **_revision("remove_page", "Take a page out of a goal, as if it had never been read."),
    **_revision("undo", "Take back a goal's last change. Again, the one before."),
    **_revision("reopen_goal", "Go on with a finished goal. Its wrap-up is kept.", idempotent=True),
    "delete_goal": Operation(
        summary="Move a goal to the workspace's bin. undo with its slug brings it back.",
        request=DeleteGoal,
        compute=delete_goal.compute,
        writes=(delete_goal.BinGoal,),
        destructive=True,
    ),
}
