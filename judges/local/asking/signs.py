"""The signs that a sentence answers a question, and that any does."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from itertools import accumulate, groupby, pairwise

import numpy as np
from pydantic import BaseModel

from goalgraph.domain.goals.asking import Passage
from goalgraph.domain.search_terms import indexed_terms, telling_phrases
from goalgraph.domain.text import one_line
from goalgraph.judges.local.asking.lines import Line, lines_of
from goalgraph.judges.local.asking.options import Options
from goalgraph.judges.local.models import Models
from goalgraph.judges.local.page.weights import Features, Floats, Logistic, weights_name

MOST_RERANKED = 24
MOST_READ = 8
RERANKED_FOR_AN_OPTION = 6
READ_FOR_AN_OPTION = 3
NO_MATCH = -11.0
"""What a reranker gives a passage on another subject."""


class AnswerWeights(BaseModel):
    line: Logistic
    """That a line is the answer."""
    answered: Logistic
    """That any is."""
    threshold: float


@dataclass(frozen=True)
class Query:
    question: str
    matter: str
    """The question less its options' names, which any sentence on them would seem to answer."""
    names: list[str]
    passages: list[Passage]
    is_one_of_several: bool = False


@dataclass(frozen=True)
class Shortlist:
    lines: list[Line]
    signs: Features
    unmet: float
    """The share of the question's words that none of the nearest passages has."""

    def overall_signs(self, chances: Floats) -> Features:
        chance = np.clip(chances.max(keepdims=True), 1e-6, 1 - 1e-6)
        return {"best": np.log(chance / (1 - chance)), "unmet": np.array([self.unmet])}

    def choose(self, weights: AnswerWeights) -> tuple[list[Line], bool]:
        """The lines, the likeliest first, and whether to answer with that one."""
        if not self.lines:
            return [], False
        chances = weights.line.predict(self.signs)
        is_answered = weights.answered.predict(self.overall_signs(chances))[0] >= weights.threshold
        return [self.lines[at] for at in np.argsort(-chances, kind="stable")], bool(is_answered)


def shortlist(query: Query, options: Options, models: Models, english: bool) -> Shortlist:
    """The reranker sifts the nearest passages, and the lines of the best are read one by one."""
    several = query.is_one_of_several
    found = query.passages[: RERANKED_FOR_AN_OPTION if several else MOST_RERANKED]
    contexts = [one_line(f"{_opening(each)} {each.text}") for each in found]
    reranker = models.reranker(english=english)
    matches = reranker.score(query.question, contexts)
    # Paraphrase lowers every score, so what tells is how far one stands above the others.
    leads = matches - NO_MATCH - (matches - NO_MATCH).sum() / MOST_RERANKED
    best = np.argsort(-matches)[: READ_FOR_AN_OPTION if several else MOST_READ]
    lines = [line for at in best for line in lines_of(found[at], options, query.names)]
    if not lines:
        return Shortlist([], {}, 1.0)
    texts = [query.matter, *(options.without_names(line.words) for line in lines)]
    asked, *vectors = models.embedder(english=english).embed(texts)
    signs = {
        "lead": leads[[found.index(line.passage) for line in lines]],
        "likeness": np.einsum("sd,d->s", vectors, asked),
    }
    if english:
        signs["marked"], signs["in_mark"] = np.array([*_marks(query.question, lines, models)]).T
    else:
        signs["match"] = reranker.score(query.matter, texts[1:])
    return Shortlist(lines, signs, _unmet(query.matter, contexts))


@cache
def fitted_weights(english: bool) -> AnswerWeights:
    """`benchmarks/fit_ask.py` writes them."""
    path = files(__package__) / "data" / weights_name(english)
    return AnswerWeights.model_validate_json(path.read_bytes())


def _marks(question: str, lines: Sequence[Line], models: Models) -> Iterator[tuple[float, bool]]:
    """How sure the extractive model is of each line's passage, and whether it marks that line."""
    parts = [
        [_opening(passage), *(line.words for line in own)]
        for passage, own in groupby(lines, lambda line: line.passage)
    ]
    marks = models.marker().mark(question, [" ".join(own) for own in parts])
    for own, mark in zip(parts, marks, strict=True):
        for start, end in pairwise(accumulate(len(part) + 1 for part in own)):
            yield mark.lead, start < mark.end and mark.start + 1 < end


def _opening(passage: Passage) -> str:
    return one_line(f"{passage.title[:150]}. {passage.heading}.")


def _unmet(question: str, contexts: Sequence[str]) -> float:
    held = f" {' '.join(indexed_terms(' '.join(contexts)))} "
    unmet = [f" {' '.join(phrase)} " not in held for phrase in telling_phrases(question)]
    return sum(unmet) / len(unmet) if unmet else 1.0
