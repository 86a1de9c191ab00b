"""The table of operations. A new one brings its models, its steps and a row here."""

from collections.abc import Callable
from dataclasses import dataclass

from pydantic import BaseModel

from goalgraph.domain.evals.contract import SkillEvals
from goalgraph.domain.filing.requests import EvaluatePaths, SuggestPath
from goalgraph.domain.goals import requests
from goalgraph.domain.page_kind import RoutePage
from goalgraph.nodes import page_kind, skill_evals
from goalgraph.nodes.filing import operations as filing
from goalgraph.nodes.goals import (
    create_wrap_up,
    evaluate_page,
    generate_criteria,
    resume_goal,
    suggest_next,
    update_criteria,
)
from goalgraph.nodes.goals.target import SettleGoal, read_open_goal
from goalgraph.nodes.persist import Tool
from goalgraph.nodes.services import Services
from goalgraph.nodes.state import State

Step = Callable[[State, Services], State]


@dataclass(frozen=True)
class Operation:
    summary: str
    """For the callers of the HTTP and MCP servers."""
    request: type[BaseModel]
    compute: Step
    read: Callable[[State, Services], BaseModel] | None = None
    """Its share of read_refs."""
    writes: tuple[type[Tool], ...] = ()
    """The tools that `compute` may call."""
    has_reference: bool = False
    drills_down: bool = False
    """Whether the drilldown runs before `compute`."""
    folder_fields: tuple[str, ...] = ()
    wiki_fields: tuple[str, ...] = ()
    """These and `folder_fields` name what a server reaches only if its owner allows it."""


OPERATIONS = {
    "generate_criteria": Operation(
        summary="Start a research goal, make it the active one, and get its checklist.",
        request=requests.GenerateCriteria,
        read=generate_criteria.read,
        compute=generate_criteria.compute,
        writes=(generate_criteria.StartGoal,),
        has_reference=True,
    ),
    "evaluate_page": Operation(
        summary="Judge a page's text against a goal's checklist, and store quoted findings.",
        request=requests.EvaluatePage,
        read=evaluate_page.read,
        compute=evaluate_page.compute,
        writes=(evaluate_page.RecordPage, SettleGoal),
        has_reference=True,
    ),
    "update_criteria": Operation(
        summary="Add, remove or replace criteria. A checklist holds 4-10.",
        request=requests.UpdateCriteria,
        read=read_open_goal,
        compute=update_criteria.compute,
        writes=(update_criteria.ChangeCriteria,),
    ),
    "resume_goal": Operation(
        summary="Make a goal the active one, and say what is settled and what is open.",
        request=requests.GoalReference,
        read=read_open_goal,
        compute=resume_goal.compute,
        writes=(resume_goal.ActivateGoal,),
    ),
    "create_wrap_up": Operation(
        summary="Finish a goal for good, with a cited conclusion. A draft leaves it open.",
        request=requests.CreateWrapUp,
        read=create_wrap_up.read,
        compute=create_wrap_up.compute,
        writes=(create_wrap_up.FinishGoal, SettleGoal),
        has_reference=True,
    ),
    "suggest_next": Operation(
        summary="Say what to read now: searches, unread links and missing criteria.",
        request=requests.GoalReference,
        read=read_open_goal,
        compute=suggest_next.compute,
    ),
    "skill_evals": Operation(
        summary="Check each skill's newest output in a repository against its assertions.",
        request=SkillEvals,
        compute=skill_evals.compute,
        writes=(skill_evals.PublishEvals,),
        folder_fields=("root",),
    ),
    "pw_page_kind_route": Operation(
        summary="Tell a page's kind from its probe: a quiz, a document, a wall or unknown.",
        request=RoutePage,
        compute=page_kind.compute,
        has_reference=True,
    ),
    "suggest_path": Operation(
        summary="Find a document's home in a wiki, which is a folder or a GROWI address.",
        request=SuggestPath,
        read=filing.open_wiki,
        compute=filing.suggest,
        drills_down=True,
        wiki_fields=("wiki",),
    ),
    "evaluate_paths": Operation(
        summary="Grade the paths that are proposed for a document in a wiki.",
        request=EvaluatePaths,
        read=filing.gather_proposals,
        compute=filing.evaluate,
        has_reference=True,
        drills_down=True,
        wiki_fields=("wiki", "growi_url"),
    ),
}
