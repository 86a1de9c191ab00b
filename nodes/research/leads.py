"""Ranks pages that are not yet fetched, by what their hits and links say of them."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from math import sqrt
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from goalgraph.domain.words import terms

if TYPE_CHECKING:
    from goalgraph.judges.local.models import Embedder

MOST_SNIPPETS = 3
MOST_EMBEDDED = 40
RANK_OFFSET = 4
"""A hit at rank r, from 0, counts RANK_OFFSET / (RANK_OFFSET + r)."""
SUBJECT_WEIGHT = 2.0
SERVED_DECAY = 0.5
"""A search counts for this much again with each page that is taken from its hits."""
SAME_SITE_DECAY = 0.9


@dataclass(eq=False)
class Lead:
    url: str
    title: str
    snippets: list[str] = field(default_factory=list)
    votes: dict[str, float] = field(default_factory=dict)
    """By the search that found it, how high it came there."""
    fit: float = 0.0
    """From 0 to 1: how plainly its title and snippets are on the goal's subject."""

    @property
    def text(self) -> str:
        return " ".join([self.title, *self.snippets[:MOST_SNIPPETS]])

    @property
    def query(self) -> str:
        return max(self.votes, key=self.votes.__getitem__)

    def found(self, query: str, rank: int, weight: float, snippet: str = "") -> None:
        vote = weight * RANK_OFFSET / (RANK_OFFSET + rank)
        self.votes[query] = max(vote, self.votes.get(query, 0.0))
        if snippet and snippet not in self.snippets:
            self.snippets.append(snippet)


def fit_by_words(leads: Sequence[Lead], goal_text: str) -> None:
    wanted = set(terms(goal_text))
    shared = [len(wanted.intersection(terms(lead.text))) for lead in leads]
    for lead, count in zip(leads, shared, strict=True):
        lead.fit = count / max(1, *shared)


def fit_by_meaning(leads: Sequence[Lead], goal_text: str, embedder: "Embedder") -> None:
    likely = sorted(leads, key=lambda lead: -sum(lead.votes.values()))[:MOST_EMBEDDED]
    vectors = embedder.embed([goal_text, *(lead.text for lead in likely)])
    cosines = (vectors[1:] @ vectors[0]).clip(min=1e-6)
    for lead, cosine in zip(likely, cosines, strict=True):
        lead.fit = float(cosine / cosines.max())


def best_first(leads: Iterable[Lead], sites_read: Iterable[str]) -> Iterator[Lead]:
    """Each next one serves the searches, and comes from the sites, that have had least so far."""
    left, sites, served = list(leads), Counter(map(site_of, sites_read)), Counter[str]()

    def promise(lead: Lead) -> float:
        votes = sum(vote * SERVED_DECAY ** served[query] for query, vote in lead.votes.items())
        return (sqrt(votes) + SUBJECT_WEIGHT * lead.fit) * SAME_SITE_DECAY ** min(
            sites[site_of(lead.url)], 3
        )

    while left:
        lead = max(left, key=promise)
        left.remove(lead)
        sites[site_of(lead.url)] += 1
        served[lead.query] += 1
        yield lead


def site_of(url: str) -> str:
    try:
        return (urlsplit(url).hostname or "").removeprefix("www.")
    except ValueError:
        return ""
