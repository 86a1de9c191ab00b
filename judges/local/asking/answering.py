"""Picks the sentence that answers a question, or finds that none does."""

import numpy as np

from goalgraph.domain.goals.asking import AnswerOpinion, Inquiry, Point
from goalgraph.judges.layout import split_sentences
from goalgraph.judges.local.models import Models

MOST_RERANKED = 24


def answer(inquiry: Inquiry, models: Models) -> AnswerOpinion:
    passages, reranker = inquiry.passages[:MOST_RERANKED], models.reranker()
    scores = reranker.score(inquiry.question, [f"{p.heading}. {p.text}" for p in passages])
    best = [passages[at] for at in np.argsort(-scores)[:3]]
    if scores.max() < 0:
        return AnswerOpinion([], best)
    sentences = [s.of(best[0].text) for s in split_sentences(best[0].text)] or [best[0].text]
    quote = sentences[reranker.score(inquiry.question, sentences).argmax()]
    return AnswerOpinion([Point(best[:1], quote=quote)], best)
