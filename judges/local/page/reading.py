"""What the embedding model makes of a page, set against a goal and its criteria."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from goalgraph.domain.goals.opinions import Brief
from goalgraph.domain.goals.page import Page
from goalgraph.domain.text import shorten
from goalgraph.domain.words import numbers, terms
from goalgraph.judges.layout import width
from goalgraph.judges.local.language import SAMPLE_CHARS, is_english
from goalgraph.judges.local.models import Embedder, Models, Vectors
from goalgraph.judges.local.page.meaning import (
    Embedded,
    Questions,
    commonplace,
    embed,
    embed_questions,
    unit,
)
from goalgraph.judges.local.page.skim import Excerpt, skim
from goalgraph.judges.local.page.weights import Floats, sigmoid

MAX_HEADING_CHARS = 120
MOST_NUMBERS = 4
CHANCE_AFFINITY = 0.33
"""A passage that is no closer than this to any criterion belongs to none."""
AFFINITY_STEP = 0.05
"""The difference between two affinities that begins to mean something."""
ASIDE_GAP = 0.22
"""A passage this much further from the goal than the page's best one is about something else."""
MAIN_SHARE = 0.25
NEWS_SHARES = (0.2, 0.55)
"""Of a passage's words, those said once and not in the brief: from padding to ordinary prose."""
ECHO_SHARES = (0.4, 0.7)
"""Of a passage's words, those from the brief: from ordinary prose to keyword stuffing."""


@dataclass(frozen=True)
class Reading:
    """Arrays run over criteria, then over excerpts."""

    text: str
    english: bool
    questions: Questions
    goal_terms: frozenset[str]
    criterion_terms: list[frozenset[str]]
    excerpts: list[Excerpt]
    embedded: Embedded
    page_title: str
    embedder: Embedder
    commonplace: Vectors

    @cached_property
    def widths(self) -> Floats:
        return np.array([width(excerpt.body) for excerpt in self.excerpts], float)

    @cached_property
    def fit(self) -> Floats:
        """How close each excerpt is to each criterion, within the goal's subject."""
        return self.questions.aims(1.0) @ self.embedded.vectors.T

    @cached_property
    def wording(self) -> Floats:
        return self.questions.wording(self.embedded)

    @cached_property
    def affinity(self) -> Floats:
        return self.questions.affinity(self.embedded, self.wording)

    @cached_property
    def claims(self) -> Floats:
        return contest(self.affinity)

    @cached_property
    def headings(self) -> Floats:
        """The affinity of each excerpt's heading, read together with the text under it."""
        lead_ins = [_lead_in(excerpt, self.page_title).rstrip() for excerpt in self.excerpts]
        counts = self.embedder.count_tokens(lead_ins)
        ranges = [(place, 0, count) for place, count in enumerate(counts)]
        return self.questions.affinity(self.embedded.parts(ranges))

    @cached_property
    def on_subject(self) -> Floats:
        """From 0 for an aside to 1. Filler must not dilute the one section that matters."""
        closeness = np.vstack([self.fit, self.embedded.vectors @ self.questions.goal]).max(axis=0)
        return sigmoid((closeness - closeness.max() + ASIDE_GAP) / 0.02)

    @cached_property
    def attention(self) -> Floats:
        """Each excerpt's share of the page, less its asides."""
        kept = self.widths * self.on_subject
        return np.asarray(kept / kept.sum())

    @cached_property
    def title(self) -> Embedded:
        """Where most of a page is aside, the heading of the part that matters stands for it."""
        main = self.excerpts[int(self.attention.argmax())]
        is_whole = self.widths @ self.on_subject >= MAIN_SHARE * self.widths.sum()
        title = (self.page_title if is_whole else "") or main.heading or main.body
        return embed([shorten(title, MAX_HEADING_CHARS)], self.embedder)

    @cached_property
    def gist(self) -> Vectors:
        return unit((self.attention @ self.embedded.vectors).astype(np.float32))

    @cached_property
    def closeness(self) -> float:
        """How near the page as a whole comes to the goal, or to any one criterion."""
        aims = np.vstack([self.questions.goal, self.questions.aims(1.0)])
        return float((unit(aims - self.commonplace) @ unit(self.gist - self.commonplace)).max())

    @cached_property
    def generality(self) -> float:
        """Higher for an overview than for a page on one narrow thing."""
        return float(self.gist @ unit(self.commonplace))

    @cached_property
    def figures(self) -> Floats:
        """How many numbers each excerpt has, up to a few: a table must not outweigh a section."""
        return np.array(
            [min(len(numbers(each.body)), MOST_NUMBERS) for each in self.excerpts], float
        )

    @cached_property
    def novelty(self) -> Floats:
        """From 0 to 1: how far an excerpt goes beyond repeating itself, the page or the brief."""
        asked = self.goal_terms.union(*self.criterion_terms)
        seen: set[str] = set()
        news, echoes = [], []
        for excerpt in self.excerpts:
            fresh: set[str] = set()
            for sentence in excerpt.passage.sentences:
                if (words := sentence.of(self.text)) not in seen:
                    seen.add(words)
                    fresh.update(terms(words))
            count = max(len(excerpt.terms), 1)
            news.append(len(fresh - asked) / count)
            echoes.append(sum(term in asked for term in excerpt.terms) / count)
        return np.interp(news, NEWS_SHARES, (0, 1)) * np.interp(echoes, ECHO_SHARES, (1, 0))

    def spans(self, spans: Sequence[tuple[int, int, int]]) -> Embedded:
        """Parts of excerpts, as the model has already read them in their context.

        Each is given as its excerpt's place, and its start and end in the page.
        """
        openings = [
            _lead_in(self.excerpts[place], self.page_title)
            + self.text[self.excerpts[place].passage.start : offset]
            for place, *offsets in spans
            for offset in offsets
        ]
        counts = self.embedder.count_tokens([opening.rstrip() for opening in openings])
        places = [place for place, _, _ in spans]
        return self.embedded.parts(list(zip(places, counts[::2], counts[1::2], strict=True)))


def contest(affinity: Floats) -> Floats:
    """From 0 to 1: criteria compete for a text, and near rivals both keep it."""
    rival = affinity.max(axis=0, initial=CHANCE_AFFINITY)
    return np.asarray(np.exp((affinity - rival) / AFFINITY_STEP))


def read(brief: Brief, page: Page, models: Models) -> Reading | None:
    """None for a page with no running text."""
    criteria = tuple(criterion.text for criterion in brief.criteria)
    queries = [frozenset(terms(text)) for text in (brief.goal_text, *criteria)]
    excerpts = skim(page.extracted_text, queries)
    if not any(excerpt.terms for excerpt in excerpts):
        return None
    sample = " ".join(excerpt.body[: SAMPLE_CHARS // len(excerpts)] for excerpt in excerpts)
    asked = " ".join((*criteria, brief.goal_text))
    english = is_english(brief.goal_text) and is_english(asked) and is_english(sample)
    embedder = models.embedder(english=english)
    texts = [_lead_in(excerpt, page.title) + excerpt.body for excerpt in excerpts]
    return Reading(
        text=page.extracted_text,
        english=english,
        questions=embed_questions(brief.goal_text, criteria, models, english),
        goal_terms=queries[0],
        criterion_terms=queries[1:],
        excerpts=excerpts,
        embedded=embed(texts, embedder),
        page_title=page.title,
        embedder=embedder,
        commonplace=commonplace(models, english),
    )


def _lead_in(excerpt: Excerpt, title: str) -> str:
    return shorten(excerpt.heading or title, MAX_HEADING_CHARS) + "\n"
