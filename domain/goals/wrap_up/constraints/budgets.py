"""Budgets as people put them: "under 2000", "two thousand euro", "must be free"."""

import re
from dataclasses import dataclass, replace

from goalgraph.domain.goals.wrap_up.claims import UNSTATED
from goalgraph.domain.goals.wrap_up.constraints.check import Check
from goalgraph.domain.goals.wrap_up.constraints.limits import FREE, Limit, read_limits
from goalgraph.domain.goals.wrap_up.constraints.requirements import Requirement
from goalgraph.domain.goals.wrap_up.dossiers import Dossier
from goalgraph.domain.goals.wrap_up.vocabulary import wording
from goalgraph.domain.phrases import tokens
from goalgraph.domain.quantities import aspect_named
from goalgraph.domain.words import STOP_WORDS

_COUNTS = ("a", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_MULTIPLES = {"hundred": 100, "thousand": 1000}
_SPELT = re.compile(
    rf"\b({'|'.join(_COUNTS)}) (hundred|thousand)\b(?! (?:and|thousand))", re.IGNORECASE
)
_LAST_NUMBER = re.compile(r"(?<![\w.,$€£¥])(?<![$€£¥] )\d[\d.,]*k?$")


@dataclass(frozen=True)
class NoCharge:
    """A free plan meets it. Otherwise any price breaks it."""

    def check(self, dossier: Dossier) -> Check:
        said = Requirement((FREE,), is_wanted=True).check(dossier)
        nothing = bare_budget("at most 0")
        return nothing.check(dossier) if nothing and not said.claims else said


def in_digits(text: str) -> str:
    def amount(spelt: re.Match[str]) -> str:
        return str(max(_COUNTS.index(spelt[1].lower()), 1) * _MULTIPLES[spelt[2].lower()])

    return _SPELT.sub(amount, text)


def bare_budget(text: str) -> Limit | None:
    """A ceiling that is about nothing else is on the price, in whichever currency that has."""
    price, number = aspect_named("price"), _LAST_NUMBER.search(text)
    if not (price and number):
        return None
    lead = tokens(text[: number.start()])
    rest = wording("filler").without(price.cues.without(wording("bounds").without(lead)))
    limit = next(read_limits(f"{text} usd", whole=text), None)
    if not (limit and limit.is_ceiling and text[: number.start()] and STOP_WORDS.issuperset(rest)):
        return None
    quantity = replace(limit.quantity, unit=UNSTATED)
    return replace(limit, measure=replace(limit.measure, quantity=quantity))
