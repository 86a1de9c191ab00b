"""What speaks for each passage as the answer to a question, and the fitted worth of each sign."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from itertools import accumulate, pairwise

import numpy as np
from pydantic import BaseModel

from goalgraph.domain.goals.asking import Passage
from goalgraph.domain.search_terms import indexed_terms, telling_phrases
from goalgraph.domain.text import one_line
from goalgraph.judges.layout import Span, split_sentences
from goalgraph.judges.local.models import Models
from goalgraph.judges.local.page.weights import Features, Floats, Logistic, weights_name

MOST_RERANKED = 24
MOST_READ = 8
RERANKED_FOR_AN_OPTION = 6
READ_FOR_AN_OPTION = 2
NO_MATCH = -11.0
"""What a reranker gives a passage on another subject."""


class AnswerWeights(BaseModel):
    passage: Logistic
    """That a passage holds the answer."""
    answered: Logistic
    """That any does."""
    threshold: float


@dataclass(frozen=True)
class Shortlist:
    passages: list[Passage]
    quotes: list[str]
    """Of each, the sentences nearest to an answer."""
    signs: Features
    unmet: float
    """The share of the question's words that none of the nearest passages has."""

    def overall_signs(self, chances: Floats) -> Features:
        best = int(chances.argmax())
        chance = np.clip(chances[best], 1e-6, 1 - 1e-6)
        signs = {"best": np.log(chance / (1 - chance)), "match": self.signs["match"][best]}
        return {name: np.array([sign]) for name, sign in (signs | {"unmet": self.unmet}).items()}


def shortlist(
    question: str, found: Sequence[Passage], models: Models, english: bool, option: str = ""
) -> Shortlist:
    """The reranker sifts the nearest passages, and the slower models read the best of them.

    `option` is a name that we put into the question, so finding it again is no sign.
    """
    found = found[: RERANKED_FOR_AN_OPTION if option else MOST_RERANKED]
    contexts = [one_line(f"{_opening(each)} {each.text}") for each in found]
    matches = models.reranker(english=english).score(question, contexts)
    places = np.argsort(-matches)[: READ_FOR_AN_OPTION if option else MOST_READ]
    passages = [found[at] for at in places]
    sentences = [split_sentences(p.text) or [Span(0, len(p.text))] for p in passages]
    texts = [
        [one_line(s.of(p.text)) for s in own] for p, own in zip(passages, sentences, strict=True)
    ]
    asked, *vectors = models.embedder(english=english).embed(
        [question, *(text for own in texts for text in own)]
    )
    cosines = np.split(np.einsum("sd,d->s", vectors, asked), np.cumsum(list(map(len, texts)))[:-1])
    chosen = [[int(own.argmax())] for own in cosines]
    signs = {
        "match": matches[places],
        # Paraphrase lowers every score, so what tells is how far one stands above the others.
        "lead": matches[places] - NO_MATCH - (matches - NO_MATCH).sum() / MOST_RERANKED,
        "rank": -np.log1p(places),
        "sentence": np.array([own.max() for own in cosines]),
    }
    if english:
        parts = [[_opening(p), *own] for p, own in zip(passages, texts, strict=True)]
        marks = models.marker().mark(question, [" ".join(own) for own in parts])
        signs["marked"] = np.array([mark.lead for mark in marks])
        for at, mark in enumerate(marks):
            bounds = enumerate(pairwise(accumulate(len(part) + 1 for part in parts[at])))
            marked = [n for n, (start, end) in bounds if start < mark.end and mark.start + 1 < end]
            chosen[at] = marked or chosen[at]
    quotes = [
        passage.text[own[picks[0]].start : own[picks[-1]].end]
        for passage, own, picks in zip(passages, sentences, chosen, strict=True)
    ]
    return Shortlist(passages, quotes, signs, _unmet(question.replace(option, ""), contexts))


@cache
def fitted_weights(english: bool) -> AnswerWeights:
    """`benchmarks/fit_ask.py` writes them."""
    path = files(__package__) / "data" / weights_name(english)
    return AnswerWeights.model_validate_json(path.read_bytes())


def _opening(passage: Passage) -> str:
    return one_line(f"{passage.title[:150]}. {passage.heading}.")


def _unmet(question: str, contexts: Sequence[str]) -> float:
    held = f" {' '.join(indexed_terms(' '.join(contexts)))} "
    unmet = [f" {' '.join(phrase)} " not in held for phrase in telling_phrases(question)]
    return sum(unmet) / len(unmet) if unmet else 1.0
