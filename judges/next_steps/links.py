"""The unread links, on pages already read, that promise most for an open criterion."""

from collections import Counter
from collections.abc import Iterator, Sequence
from urllib.parse import unquote, urljoin, urlsplit

from goalgraph.domain.goals.page import Page
from goalgraph.domain.goals.session import Session
from goalgraph.domain.goals.suggestions import UnreadLink
from goalgraph.domain.text import one_line, shorten
from goalgraph.domain.urls import page_key
from goalgraph.domain.words import terms
from goalgraph.judges.next_steps.vocabulary import listed

MOST_LINKS = 8
MOST_FOR_ONE_CRITERION = 2
MOST_LINKS_OF_A_PAGE = 1_000
MAX_TEXT_CHARS = 120
SUBJECT_BONUS = 0.5
LEAST_SCORE = 1.5
"""One word in common is chance, unless the link also names the goal's subject."""


def unread_links(
    session: Session, open_criteria: Sequence[str], pages: Sequence[Page]
) -> list[UnreadLink]:
    subject = set(terms(session.goal_text))
    wanted = {criterion: set(terms(criterion)) - subject for criterion in open_criteria}
    scored = []
    for page in pages:
        for url, text, path in _web_links(page):
            said = set(terms(f"{text} {path}"))
            bonus = SUBJECT_BONUS if said & subject else 0.0
            for criterion, own in wanted.items():
                if (score := len(said & own) + bonus) >= LEAST_SCORE:
                    link = UnreadLink(url=url, text=text, criterion=criterion, found_on=page.url)
                    scored.append((score, link))

    taken = {page_key(page.url) for page in session.pages}
    served: Counter[str] = Counter()
    best = []
    for _, link in sorted(scored, key=lambda entry: -entry[0]):
        if page_key(link.url) not in taken and served[link.criterion] < MOST_FOR_ONE_CRITERION:
            taken.add(page_key(link.url))
            served[link.criterion] += 1
            best.append(link)
    return best[:MOST_LINKS]


def _web_links(page: Page) -> Iterator[tuple[str, str, str]]:
    for link in (page.links or [])[:MOST_LINKS_OF_A_PAGE]:
        try:
            url = urljoin(page.url, link.url)
            parts = urlsplit(url)
        except ValueError:
            continue
        is_article = listed("listings").isdisjoint(parts.path.lower().split("/"))
        if parts.scheme in ("http", "https") and parts.hostname and is_article:
            yield url, shorten(one_line(link.text), MAX_TEXT_CHARS), unquote(parts.path)
