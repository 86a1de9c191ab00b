"""Parts what a criterion asks from what it takes for granted."""

import re
from collections import Counter
from collections.abc import Sequence, Set

from goalgraph.domain.text import CJK, one_line
from goalgraph.domain.words import terms
from goalgraph.judges.local.models import Embedder
from goalgraph.judges.local.page.cues import any_of, cue_file

REFRAIN = 3
"""A word of the goal that so many criteria repeat cannot tell them apart."""
NAMES_GOAL = 0.55
"""The cosine at which one word can stand for the whole goal."""
LEAST_SUBJECT_TERMS = 2
MOST_GOAL_WORDS = 40

_PIECE = re.compile(rf"[{CJK}]+|[^\s{CJK}]+")
_UNSPACED = re.compile(f"[{CJK}]")


def criterion_cores(goal: str, criteria: Sequence[str], embedder: Embedder) -> list[str]:
    """Each criterion less its framing, and less the goal's subject, which every page shares.

    "Typical rents in Oslo" would otherwise be nearer to any page on Oslo than to one on rents.
    """
    given = _subject_terms(goal, criteria, embedder)
    framing = any_of(cue_file("criteria")["framing"])
    cores = []
    for criterion in criteria:
        unframed = one_line(framing.sub(" ", criterion))
        wordings = (_without(given, unframed), unframed)
        cores.append(next(filter(terms, wordings), criterion))
    return cores


def subject_of(core: str, goal: str) -> str:
    """A criterion with no word of its own picks out a part of the goal, and the rest is given.

    For "a light tent for winter camping", the subject of "Winter camping" is a light tent.
    """
    own = set(terms(core))
    rest = _without(own, goal)
    return rest if own <= set(terms(goal)) and len(terms(rest)) >= LEAST_SUBJECT_TERMS else goal


def _subject_terms(goal: str, criteria: Sequence[str], embedder: Embedder) -> set[str]:
    uses = Counter(term for criterion in criteria for term in set(terms(criterion)))
    given = {term for term in terms(goal) if uses[term] >= REFRAIN}
    shared = [word for word in goal.split() if any(uses[term] for term in terms(word))]
    names = [word for word in shared if not _UNSPACED.search(word)][:MOST_GOAL_WORDS]
    whole, *vectors = embedder.embed([goal, *names])
    for word, vector in zip(names, vectors, strict=True):
        if vector @ whole >= NAMES_GOAL:
            given.update(terms(word))
    return given


def _without(unwanted: Set[str], text: str) -> str:
    def kept(match: re.Match[str]) -> str:
        piece = match[0]
        if not _UNSPACED.match(piece):
            own = set(terms(piece))
            return "" if own and own <= unwanted else piece
        # Terms of Chinese and Japanese are overlapping pairs of characters.
        pairs = [at for at in range(len(piece)) if piece[at : at + 2] in unwanted]
        gone = {*pairs, *(at + 1 for at in pairs)}
        return "".join(character for at, character in enumerate(piece) if at not in gone)

    rest = _PIECE.sub(kept, text).split()
    while rest and not terms(rest[-1]):  # "Typical rents in"
        rest.pop()
    return " ".join(rest)
