"""Compares texts with a goal's criteria, as wholes and word by word, from one run of a model."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from goalgraph.judges.local.models import Embedder, Models, Vectors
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
    phrases: list[Phrase]

    def aims(self, goal_share: float) -> Vectors:
        """What each criterion adds to the goal, with the goal mixed back in at a fixed share.

        "Price" and "Price of an e-bike for commuting" then ask much the same of a passage.
        """
        own = unit(self.criteria - np.outer(self.criteria @ self.goal, self.goal), floor=0.1)
        return unit(own + goal_share * self.goal)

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
    starts = np.cumsum([0, *map(len, inner[:-1])]).tolist()
    return Embedded(_directions(states), unit(np.concatenate(inner)), starts)


@lru_cache(maxsize=16)
def embed_questions(
    goal: str, criteria: tuple[str, ...], models: Models, english: bool
) -> Questions:
    """Kept, since they are the same for every page of a goal."""
    states = models.embedder(english=english).embed_tokens([goal, *criteria])
    # The model gives longer vectors to the words that carry meaning.
    goal_phrase, *phrases = (
        Phrase(unit(tokens), np.square(tokens).sum(axis=1))
        for tokens in map(_without_end_marks, states)
    )
    directions = _directions(states)
    own_phrases = [_apart_from(goal_phrase, phrase) for phrase in phrases]
    return Questions(directions[0], directions[1:], own_phrases)


@lru_cache(maxsize=4)
def commonplace(models: Models, english: bool) -> Vectors:
    """The part of a vector that texts on any subject share."""
    vectors = models.embedder(english=english).embed(cue_file("subjects")["subjects"])
    return np.asarray(vectors.mean(axis=0))


def unit(vectors: Floats, floor: float = 1e-6) -> Vectors:
    lengths = np.linalg.norm(vectors, axis=-1, keepdims=True)
    return np.asarray(vectors / np.maximum(lengths, floor), np.float32)


def _apart_from(goal: Phrase, criterion: Phrase) -> Phrase:
    """Words that repeat the goal are on every page about it, so they count for little."""
    repeats = (criterion.tokens @ goal.tokens.T).max(axis=1)
    return Phrase(criterion.tokens, criterion.weights * (1.05 - repeats))


def _directions(states: list[Vectors]) -> Vectors:
    return unit(np.array([each.mean(axis=0) for each in states]))


def _without_end_marks(states: Vectors) -> Vectors:
    return states[1:-1] if len(states) > 2 else states
