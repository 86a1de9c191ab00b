"""The table of operations. A new one brings its models, its node and a row."""

from goalgraph.domain.evals.contract import SkillEvals
from goalgraph.domain.filing.requests import EvaluatePaths, SuggestPath
from goalgraph.domain.goals.requests import GoalReference
from goalgraph.domain.page_kind import RoutePage
from goalgraph.nodes import lookups, page_kind, skill_evals
from goalgraph.nodes.asking.operation import ASK
from goalgraph.nodes.filing import operations as filing
from goalgraph.nodes.goals.table import GOAL_OPERATIONS
from goalgraph.nodes.goals.target import read_any_goal
from goalgraph.nodes.operation import AnyOperation, Operation
from goalgraph.nodes.reading import operation as reading
from goalgraph.nodes.research import operation as research
from goalgraph.nodes.research import refresh
from goalgraph.nodes.research.state import Research

OPERATIONS: dict[str, AnyOperation] = {
    **GOAL_OPERATIONS,
    "read_sources": Operation(
        summary="Fetch addresses and open files, and judge each page as evaluate_page does.",
        request=reading.ReadSources,
        read=reading.read,
        subgraph="reading",
        compute=reading.compute,
        idempotent=True,
        open_world=True,
    ),
    "research": Operation(
        summary="Search for what a goal lacks, and read the best pages, until it is settled.",
        request=Research,
        read=research.read,
        subgraph="researching",
        compute=research.compute,
        outlives_a_kill=True,
        pauses=True,
        open_world=True,
    ),
    "refresh": Operation(
        summary="Fetch a goal's web pages again: what has changed, and does the decision stand?",
        request=GoalReference,
        read=read_any_goal,
        compute=refresh.compute,
        read_only=True,
        open_world=True,
    ),
    "ask": ASK,
    "list_goals": Operation(
        summary="List the goals, latest first, each with its progress.",
        request=lookups.ListGoals,
        compute=lookups.list_goals,
        read_only=True,
    ),
    "search_evidence": Operation(
        summary="Find words in the findings and pages that were read.",
        request=lookups.SearchEvidence,
        compute=lookups.search_evidence,
        read_only=True,
    ),
    "skill_evals": Operation(
        summary="Check each skill's newest output in a repository against its assertions.",
        request=SkillEvals,
        compute=skill_evals.compute,
        writes=(skill_evals.PublishEvals,),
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
    ),
    "evaluate_paths": Operation(
        summary="Grade the paths that are proposed for a document in a wiki.",
        request=EvaluatePaths,
        read=filing.gather_proposals,
        compute=filing.evaluate,
        has_reference=True,
        subgraph="drilldown",
        read_only=True,
        open_world=True,
    ),
}
