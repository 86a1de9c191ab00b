"""Whether two findings say the same thing.

A doubled finding is clutter, but a lost one is lost evidence. So findings are the same only when
they differ in nothing but grammar, filler, common synonyms and the place of one phrase.
"""

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import takewhile

from goalgraph.domain.text import fold
from goalgraph.domain.words import STOP_WORDS, numbers, stem, words

_NEGATION = re.compile(r"(?:\bca|\bwo)?n['’]t\b|\b(?:cannot|never|no)\b")
_SIGN_FIRST = re.compile(r"([$€£]) ?(\d+(?:[.,]\d+)*)")
_UNIT_SIGNS = str.maketrans({"$": " dollar ", "€": " euro ", "£": " pound ", "%": " percent "})
_TOKEN = re.compile(r"(?P<minus>(?<!\w)[-−])?\d+(?:[.,]\d+)*|[^\W\d_]+|[+#<>≤≥¥₹]")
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
_REWRITTEN = frozenset((*_SYNONYMS.values(), "pound", "percent"))


def unsaid(texts: Iterable[str], said: Iterable[str]) -> list[bool]:
    """For each text, whether it adds to what was said, and to the texts before it."""
    pool = [(text, _searchable(text)) for text in said]
    verdicts = []
    for text in texts:
        gist = _gist(text)
        # Working out every earlier gist would slow a long goal; few share its numbers and
        # its longest words.
        spelled = (term for term in gist if term.isalpha() and term not in _REWRITTEN)
        similar = pool
        figures = (term.replace(",", "") for term in gist if term[0].isdigit())
        for clue in (*figures, *(word[:-2] for word in sorted(spelled, key=len)[-3:])):
            similar = [entry for entry in similar if clue in entry[1]]
        verdicts.append(not any(_same_but_for_a_move(gist, _gist(old)) for old, _ in similar))
        pool.append((text, _searchable(text)))
    return verdicts


@lru_cache(maxsize=65_536)
def _searchable(text: str) -> str:
    return fold(text).replace(",", "")


def _gist(text: str) -> list[str]:
    """The stems and numbers that carry the meaning, each negation joined to what it denies."""
    names = {fold(name) for name in _NAME.findall(text)}
    units_last = _SIGN_FIRST.sub(r"\2\1", text).translate(_UNIT_SIGNS)
    terms = []
    for match in _TOKEN.finditer(_NEGATION.sub(" not ", fold(units_last))):
        if amounts := numbers(match[0]):
            terms.append(("-" if match["minus"] else "") + amounts[0])
            continue
        kept = (
            word for word in words(match[0]) or [match[0]] if word in names or word not in _FILLER
        )
        terms.extend(_SYNONYMS.get(stem(word), stem(word)) for word in kept)
    return re.sub(r"\bnot ", "not:", " ".join(terms)).split()


def _same_but_for_a_move(one: list[str], other: list[str]) -> bool:
    """Moving a phrase keeps a meaning. Swapping two, as in "A beats B", takes two moves."""
    if len(one) != len(other):
        return False
    for _ in ("start", "end"):
        shared = sum(takewhile(bool, map(str.__eq__, one, other)))
        one, other = one[shared:][::-1], other[shared:][::-1]
    return any(one[cut:] + one[:cut] == other for cut in range(len(one) + 1))
