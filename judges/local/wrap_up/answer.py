"""The pages' own sentences that best answer a "why" or "how" goal."""

from collections.abc import Sequence

import numpy as np

from goalgraph.domain.goals.candidates import wording
from goalgraph.domain.goals.claims import Claim
from goalgraph.judges.local.language import is_english
from goalgraph.judges.local.models import Models

MOST_SENTENCES = 3
RERANKED = 20
AGREEING = 3
"""A sentence that so many from other pages resemble is no aside."""
LOGITS_PER_COSINE = 40
REPEAT_PENALTY = 0.6


def best_answers(goal_text: str, claims: Sequence[Claim], models: Models) -> list[Claim]:
    """Near the goal, borne out by other pages, and unlike each other."""
    if len(claims) <= 1:
        return list(claims)
    texts = [wording(claim) for claim in claims]
    english = is_english(goal_text) and is_english(" ".join(texts))
    embedder = models.embedder(english=english)
    vectors = embedder.embed(texts)
    likeness = vectors @ vectors.T
    urls = np.array([claim.source_url for claim in claims])
    elsewhere = np.sort(np.where(urls[:, None] != urls, likeness, 0), axis=1)
    worth = vectors @ embedder.embed([goal_text])[0] + elsewhere[:, -AGREEING:].mean(axis=1) / 2
    places = [int(place) for place in np.argsort(-worth, kind="stable")[:RERANKED]]
    if english:
        logits = models.reranker().score(goal_text, [texts[place] for place in places])
        worth[places] += logits / LOGITS_PER_COSINE
    taken: list[int] = []
    while places and len(taken) < MOST_SENTENCES:
        repeats = likeness[np.ix_(places, taken)].max(axis=1, initial=0)
        taken.append(places.pop(int((worth[places] - REPEAT_PENALTY * repeats).argmax())))
    return [claims[place] for place in taken]
