"""Compares texts with a goal's criteria, as wholes and word by word, from one run of a model."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate

import numpy as np

from goalgraph.judges.local.models import Embedder, Models, Vectors
from goalgraph.judges.local.page.cores import criterion_cores, subject_of
from goalgraph.judges.local.page.cues import cue_file
from goalgraph.judges.local.page.weights import Floats


@dataclass(frozen=True)
class Embedded:
    vectors: Vectors
    """A unit vector for each text."""
    tokens: Vectors
    """A unit vector for each token, one text after another."""
    starts: list[int]
    """Where each text's tokens begin."""

    def parts(self, ranges: Sequence[tuple[int, int, int]]) -> "Embedded":
        """Pieces of these texts, each given as its text's place, its first token and its end.

        A piece past the point where the model stopped reading gets its whole text's tokens.
        """
        texts = np.split(self.tokens, self.starts[1:])
        pieces = [
            piece if len(piece := texts[place][first:end]) else texts[place]
            for place, first, end in ranges
        ]
        return Embedded(_directions(pieces), np.concatenate(pieces), _starts(pieces))


@dataclass(frozen=True)
class Phrase:
    tokens: Vectors
    weights: Floats

    def found_in(self, texts: Embedded) -> Floats:
        """For each text, how nearly it holds each of these words, in any spelling or language."""
        # Not `@`: BLAS would start threads that spin, and starve the model on a busy machine.
        cosines = np.einsum("pd,td->pt", self.tokens, texts.tokens)
        nearest = np.maximum.reduceat(cosines, texts.starts, axis=1)
        return np.asarray(self.weights @ nearest / self.weights.sum())


@dataclass(frozen=True)
class Questions:
    goal: Vectors
    criteria: Vectors
    subjects: Vectors
    """For each criterion, what it takes for granted: as a rule, the whole goal."""
    phrases: list[Phrase]

    @property
    def overlaps(self) -> Floats:
        """How far each criterion only repeats its subject."""
        return np.asarray((self.criteria * self.subjects).sum(axis=1))

    def aims(self, goal_share: float) -> Vectors:
        """What each criterion adds to the goal, with the goal mixed back in at a fixed share.

        "Price" and "Price of an e-bike for commuting" then ask much the same of a passage.
        """
        own = unit(self.criteria - self.overlaps[:, np.newaxis] * self.subjects, floor=0.1)
        return unit(own + goal_share * self.subjects)

    def wording(self, texts: Embedded) -> Floats:
        """By criterion and text, how nearly the text holds the criterion's own words."""
        rows = [phrase.found_in(texts) for phrase in self.phrases]
        return np.reshape(rows, (len(self.phrases), len(texts.starts)))

    def affinity(self, texts: Embedded, wording: Floats | None = None) -> Floats:
        """By criterion and text: the measure that best tells one criterion from another."""
        wording = self.wording(texts) if wording is None else wording
        return (self.aims(0.3) @ texts.vectors.T + wording) / 2


def embed(texts: Sequence[str], embedder: Embedder) -> Embedded:
    states = embedder.embed_tokens(texts)
    inner = [_without_end_marks(each) for each in states]
    return Embedded(_directions(states), unit(np.concatenate(inner)), _starts(inner))


@lru_cache(maxsize=16)
def embed_questions(
    goal: str, criteria: tuple[str, ...], models: Models, english: bool
) -> Questions:
    """Kept, since they are the same for every page of a goal."""
    embedder = models.embedder(english=english)
    cores = criterion_cores(goal, criteria, embedder)
    subjects = [subject_of(core, goal) for core in cores]
    texts = list(dict.fromkeys([goal, *cores, *subjects]))
    states = dict(zip(texts, embedder.embed_tokens(texts), strict=True))
    directions = _directions([states[text] for text in (goal, *cores, *subjects)])
    phrases = [
        _apart_from(_phrase(states[subject]), _phrase(states[core]))
        for core, subject in zip(cores, subjects, strict=True)
    ]
    asked, given = np.split(directions[1:], 2)
    return Questions(directions[0], asked, given, phrases)


@lru_cache(maxsize=4)
def commonplace(models: Models, english: bool) -> Vectors:
    """The part of a vector that texts on any subject share."""
    vectors = models.embedder(english=english).embed(cue_file("subjects")["subjects"])
    return np.asarray(vectors.mean(axis=0))


def unit(vectors: Floats, floor: float = 1e-6) -> Vectors:
    lengths = np.linalg.norm(vectors, axis=-1, keepdims=True)
    return np.asarray(vectors / np.maximum(lengths, floor), np.float32)


def _phrase(states: Vectors) -> Phrase:
    # The model gives longer vectors to the words that carry meaning.
    tokens = _without_end_marks(states)
    return Phrase(unit(tokens), np.square(tokens).sum(axis=1))


def _apart_from(goal: Phrase, criterion: Phrase) -> Phrase:
    """Words that repeat the goal are on every page about it, so they count for little."""
    repeats = (criterion.tokens @ goal.tokens.T).max(axis=1)
    return Phrase(criterion.tokens, criterion.weights * (1.05 - repeats))


def _directions(states: list[Vectors]) -> Vectors:
    return unit(np.array([each.mean(axis=0) for each in states]))


def _starts(states: list[Vectors]) -> list[int]:
    return list(accumulate(map(len, states[:-1]), initial=0))


def _without_end_marks(states: Vectors) -> Vectors:
    return states[1:-1] if len(states) > 2 else states
