"""What the embedding model makes of a goal and of each criterion."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from goalgraph.judges.local.models import Embedder, Vectors, unit

GOAL_SHARE = 0.85
"""How much of the goal is taken out of a criterion. Every page on the subject is near the goal."""
LEAST_OWN_LENGTH = 0.3
"""What is left of a criterion that repeats the goal stays short, and so matches weakly."""
REPEATED_WORD_WEIGHT = 0.05


@dataclass(frozen=True)
class Query:
    """A criterion, or the goal itself. It does not depend on the other criteria."""

    text: str
    own: Vectors
    """What it adds to the goal."""
    with_goal: Vectors
    words: Vectors
    """A unit vector for each token, out of context."""
    word_shares: Vectors


@lru_cache(maxsize=512)
def embed_query(text: str, goal: str, embedder: Embedder) -> Query:
    states, goal_states = _states(text, embedder), _states(goal, embedder)
    whole, goal_vector = unit(states.mean(axis=0)), unit(goal_states.mean(axis=0))
    overlap = float(whole @ goal_vector)
    # The model gives longer vectors to the words that carry meaning.
    repeats = (unit(states[1:-1]) @ unit(goal_states[1:-1]).T).max(axis=1, initial=0)
    weights = np.square(states[1:-1]).sum(axis=1) * (1 + REPEATED_WORD_WEIGHT - repeats)
    return Query(
        text=text,
        own=unit(whole - GOAL_SHARE * overlap * goal_vector, LEAST_OWN_LENGTH),
        with_goal=whole if text == goal else embedder.embed([f"{text}. {goal}"])[0],
        words=embedder.word_vectors(embedder.token_ids([text])[0]),
        word_shares=weights / weights.sum(),
    )


@lru_cache(maxsize=16)
def _states(text: str, embedder: Embedder) -> Vectors:
    return embedder.embed_tokens([text])[0]
