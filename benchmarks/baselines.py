"""The plain method that the judge must beat: a criterion's cosine with its best passage."""

from collections.abc import Sequence
from functools import cache

import numpy as np
from labelled_goals import COVERED, Answer, Case, best_threshold
from numpy.typing import NDArray

from goalgraph.judges.layout import split_sections
from goalgraph.judges.local.models import Embedder, Models, Vectors


def cosine_answers(cases: Sequence[Case], training: Sequence[Case], models: Models) -> list[Answer]:
    """The thresholds for each goal are the best ones for the other training goals."""
    known = [(case, _best_passages(case, models)) for case in training]
    answers = []
    for case in cases:
        own = _best_passages(case, models)
        others = [(other, raw) for other, raw in known if other.goal_id != case.goal_id]
        labels = np.concatenate([other.scores for other, _ in others])
        tick = best_threshold(np.concatenate([raw for _, raw in others]), labels >= COVERED)
        best = np.array([raw.max() for _, raw in others])
        grades = np.array([other.relevance for other, _ in others])
        relevance = "low"
        if own.max() >= _most_accurate(best, grades != "low"):
            relevance = "high" if own.max() >= _most_accurate(best, grades == "high") else "medium"
        answers.append(Answer((own / tick * COVERED).tolist(), relevance))
    return answers


def _most_accurate(values: NDArray[np.floating], wanted: NDArray[np.bool_]) -> float:
    return float(max(values, key=lambda threshold: ((values >= threshold) == wanted).sum()))


def _best_passages(case: Case, models: Models) -> NDArray[np.floating]:
    embedder = models.embedder(english=case.is_english)
    criteria = embedder.embed([criterion.text for criterion in case.brief.criteria])
    return np.asarray((criteria @ _passages(case.page.extracted_text, embedder).T).max(axis=1))


@cache
def _passages(text: str, embedder: Embedder) -> Vectors:
    sections = split_sections(text)
    return embedder.embed([each.of(text) for section in sections for each in section.passages])
