"""Chooses the passages worth a model's time, by their words alone."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from goalgraph.domain.words import terms
from goalgraph.judges.layout import Passage, Span, split_sections, width

WINDOW_CHARS = 2_000
MOST_WINDOWS = 50
MOST_WIDTH = 16_000
"""What the models read of a page, however long it is: about 3,600 tokens."""
CRITERION_WIDTH = 2_000
SENTENCE_COST = 10
NEIGHBOUR_SHARE = 0.3


@dataclass(frozen=True)
class Excerpt:
    passage: Passage
    heading: str
    body: str
    closes_section: bool
    terms: list[str]
    """Of the body."""


def skim(text: str, goal: str, criteria: Sequence[str]) -> list[Excerpt]:
    """In page order. Of a long page the goal picks half, and the criteria share the rest."""
    queries = [frozenset(terms(each)) for each in (goal, *criteria)]
    excerpts = [excerpt for part in _parts(text, queries) for excerpt in _excerpts(text, part)]
    costs = [width(each.body) + SENTENCE_COST * len(each.passage.sentences) for each in excerpts]
    if sum(costs) <= MOST_WIDTH:
        return excerpts
    held = [{*excerpt.terms, *terms(excerpt.heading)} for excerpt in excerpts]
    # The goal's half is the same for any checklist, so a new criterion reads little that is new.
    chosen = set(_choose(held, queries[:1], costs, MOST_WIDTH // 2))
    unpaid = [cost * (place not in chosen) for place, cost in enumerate(costs)]
    budget = min(MOST_WIDTH // 2, CRITERION_WIDTH * len(criteria))
    chosen.update(_choose(held, queries[1:], unpaid, budget))
    return [excerpts[place] for place in sorted(chosen)]


def _excerpts(text: str, part: Span) -> Iterator[Excerpt]:
    for section in split_sections(text, part):
        heading = section.heading.of(text) if section.heading else ""
        for passage in section.passages:
            body = passage.of(text)
            yield Excerpt(passage, heading, body, passage is section.passages[-1], terms(body))


def _parts(text: str, queries: Sequence[frozenset[str]]) -> list[Span]:
    """A huge page is searched for substrings, since even splitting it would take seconds."""
    if len(text) <= WINDOW_CHARS * MOST_WINDOWS:
        return [Span(0, len(text))]
    cuts = [0, *(_break_before(text, at) for at in range(WINDOW_CHARS, len(text), WINDOW_CHARS))]
    windows = [Span(start, end) for start, end in pairwise([*cuts, len(text)])]
    # A stem may end in a letter that its word lacks: "battery" gives "batteri".
    sought = [frozenset(term.removesuffix("i") or term for term in query) for query in queries]
    folded = [window.of(text).casefold() for window in windows]
    parts: list[Span] = []
    for place in _choose(folded, sought, [1] * len(windows), MOST_WINDOWS):
        window = windows[place]
        start = parts.pop().start if parts and parts[-1].end == window.start else window.start
        parts.append(Span(start, window.end))
    return parts


def _break_before(text: str, at: int) -> int:
    for mark in ("\n\n", "\n", "。", ". ", " "):
        if (found := text.rfind(mark, at - WINDOW_CHARS // 2, at)) >= 0:
            return found + len(mark)
    return at


def _choose(
    pieces: Sequence[str | set[str]],
    queries: Sequence[frozenset[str]],
    costs: Sequence[int],
    budget: int,
) -> list[int]:
    """The places of the pieces that the queries pick, taking turns until the budget is spent."""
    if sum(costs) <= budget:
        return list(range(len(pieces)))
    rarities = {term: _rarity(pieces, term) for term in frozenset().union(*queries)}
    fits = np.zeros((len(queries), len(pieces)))
    for fit, query in zip(fits, queries, strict=True):
        own = np.zeros(len(pieces))
        for term in sorted(query):
            own += rarities[term]
        # A section goes on after the lines that name its subject.
        fit += own + NEIGHBOUR_SHARE * (np.pad(own, (1, 0))[:-1] + np.pad(own, (0, 1))[1:])
    # Where no word matches, as across languages, the picks fall evenly over the page.
    scatter = np.arange(len(pieces)) * (np.sqrt(5) - 1) / 2 % 1
    turns = np.argsort(-(fits + 1e-6 * scatter), axis=1).T.ravel()
    chosen: list[int] = []
    for place in dict.fromkeys([0, len(pieces) - 1, *turns.tolist()]):
        budget -= costs[place]
        if budget < 0:
            break
        chosen.append(place)
    return sorted(chosen)


def _rarity(pieces: Sequence[str | set[str]], term: str) -> NDArray[np.float32]:
    """The term's inverse document frequency at each piece that holds it, and 0 elsewhere."""
    held = np.array([term in piece for piece in pieces], np.float32)
    return held * np.float32(np.log((len(pieces) + 1) / (held.sum() + 0.5)))
