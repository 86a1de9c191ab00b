"""The table of operations. A new one brings its models, its node and a row."""

from langgraph.types import Command

from goalgraph.domain.evals.contract import SkillEvals
from goalgraph.domain.filing.requests import EvaluatePaths, SuggestPath
from goalgraph.domain.page_kind import RoutePage
from goalgraph.nodes import page_kind, skill_evals
from goalgraph.nodes.filing import operations as filing
from goalgraph.nodes.goals.table import GOAL_OPERATIONS
from goalgraph.nodes.operation import Operation
from goalgraph.nodes.services import Services
from goalgraph.nodes.state import State

__all__ = ["OPERATIONS", "Operation"]


def _evaluate_paths(state: State, services: Services) -> State | Command[str]:
    update = filing.evaluate(state, services)
    if isinstance(update, Command) or "reply" in update:
        return update
    return Command(update=update, goto="drilldown")


OPERATIONS = {
    **GOAL_OPERATIONS,
    "skill_evals": Operation(
        summary="Check each skill's newest output in a repository against its assertions.",
        request=SkillEvals,
        compute=skill_evals.compute,
        writes=(skill_evals.PublishEvals,),
        folder_fields=("root",),
        idempotent=True,
    ),
    "pw_page_kind_route": Operation(
        summary="Tell a page's kind from its probe: a quiz, a document, a wall or unknown.",
        request=RoutePage,
        compute=page_kind.compute,
        read_only=True,
        has_reference=True,
    ),
    "suggest_path": Operation(
        summary="Find a document's home in a wiki, which is a folder or a GROWI address.",
        request=SuggestPath,
        read=filing.open_wiki,
        compute=filing.suggest,
        subgraph="drilldown",
        read_only=True,
        open_world=True,
        wiki_fields=("wiki",),
    ),
    "evaluate_paths": Operation(
        summary="Grade the paths that are proposed for a document in a wiki.",
        request=EvaluatePaths,
        read=filing.gather_proposals,
        compute=_evaluate_paths,
        has_reference=True,
        subgraph="drilldown",
        read_only=True,
        open_world=True,
        wiki_fields=("wiki", "growi_url"),
    ),
}
