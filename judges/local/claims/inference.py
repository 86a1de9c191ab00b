"""What the inference model makes of a statement beside a constraint."""

import re
from collections.abc import Sequence

import numpy as np

from goalgraph.judges.local.claims.cues import cue, is_negative, key_terms
from goalgraph.judges.local.claims.reading import Reading
from goalgraph.judges.local.claims.weights import Head
from goalgraph.judges.local.models import Models, Vectors

MOST_PREMISE_CHARS = 280
LEAST_CHANCE = 0.002

_OBLIGATION = re.compile(r"(?i)^(?:it )?(?:must|should|has to|needs to|have to) (\w+)")


def as_hypothesis(constraint: str) -> str:
    """ "must run on Linux" becomes "It runs on Linux."."""
    text = constraint.strip().rstrip(".")
    if obliged := _OBLIGATION.match(text):
        verb = {"be": "is", "have": "has", "not": "does not"}.get(obliged[1], f"{obliged[1]}s")
        text = verb + text[obliged.end() :]
    lowered = text[:1].lower() + text[1:] if text[1:2].islower() else text
    if obliged or cue("constraint_verbs").opens(text):
        return f"It {lowered}."
    return f"It is {lowered}." if " " not in text else f"{text[:1].upper()}{text[1:]}."


def pair_features(pairs: Sequence[tuple[str, str]], models: Models) -> Vectors:
    cut = [(premise[:MOST_PREMISE_CHARS], hypothesis) for premise, hypothesis in pairs]
    words = [
        (
            share := coverage(*pair),
            share == 1,
            differs := is_negative(pair[0]) != is_negative(pair[1]),
            share * differs,
        )
        for pair in cut
    ]
    return np.hstack([np.array(words, np.float32), models.reader().infer(cut)])


def coverage(text: str, constraint: str) -> float:
    """The share of the constraint's telling words that the text has."""
    wanted = key_terms(constraint)
    return len(wanted & key_terms(text)) / len(wanted) if wanted else 0.0


def log_chances(head: Head, pairs: Sequence[tuple[str, str]], reading: Reading) -> Vectors:
    """By pair and class. The model reads only English, and has no opinion on the rest."""
    if not reading.english:
        return np.full((len(pairs), head.classes), -np.log(head.classes), np.float32)
    chances = head.predict(pair_features(pairs, reading.models))
    return np.asarray(np.log(chances.clip(LEAST_CHANCE)))
