"""Whether a page serves the goal, how sure that is, and why."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from goalgraph.domain.goals.session import Relevance
from goalgraph.domain.text import one_line
from goalgraph.judges.local.page.depth import COVERED
from goalgraph.judges.local.page.reading import Reading
from goalgraph.judges.local.page.weights import Features, Floats, Weights

CLOSE_CALL = 0.45
"""Under one half, because the rubric sends a close call up."""
TOUCHED = 0.3
LEAST_NOVELTY = 0.2
LEAST_SUBSTANCE = 30
USEFUL_SUBSTANCE = 500
MOST_NAMED = 3


@dataclass(frozen=True)
class Verdict:
    relevance: Relevance
    confidence: float
    reasoning: str


NO_SUBSTANCE = Verdict("low", 0.8, "The page holds labels or repeated words, and says little.")


def topic_features(reading: Reading) -> Features:
    claims = reading.claims if reading.claims.size else reading.on_subject[np.newaxis]
    return {
        "closeness": np.array([reading.closeness]),
        "figures": np.log1p([(claims @ reading.figures).max() / 2]),
    }


def use_features(reading: Reading, scores: Floats) -> Features:
    """With no checklist, a page is of use by how much it says."""
    unguided = COVERED * min(_substance(reading) / USEFUL_SUBSTANCE, 1)
    return {
        "best_score": np.array([scores.max() if scores.size else unguided]),
        "novelty": np.array([reading.novelty @ reading.attention]),
    }


def weigh(reading: Reading, criteria: Sequence[str], scores: Floats, weights: Weights) -> Verdict:
    if _substance(reading) < LEAST_SUBSTANCE or (
        reading.novelty @ reading.attention < LEAST_NOVELTY and scores.max(initial=0) < COVERED
    ):
        return NO_SUBSTANCE
    on_topic = float(weights.on_topic.predict(topic_features(reading))[0])
    useful = float(weights.useful.predict(use_features(reading, scores))[0])
    if on_topic < CLOSE_CALL:
        return Verdict("low", _sure(1 - on_topic), "The page is about another subject.")
    if useful < CLOSE_CALL:
        return Verdict("medium", _sure(on_topic * (1 - useful)), _reasoning(criteria, scores))
    return Verdict("high", _sure(on_topic * useful), _reasoning(criteria, scores))


def _substance(reading: Reading) -> float:
    return float(reading.widths @ reading.novelty)


def _sure(probability: float) -> float:
    return round(min(probability, 0.95), 2)


def _reasoning(criteria: Sequence[str], scores: Floats) -> str:
    ranked = [(scores[place], criteria[place]) for place in np.argsort(-scores, kind="stable")]
    deep = [text for score, text in ranked if score >= COVERED]
    touched = [text for score, text in ranked if TOUCHED <= score < COVERED]
    if deep and touched:
        return f"The page treats {_listed(deep)} in depth, and touches on {_listed(touched, 1)}."
    if deep:
        return f"The page treats {_listed(deep)} in depth."
    if touched:
        return f"The page touches on {_listed(touched)}, without enough depth to settle anything."
    if criteria:
        return "The page is on the goal's subject, but treats no criterion at any length."
    return "The page is on the goal's subject."


def _listed(criteria: Sequence[str], most: int = MOST_NAMED) -> str:
    names = [f"“{one_line(text).rstrip('.?!')}”" for text in criteria[:most]]
    if len(criteria) > most:
        names.append(f"{len(criteria) - most} more")
    return names[0] if len(names) == 1 else f"{', '.join(names[:-1])} and {names[-1]}"
