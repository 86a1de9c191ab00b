"""refresh: fetches a goal's web pages again, and says what has changed. It stores nothing in it."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field
from http import HTTPStatus
from typing import Literal

import httpx

from goalgraph.domain.errors import CorruptWorkspaceError, ModelError, SourceError
from goalgraph.domain.goals import changes
from goalgraph.domain.goals.claims import Claim
from goalgraph.domain.goals.fold import Goal
from goalgraph.domain.goals.grounding import ground
from goalgraph.domain.goals.matrix import weigh
from goalgraph.domain.goals.page import Page
from goalgraph.domain.goals.requests import GoalReference
from goalgraph.domain.json_values import plain_json
from goalgraph.domain.urls import page_key
from goalgraph.nodes.goals.judging import CALLS_AT_ONCE, brief_of, judge_page
from goalgraph.nodes.goals.target import Target
from goalgraph.nodes.services import Services
from goalgraph.nodes.state import Channels, Json, State
from goalgraph.prompts import load_reference
from goalgraph.storage.origins import digest, note_origin, origin_of

DEAD = (HTTPStatus.NOT_FOUND, HTTPStatus.GONE)


@dataclass
class _Check:
    url: str
    status: Literal["same", "changed", "dead", "unchecked"]
    reason: str = ""
    claims: list[Claim] = field(default_factory=list)
    """What the page would claim now."""
    quotes: list[Json] = field(default_factory=list)
    new_quotes: list[str] = field(default_factory=list)


def compute(state: State[GoalReference, Target], services: Services) -> Channels:
    slug = state.goal.slug
    goal = services.workspace.goal(slug)
    urls = [
        page.url
        for page in goal.session.pages
        if page.relevance != "low" and page.url.lower().startswith(("http://", "https://"))
    ]
    with ThreadPoolExecutor(CALLS_AT_ONCE) as pool:
        checks = list(pool.map(_Checker(goal, services).check, urls))
    changed = [check for check in checks if check.status in ("changed", "dead")]
    unchecked = [check for check in checks if check.status == "unchecked"]
    after = changes.with_claims(goal.evidence, {check.url: check.claims for check in changed})
    reply = {
        "goal_slug": slug,
        "checked": len(checks) - len(unchecked),
        "changes": [
            {"url": c.url, "status": c.status, "quotes": c.quotes, "new_quotes": c.new_quotes}
            for c in changed
        ],
        "unchecked": [{"url": check.url, "reason": check.reason} for check in unchecked],
        **changes.decision(goal.evidence, after),
    }
    warnings = [check.reason for check in changed if check.reason]
    return {"reply": plain_json(reply), "warnings": warnings, "thread_goal": slug}


class _Checker:
    def __init__(self, goal: Goal, services: Services) -> None:
        from goalgraph.sources.fetching import Fetcher
        from goalgraph.sources.guest import Guest, excepted_hosts
        from goalgraph.sources.public_hosts import PublicOnly

        self._goal, self._services, self._slug = goal, services, goal.session.goal_slug
        self._matrix = weigh(goal.evidence)
        self._claims: dict[str, list[Claim]] = {}
        for claim in goal.evidence.claims:
            self._claims.setdefault(page_key(claim.source_url), []).append(claim)
        # An address that the person gave may be private. Where it now redirects to may not.
        given = [page.record.url for page in goal.pages.values() if not page.is_supplied]
        places = [*excepted_hosts(services.settings), *filter(_has_a_host, given)]
        self._own = Fetcher(PublicOnly.but(places), contact=services.settings.contact)
        self._guest = Guest(services.settings)

    def check(self, url: str) -> _Check:
        from goalgraph.sources.fetching import StatusError

        claims = self._claims.get(page_key(url), [])
        try:
            old = self._stored_text(url)
            page = self._fetched(url, old)
        except SourceError as error:
            if isinstance(error, StatusError) and error.status in DEAD:
                gone = dict.fromkeys(claim.quote for claim in claims if claim.quote)
                return _Check(url, "dead", quotes=[{"was": was, "now": None} for was in gone])
            return _Check(url, "unchecked", str(error))
        return self._compared(page, old, claims) if page else _Check(url, "same")

    def _stored_text(self, url: str) -> str:
        """Empty if another client kept none. Its quotes can still be looked for."""
        with suppress(CorruptWorkspaceError):
            if page := self._services.workspace.folder(self._slug).page(url):
                return page.extracted_text
        return ""

    def _fetched(self, url: str, old: str) -> Page | None:
        """None if its text is as stored."""
        from goalgraph.nodes.reading.steps import obstacle_reply
        from goalgraph.sources.reader import read_answer

        origin = origin_of(self._services.workspace, self._slug, url)
        fetcher = self._guest if self._goal.pages[page_key(url)].is_supplied else self._own
        is_of_stored = origin.text_digest == digest(old)
        answer = fetcher.fetch(
            url,
            etag=origin.etag if is_of_stored else None,
            last_modified=origin.last_modified if is_of_stored else None,
        )
        if answer.is_unchanged:
            return None
        document = read_answer(answer)
        if obstacle := obstacle_reply(document, self._services):
            raise SourceError(f"{url}: {obstacle['message']}")
        if digest(document.text) != digest(old):
            return document.page(url).model_copy(update={"url": url})
        seen = {"etag": answer.etag, "last_modified": answer.last_modified}
        noted = origin.model_copy(update=seen | {"text_digest": digest(old)})
        note_origin(self._services.workspace, self._slug, url, noted)
        return None

    def _compared(self, page: Page, old: str, claims: list[Claim]) -> _Check:
        text, old_text = changes.bare(page.extracted_text), changes.bare(old)
        kept = [claim for claim in claims if not claim.quote or changes.holds(text, claim.quote)]
        gone = dict.fromkeys(claim.quote for claim in claims if claim not in kept)
        lines = changes.new_lines(old, page.extracted_text)
        quotes = [{"was": was, "now": changes.successor(was, lines)} for was in gone]
        check = _Check(page.url, "changed" if gone else "same", claims=kept, quotes=quotes)
        if not gone and not (old and self._names_an_option(lines)):
            return check
        try:
            fresh = [c for c in self._judged(page) if not changes.holds(old_text, c.quote)]
        except ModelError as error:
            reason = f"{error} So what {page.url} now says is not weighed."
            return _Check(page.url, "changed" if gone else "unchecked", reason, kept, quotes)
        told = changes.bare(" ".join(str(quote["now"]) for quote in quotes))
        telling = (
            c.quote for c in fresh if c.option and (c.status or c.stance in ("for", "against"))
        )
        check.new_quotes = [q for q in dict.fromkeys(telling) if not changes.holds(told, q)]
        check.claims += fresh
        check.status = "changed" if gone or check.new_quotes else "same"
        return check

    def _names_an_option(self, lines: list[str]) -> bool:
        said = changes.bare(" ".join(lines))
        options = self._goal.session.candidates
        return any(changes.bare(n) in said for c in options for n in (c.name, *c.aliases))

    def _judged(self, page: Page) -> list[Claim]:
        brief = brief_of(self._goal)
        reference = load_reference("evaluate_page", self._services.settings.prompt_dir)
        evaluation, _ = ground(judge_page(self._services, brief, page, reference), brief, page)
        claims = []
        for claim in evaluation.claims:
            known = self._matrix.named(claim.option) if claim.option else None
            option = known.name if known else claim.option
            claims.append(claim.model_copy(update={"source_url": page.url, "option": option}))
        return claims


def _has_a_host(url: str) -> bool:
    with suppress(httpx.InvalidURL, UnicodeError):
        return url.lower().startswith(("http://", "https://")) and bool(httpx.URL(url).host)
    return False
