"""plan and search: what the goal lacks, whether that could change the answer, and the asking."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from langgraph.types import Command, Send

from goalgraph.domain.errors import CorruptWorkspaceError, ModelError, SourceError
from goalgraph.domain.goals.conclusion import Evidence
from goalgraph.domain.goals.matrix import weigh
from goalgraph.domain.goals.page import Page
from goalgraph.domain.goals.suggestions import Query
from goalgraph.domain.text import fold, one_line
from goalgraph.judges.next_steps.queries import drafted_queries
from goalgraph.nodes.research.run import Run, tell
from goalgraph.nodes.research.state import (
    FETCHES_PER_PAGE,
    Loop,
    Search,
    SearchTask,
    Stopped,
    pages_with,
)
from goalgraph.nodes.services import Services
from goalgraph.prompts import load_reference
from goalgraph.sources.search import RefusedError
from goalgraph.storage.lookup import require_open_goal

SEARCHES_PER_ROUND = (11, 6)
"""In the first, which asks after the goal and each criterion, and in the others."""
MOST_IDLE_ROUNDS = 2
SAMPLE_PAGES = 30
THE_GOAL, THE_PERSON = "goal", "person"
DECISIVE = ("constraint", "conflict", "source", "case_against")


def plan(state: Loop, services: Services) -> Command[str]:
    run, slug = Run.of(state, services), state["slug"]
    require_open_goal(services.workspace.session(slug), slug)
    evidence = services.workspace.evidence(slug)
    asked = {search["need"] for search in state["searches"]}
    # A goal's words that its pages use most make the best searches. Before any page, hits do.
    sample = relevant_pages(evidence, slug, services) or _hits_as_pages(state, run)
    unasked = [draft for draft in drafted_queries(evidence, sample) if _need(draft) not in asked]
    if stopped := _why_stop(state, run, evidence, unasked):
        return Command(update={"stopped": stopped}, goto="finish")

    is_scouting = not sample and not state["searches"]
    number = state["round"] if state["is_scouting"] else state["round"] + 1
    new, warnings = _new_searches(state, number, evidence, [] if is_scouting else unasked, services)
    if not state["is_scouting"]:
        tell("round", round=number, searches=[search["query"] for search in new])
    tasks = [
        SearchTask(
            slug=slug,
            run=state["run"],
            deadline=state["deadline"],
            number=place,
            query=search["query"],
            backend=backend,
        )
        for place, search in enumerate(new, len(state["searches"]))
        for backend in run.backends
        if backend not in state["refused"]
    ]
    update = Loop(
        round=number,
        searches=[*state["searches"], *new],
        own_searches=[],
        warnings=warnings,
        is_scouting=is_scouting,
    )
    return Command(update=update, goto=[Send("search", task) for task in tasks] or "choose")


def search(task: SearchTask, services: Services) -> Loop:
    """One back end's answer to one query. Its failure is a warning, and stops nothing."""
    run, name = Run.of(task, services), task["backend"]
    if (kept := run.hits(task["number"], name)) is not None:
        return {"search_outcomes": ["answered"] if kept else []}
    if run.halt(task["deadline"]):
        return {}
    try:
        found = run.search(name, task["query"])
        if faults := run.keep_hits(task["number"], name, found.hits):
            raise RefusedError(faults[0])
    except SourceError as error:
        tell("search", query=task["query"], backend=name, hits=0, failure=str(error))
        run.keep_hits(task["number"], name, [])
        refused = [name] if isinstance(error, RefusedError) else []
        return {"warnings": [str(error)], "refused": refused, "search_outcomes": ["failed"]}
    tell("search", query=task["query"], backend=name, hits=len(found.hits), failure=None)
    return {"warnings": found.warnings, "search_outcomes": ["answered"]}


def relevant_pages(evidence: Evidence, slug: str, services: Services) -> list[Page]:
    """The latest few that were on the goal's subject."""
    folder = services.workspace.folder(slug)

    def stored() -> Iterator[Page]:
        for record in reversed(evidence.pages):
            with suppress(CorruptWorkspaceError):  # a damaged copy only makes the plan thinner
                if record.relevance != "low" and (page := folder.page(record.url)):
                    yield page

    return list(islice(stored(), SAMPLE_PAGES))


def _hits_as_pages(state: Loop, run: Run) -> list[Page]:
    searches = (n for n, search in enumerate(state["searches"]) if search["need"] == THE_GOAL)
    hits = (hit for n in searches for backend in run.backends for hit in run.hits(n, backend) or ())
    return [Page(url="hit:", title=h.title, extracted_text=h.snippet) for h in hits if h.snippet]


def fetches_left(state: Loop) -> int:
    tried = len(state["pages"]) - len(pages_with(state, "declined"))
    return FETCHES_PER_PAGE * state["request"]["max_pages"] - tried


def places_left(state: Loop) -> int:
    return state["request"]["max_pages"] - len(pages_with(state, "added"))


def searches_left(state: Loop) -> int:
    return state["request"]["max_searches"] - len(state["searches"])


def _why_stop(state: Loop, run: Run, evidence: Evidence, unasked: list[Query]) -> Stopped | None:
    halt = run.halt(state["deadline"])
    if halt == "cancelled":
        return halt
    if not state["own_searches"] and _is_settled(state, evidence, unasked):
        return "settled"
    has_pages_to_come = fetches_left(state) > 0 or pages_with(state, "judged")
    if halt or places_left(state) <= 0 or not has_pages_to_come:
        return "budget"
    if state["idle_rounds"] >= MOST_IDLE_ROUNDS and not state["own_searches"]:
        return "nothing_new"
    return None


def _is_settled(state: Loop, evidence: Evidence, unasked: list[Query]) -> bool:
    """The checklist is covered; and of options, one leads clearly, and was sought to be upset."""
    if not all(criterion.covered for criterion in evidence.criteria):
        return False
    matrix = weigh(evidence)
    if matrix.obstacle == "no_options":
        return True
    has_doubts = any(draft.purpose in DECISIVE for draft in unasked)
    return matrix.obstacle is None and not has_doubts


def _new_searches(
    state: Loop, number: int, evidence: Evidence, unasked: list[Query], services: Services
) -> tuple[list[Search], list[str]]:
    can_ask = set(Run.of(state, services).backends) - set(state["refused"])
    room = min(SEARCHES_PER_ROUND[number > 1], searches_left(state)) if can_ask else 0
    given = [(query, f"{THE_PERSON}|{query}") for query in state["own_searches"]]
    if not state["searches"]:
        given.append((evidence.goal_text, THE_GOAL))
    drafts, warnings = _mixed(unasked)[: max(0, room - len(given))], []
    worded = [draft.query for draft in drafts]
    if drafts:
        reference = load_reference("suggest_next", services.settings.prompt_dir)
        try:
            worded = services.judge.write_queries(evidence.goal_text, drafts, reference)
        except ModelError as error:
            warnings.append(f"{error} The searches are made of the goal's own words instead.")
    new, seen = [], {fold(search["query"]) for search in state["searches"]}
    for query, need in [*given, *zip(worded, map(_need, drafts), strict=True)]:
        if fold(query) not in seen:
            seen.add(fold(query))
            new.append(Search(query=one_line(query), need=need, round=number))
    return new[:room], warnings


def _mixed(drafts: list[Query]) -> list[Query]:
    """What could change the leader, then the open criteria, then the matrix's empty cells."""
    return sorted(drafts, key=lambda d: (d.purpose not in DECISIVE, d.purpose == "cell"))


def _need(draft: Query) -> str:
    return f"{draft.purpose}|{draft.candidate or ''}|{draft.criterion}"
