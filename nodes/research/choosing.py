"""choose and review: which of the hits and links to fetch, and the person's say in that."""

import time
from collections.abc import Iterator
from itertools import islice
from math import ceil

from langgraph.types import Command, Send, interrupt
from pydantic import ValidationError

from goalgraph.domain.errors import describe_faults
from goalgraph.domain.goals.events import PageRemoved
from goalgraph.domain.goals.session import Session
from goalgraph.domain.json_values import plain_json
from goalgraph.domain.urls import page_key, without_credentials
from goalgraph.judges.next_steps.links import unread_links
from goalgraph.nodes.research import leads as ranking
from goalgraph.nodes.research.leads import Lead
from goalgraph.nodes.research.planning import (
    THE_PERSON,
    fetches_left,
    places_left,
    relevant_pages,
    searches_left,
)
from goalgraph.nodes.research.run import Run, tell
from goalgraph.nodes.research.state import (
    FETCHES_PER_PAGE,
    Loop,
    ReadTask,
    Steering,
    TriedPage,
    changed,
    pages_with,
)
from goalgraph.nodes.services import Services
from goalgraph.nodes.state import Json
from goalgraph.storage.lookup import require_open_goal
from goalgraph.storage.research_runs import Discards

PAGES_PER_ROUND = 4
PAID_FETCHES_PER_PAGE = 1.5
"""Where each page that is judged costs a call."""
OLD_SEARCH_WEIGHT, OWN_SEARCH_WEIGHT = 0.5, 4.0
LINK_RANK, NEXT_PAGE_WEIGHT = 2, 4.0
LEAST_FIT = 0.1
MOST_PASSED_SHOWN = 10
MAX_URL_CHARS = 2_000
NEXT_PAGE = "Next page"


def choose(state: Loop, services: Services) -> Command[str]:
    run, slug = Run.of(state, services), state["slug"]
    if halt := run.halt(state["deadline"]):
        return Command(update={"stopped": halt}, goto="finish")
    if state["is_scouting"]:
        return Command(goto="plan")
    session = require_open_goal(services.workspace.session(slug), slug)
    leads, passed = _leads(state, run, session, services)
    _measure_fit(leads, session.goal_text, services)
    ranked = ranking.best_first(leads, (page.url for page in session.pages))

    per_page = FETCHES_PER_PAGE if services.judge.name == "local" else PAID_FETCHES_PER_PAGE
    wanted = ceil(per_page * min(PAGES_PER_ROUND, places_left(state)))
    chosen = {
        lead.url: _tried(lead, number)
        for number, lead in enumerate(
            islice(ranked, max(0, min(wanted, fetches_left(state)))), len(state["pages"])
        )
    }
    passed += [(lead, "Others promise more.") for lead in islice(ranked, MOST_PASSED_SHOWN)]
    tell(
        "choice",
        chosen=list(map(_shown, chosen.values())),
        passed=[{"url": lead.url, "title": lead.title, "reason": why} for lead, why in passed],
    )
    if not chosen and not pages_with(state, "judged"):
        is_spent = searches_left(state) <= 0
        if is_spent or not any(s["round"] == state["round"] for s in state["searches"]):
            stopped = "budget" if is_spent else "nothing_new"
            return Command(update={"stopped": stopped}, goto="finish")
    update = Loop(pages=chosen, chosen_at=time.time())
    if chosen and state["request"]["review"]:
        return Command(update=update, goto="review")
    return Command(update=update, goto=_reads(state, list(chosen.values()), state["deadline"]))


def review(state: Loop, services: Services) -> Command[str]:
    """A node of its own, because resuming runs a node again."""
    chosen = pages_with(state, "chosen")
    question: Json = {
        "round": state["round"],
        "pages": list(map(_shown, chosen)),
        "message": "Answer with true to read these, a list of the addresses to read, "
        '{"pages": [...], "search": [...]} to add searches too, or false to stop.',
    }
    while True:
        answer = interrupt(question)
        if answer is False:
            return Command(update={"stopped": "cancelled"}, goto="finish")
        try:
            steering = _steering(answer, {page["url"] for page in chosen})
            break
        except ValidationError as error:
            question = question | {"problem": describe_faults(error)}
        except LookupError:
            question = question | {"problem": "pages: each should be one of those offered"}
    kept = [page for page in chosen if steering.pages is None or page["url"] in steering.pages]
    declined = [changed(p, "declined", "You passed it over.") for p in chosen if p not in kept]
    for page in declined:
        tell("page", **page)
    # The person's time is not the run's.
    deadline = state["deadline"] and state["deadline"] + time.time() - state["chosen_at"]
    update = Loop(
        pages={page["url"]: page for page in declined},
        own_searches=plain_json(steering.search),
        deadline=deadline,
    )
    return Command(update=update, goto=_reads(state, kept, deadline))


def _measure_fit(leads: list[Lead], goal_text: str, services: Services) -> None:
    """By meaning where the local models are loaded anyway."""
    from goalgraph.judges.local import LocalJudge
    from goalgraph.judges.local.language import is_english

    if isinstance(judge := services.judge, LocalJudge):
        embedder = judge.models.embedder(english=is_english(goal_text))
        ranking.fit_by_meaning(leads, goal_text, embedder)
    else:
        ranking.fit_by_words(leads, goal_text)


def _steering(answer: object, offered: set[str]) -> Steering:
    fields = {} if answer is True else answer if isinstance(answer, dict) else {"pages": answer}
    steering = Steering.model_validate(fields)
    if not offered.issuperset(steering.pages or ()):
        raise LookupError
    return steering


def _reads(state: Loop, pages: list[TriedPage], deadline: float | None) -> list[Send] | str:
    slug, run = state["slug"], state["run"]
    tasks = (ReadTask(slug=slug, run=run, deadline=deadline, page=page) for page in pages)
    return [Send("read", task) for task in tasks] or "assess"


def _leads(
    state: Loop, run: Run, session: Session, services: Services
) -> tuple[list[Lead], list[tuple[Lead, str]]]:
    """Those that may be fetched, and those new in this round that may not, with the reason."""
    found: dict[str, Lead] = {}

    def lead(url: str, title: str) -> Lead:
        return found.setdefault(page_key(url), Lead(plain_json(without_credentials(url)), title))

    for number, search in enumerate(state["searches"]):
        weight = 1.0 if search["round"] == state["round"] else OLD_SEARCH_WEIGHT
        weight *= OWN_SEARCH_WEIGHT if search["need"].startswith(THE_PERSON) else 1
        for backend in run.backends:
            for rank, hit in enumerate(run.hits(number, backend) or ()):
                if backend == "folder" or _is_on_the_web(hit.url):
                    lead(hit.url, hit.title).found(search["query"], rank, weight, hit.snippet)
    if run.is_online:
        for url, text, page_url, weight in _links(state, session, services):
            query = state["pages"][page_url]["query"] if page_url in state["pages"] else ""
            lead(url, text).found(query or f"a link on {page_url}", LINK_RANK, weight)

    events = services.workspace.goal(session.goal_slug).standing_events
    removed = (event.url for event in events if isinstance(event, PageRemoved))
    for url in (*state["pages"], *(page.url for page in session.pages), *removed):
        found.pop(page_key(url), None)
    discarded = Discards.of(services.workspace, session).among([one.url for one in found.values()])
    latest = {search["query"] for search in state["searches"] if search["round"] == state["round"]}
    passed = [
        (one, "An earlier run discarded it.")
        for one in found.values()
        if one.url in discarded and latest & one.votes.keys()
    ]
    return [one for one in found.values() if one.url not in discarded], passed


def _links(
    state: Loop, session: Session, services: Services
) -> Iterator[tuple[str, str, str, float]]:
    slug = session.goal_slug
    pages = relevant_pages(services.workspace.evidence(slug), slug, services)
    for page in pages:
        for link in (page.links or ())[:1]:
            if link.text == NEXT_PAGE and _is_on_the_web(link.url):
                yield link.url, f"{page.title} (next page)", page.url, NEXT_PAGE_WEIGHT
    open_criteria = [criterion.text for criterion in session.criteria if not criterion.covered]
    for unread in unread_links(session, open_criteria, pages):
        if _is_on_the_web(unread.url):
            yield unread.url, unread.text, unread.found_on, 1.0


def _is_on_the_web(url: str) -> bool:
    is_http = url.lower().startswith(("http://", "https://"))
    return is_http and len(url) <= MAX_URL_CHARS and bool(ranking.site_of(url))


def _tried(lead: Lead, number: int) -> TriedPage:
    return TriedPage(
        url=lead.url,
        stored_as=lead.url,
        number=number,
        title=lead.title,
        query=lead.query,
        promise=round(max(lead.fit, LEAST_FIT) * sum(lead.votes.values()), 3),
        status="chosen",
        reason="",
        relevance=None,
    )


def _shown(page: TriedPage) -> Json:
    return {"url": page["url"], "title": page["title"], "query": page["query"]}
