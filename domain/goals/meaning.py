"""Whether two findings say the same thing.

A doubled finding is clutter, but a lost one is lost evidence. So findings are the same only when
they differ in nothing but grammar, filler, common synonyms and the place of one phrase.
"""

import re
from functools import lru_cache
from itertools import takewhile
from typing import NamedTuple, Self

from goalgraph.domain.text import fold
from goalgraph.domain.words import STOP_WORDS, numbers, stem, words

_NEGATION = re.compile(r"(?:\bca|\bwo)?n['’]t\b|\b(?:cannot|never|no)\b")
_DENIAL = re.compile(r"\bnot ")
_SIGN_FIRST = re.compile(r"([$€£]) ?(\d+(?:[.,]\d+)*)")
_UNIT_SIGNS = str.maketrans({"$": " dollar ", "€": " euro ", "£": " pound ", "%": " percent "})
_TOKEN = re.compile(r"(?:(?<!\w)[-−])?\d+(?:[.,]\d+)*|[^\W\d_]+|[+#<>≤≥¥₹]")
_NAME = re.compile(r"(?<=[^\s.!?] )(?!I\b)[A-Z]\w*|(?<=\d)[a-z]\b|(?<=\d )[smtd]\b")
_FILLER = STOP_WORDS.union(
    ("actually", "approximately", "around", "currently", "per", "roughly")
).difference(("from", "if", "into", "may", "might", "or", "should", "some", "than", "to"))
_SYNONYMS = {
    stem(word): stem(group[0])
    for group in (
        ("cost", "price"),
        ("weigh", "weight"),
        ("buy", "purchase"),
        ("need", "require"),
        ("offer", "provide"),
        ("km", "kilometre", "kilometer"),
        ("kg", "kilogram", "kilo"),
        ("euro", "eur"),
        ("dollar", "usd"),
        ("minute", "min"),
        ("year", "yearly", "annually"),
        ("month", "monthly"),
    )
    for word in group
}


class Gist(NamedTuple):
    terms: tuple[str, ...]
    key: str
    """Equal for texts that may mean the same, so that few need comparing."""

    @classmethod
    def of(cls, text: str) -> Self:
        terms = tuple(_terms(text))
        return cls(terms, " ".join(sorted(terms)))

    def means(self, other: Self) -> bool:
        return self.key == other.key and _same_but_for_a_move(self.terms, other.terms)


class Said:
    """What has been said so far."""

    def __init__(self) -> None:
        self._gists: dict[str, tuple[Gist, ...]] = {}

    def add(self, gist: Gist) -> bool:
        """Whether it is new."""
        similar = self._gists.get(gist.key, ())
        if similar and any(map(gist.means, similar)):
            return False
        self._gists[gist.key] = (*similar, gist)
        return True


def is_rewording(old: str, new: str) -> bool:
    """Whether two labels share so many words that the second goes on with the first's subject."""
    one, other = set(Gist.of(old).terms), set(Gist.of(new).terms)
    shared = len(one & other)
    return fold(old) == fold(new) or (
        shared > 0 and (shared == min(len(one), len(other)) or 2 * shared > len(one | other))
    )


def _terms(text: str) -> list[str]:
    """The stems and numbers that carry the meaning, each negation joined to what it denies."""
    names = {fold(name) for name in _NAME.findall(text)}
    units_last = _SIGN_FIRST.sub(r"\2\1", text).translate(_UNIT_SIGNS)
    terms: list[str] = []
    for token in _TOKEN.findall(_NEGATION.sub(" not ", fold(units_last))):
        for word, term in _words_and_terms(token):
            if word not in _FILLER or word in names:
                terms.append(term)
    return _DENIAL.sub("not:", " ".join(terms)).split()


@lru_cache(maxsize=65_536)
def _words_and_terms(token: str) -> tuple[tuple[str, str], ...]:
    if amounts := numbers(token):
        return ((token, ("-" if token[0] in "-−" else "") + amounts[0]),)
    return tuple((word, _SYNONYMS.get(stem(word), stem(word))) for word in words(token) or [token])


def _same_but_for_a_move(one: tuple[str, ...], other: tuple[str, ...]) -> bool:
    """Moving a phrase keeps a meaning. Swapping two, as in "A beats B", takes two moves."""
    for _ in ("start", "end"):
        shared = sum(takewhile(bool, map(str.__eq__, one, other)))
        one, other = one[shared:][::-1], other[shared:][::-1]
    return any(one[cut:] + one[:cut] == other for cut in range(len(one) + 1))
