"""Holds a judge's sentences to the claims that they cite."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, combinations, permutations
from unicodedata import numeric

from goalgraph.domain.goals.claims import Claim
from goalgraph.domain.goals.conclusion import Evidence
from goalgraph.domain.goals.figures import TIMES_A_YEAR, values_in
from goalgraph.domain.goals.opinions import Sentence
from goalgraph.domain.goals.quotes import visible_words
from goalgraph.domain.text import fold, one_line, shorten
from goalgraph.domain.words import numbers

MOST_OPERANDS = 16
SHORTEST_QUOTE = 8

_LINK = re.compile(r"(?:https?://|www\.)[!-~]*[\w/]", re.IGNORECASE)
_QUOTED = re.compile(r'["“„«「]\s?([^"“”„«»「」]+?)\s?["”“»」]')


@dataclass(frozen=True)
class Cited:
    text: str
    """Empty where the claim speaks for itself."""
    claims: tuple[Claim, ...]


class Checker:
    """Gathers a warning for each sentence that it refuses."""

    def __init__(self, evidence: Evidence) -> None:
        self._evidence = evidence
        self.warnings: list[str] = []

    def claims(self, cites: Sequence[str]) -> tuple[Claim, ...] | None:
        """None if any of them names no stored claim."""
        found = [self._by_id.get(cite) or self._by_quote(cite) for cite in dict.fromkeys(cites)]
        claims = tuple(claim for claim in found if claim)
        return claims if len(claims) == len(found) else None

    def kept(self, sentences: Iterable[Sentence], *, must_cite: bool = True) -> list[Cited]:
        kept = []
        for sentence in sentences:
            text, claims = one_line(sentence.text), self.claims(sentence.cites)
            if claims is None:
                self._drop(text, "it cites a claim that is not stored")
            elif not claims and (must_cite or not text):
                self._drop(text, "it cites no claim")
            elif fault := self._fault(text, claims):
                self._drop(text, fault)
            else:
                kept.append(Cited(self._without_false_quotes(text, claims), claims))
        return kept

    def _drop(self, text: str, reason: str) -> None:
        self.warnings.append(f"Dropped a sentence, since {reason}: {shorten(text, 80)!r}.")

    def _fault(self, text: str, claims: Sequence[Claim]) -> str | None:
        if not text:
            return None
        cited = _words_of(claims)
        if any(link not in cited for link in _LINK.findall(text)):
            return "it holds an address that its claims lack"
        written = set(numbers(f"{cited}\n{self._own_words}"))
        others = [number for number in numbers(text) if number not in written]
        computed = self._computed(claims) if others else []
        stray = next((number for number in others if not _is_among(number, computed)), None)
        return f"{stray} is neither in its claims nor computed from them" if stray else None

    def _without_false_quotes(self, text: str, claims: Sequence[Claim]) -> str:
        """Quotation marks stay only round the page's words, or the person's."""
        known = fold(f"{_words_of(claims)}\n{self._own_words}")
        return _QUOTED.sub(lambda m: m[0] if fold(m[1]).rstrip(".,") in known else m[1], text)

    def _computed(self, claims: Sequence[Claim]) -> list[float]:
        """What a sum or two gives: totals, other periods, differences, ratios and percentages."""
        figures = [claim.figure for claim in claims if claim.figure]
        stated = [*(figure.amount for figure in figures), *values_in(_words_of(claims))]
        stated = list(dict.fromkeys(stated))[:MOST_OPERANDS]
        yearly = [f.amount * TIMES_A_YEAR[f.period] if f.period else f.amount for f in figures]
        totals = [
            sum(part) for size in range(1, 5) for part in combinations(yearly[:MOST_OPERANDS], size)
        ]
        limits = values_in("\n".join([self._evidence.goal_text, *self._evidence.constraints]))
        operands = list(dict.fromkeys([*stated, *yearly, sum(yearly), *limits[:MOST_OPERANDS]]))
        results = [*totals, *(total / 12 for total in totals), *(value * 12 for value in stated)]
        for one, other in permutations(operands, 2):
            results += [one + other, abs(one - other)]
        for one, other in permutations([v for v in (*stated, *limits[:MOST_OPERANDS]) if v], 2):
            results += [one * other, one / other, 100 * abs(one - other) / other]
        numerals = filter(None, (numeric(sign, 0) for sign in set(_words_of(claims))))  # such as 八
        return [*stated, *numerals, *results]

    def _by_quote(self, cite: str) -> Claim | None:
        """With or without the stored Markdown's marks."""
        words = fold(cite)
        holding = (
            claim
            for claim in self._evidence.claims
            if words in fold(claim.quote) or words in fold(visible_words(claim.quote))
        )
        return next(holding, None) if len(words) >= SHORTEST_QUOTE else None

    @cached_property
    def _by_id(self) -> dict[str, Claim]:
        return {claim.id: claim for claim in reversed(self._evidence.claims)}

    @cached_property
    def _own_words(self) -> str:
        """The goal's, and its options' names: the 36 of "Swardley 36" is no figure."""
        evidence = self._evidence
        names = (name for c in evidence.candidates for name in (c.name, *c.aliases))
        criteria = (criterion.text for criterion in evidence.criteria)
        return "\n".join(chain([evidence.goal_text], evidence.constraints, criteria, names))


def _words_of(claims: Sequence[Claim]) -> str:
    parts = (part for c in claims for part in (c.heading, c.quote or c.text, c.date))
    return "\n".join(filter(None, parts))


def _is_among(number: str, computed: list[float]) -> bool:
    """To as many decimals as it is written with."""
    decimals = len(re.split("[.,]", number)[-1]) if not number.isdecimal() else 0
    slack = 0.51 * 10**-decimals
    return any(abs(value - result) <= slack for value in values_in(number) for result in computed)
