"""Orders pieces of text by their use to several queries, from their words alone."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain, zip_longest
from math import log

from goalgraph.domain.words import terms

MOST_TERMS = 20
NEIGHBOUR_SHARE = 0.3
GOLDEN_STEP = 0.6180339887


def rank(pieces: Sequence[str], queries: Sequence[str]) -> list[int]:
    """Every piece's place. The queries take turns at picking, so that each gets its best first.

    Pieces that match nothing, as across languages, come last, in an order that is spread evenly
    over the whole.
    """
    folded = [piece.casefold() for piece in pieces]
    sought = [_stems(query) for query in queries]
    holders = {
        stem: [place for place, piece in enumerate(folded) if stem in piece]
        for stem in set(chain(*sought))
    }
    picks = [_best_first([holders[stem] for stem in stems], len(pieces)) for stems in sought]
    in_turn = (place for turn in zip_longest(*picks) for place in turn if place is not None)
    return list(dict.fromkeys(chain(in_turn, sorted(range(len(pieces)), key=_scattered))))


def _stems(query: str) -> list[str]:
    """They are sought as substrings, so one loses a last letter that its word lacks: "batteri"."""
    stems = (term.removesuffix("i") if len(term) > 3 else term for term in terms(query))
    return list(dict.fromkeys(stems))[:MOST_TERMS]


def _best_first(holders: list[list[int]], count: int) -> list[int]:
    fits: Counter[int] = Counter()
    for places in holders:
        rarity = round(100 * log((count + 1) / (len(places) + 0.5)))
        fits.update(dict.fromkeys(places, rarity))

    def fit(place: int) -> float:
        """A subject that runs on over several pieces is treated in depth there."""
        return fits[place] + NEIGHBOUR_SHARE * (fits[place - 1] + fits[place + 1])

    return sorted(fits, key=lambda place: (-fit(place), _scattered(place)))


def _scattered(place: int) -> float:
    return place * GOLDEN_STEP % 1
