"""The plain methods that a judge must beat. Each scores a criterion by its best passage."""

from collections.abc import Callable, Sequence

import numpy as np
from labelled_goals import COVERED, Answer, Case, best_threshold
from numpy.typing import NDArray

from goalgraph.domain.limits import MAX_FINDINGS_PER_PAGE
from goalgraph.domain.words import terms
from goalgraph.judges.layout import split_sections, split_sentences
from goalgraph.judges.local.language import is_english
from goalgraph.judges.local.models import Models

Likeness = Callable[[list[str], list[str]], NDArray[np.floating]]
"""Of each criterion to each text."""


def word_overlap(criteria: list[str], texts: list[str]) -> NDArray[np.floating]:
    held = [set(terms(text)) for text in texts]
    asked = [set(terms(criterion)) for criterion in criteria]
    return np.array([[len(own & each) / max(len(own), 1) for each in held] for own in asked])


def cosine(models: Models) -> Likeness:
    def likeness(criteria: list[str], texts: list[str]) -> NDArray[np.floating]:
        english = is_english(" ".join(criteria)) and is_english(" ".join(texts))
        embedder = models.embedder(english=english)
        return embedder.embed(criteria) @ embedder.embed(texts).T

    return likeness


def left_out_answers(cases: Sequence[Case], likeness: Likeness) -> list[Answer]:
    """The thresholds for each goal are the best ones for the other goals."""
    raw = [_best_passages(case, likeness) for case in cases]
    answers = []
    for case, own in zip(cases, raw, strict=True):
        others = [(c, r) for c, r in zip(cases, raw, strict=True) if c.goal_id != case.goal_id]
        labels = np.concatenate([other.scores for other, _ in others])
        tick = best_threshold(np.concatenate([r for _, r in others]), labels >= COVERED)
        best = np.array([r.max() for _, r in others])
        relevances = np.array([other.relevance for other, _ in others])
        relevance = "low"
        if own.max() >= _most_accurate(best, relevances != "low"):
            high = own.max() >= _most_accurate(best, relevances == "high")
            relevance = "high" if high else "medium"
        scores = (own / tick * COVERED).tolist()
        answers.append(Answer(scores, relevance, spans=_best_sentences(case, likeness)))
    return answers


def _most_accurate(values: NDArray[np.floating], wanted: NDArray[np.bool_]) -> float:
    return float(max(values, key=lambda threshold: ((values >= threshold) == wanted).sum()))


def _best_passages(case: Case, likeness: Likeness) -> NDArray[np.floating]:
    text = case.page.extracted_text
    passages = [each.of(text) for section in split_sections(text) for each in section.passages]
    return likeness([criterion.text for criterion in case.brief.criteria], passages).max(axis=1)


def _best_sentences(case: Case, likeness: Likeness) -> list[tuple[int, int]]:
    if not case.quotes:
        return []
    text = case.page.extracted_text
    sentences = split_sentences(text)
    criteria = [criterion.text for criterion in case.brief.criteria]
    best = likeness(criteria, [sentence.of(text) for sentence in sentences]).max(axis=0)
    chosen = np.argsort(-best)[:MAX_FINDINGS_PER_PAGE]
    return [(sentences[place].start, sentences[place].end) for place in chosen]
