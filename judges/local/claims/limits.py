"""Reads the constraints that are limits on a figure, and finds those in a goal's own text."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import get_args

from goalgraph.domain.goals.claims import Bound, Limit
from goalgraph.domain.quantities import COUNT, MONEY, Quantity
from goalgraph.judges.local.claims.cues import cue, key_terms
from goalgraph.judges.local.claims.measures import BOUND_CUES, Measure, in_digits, read_measures

NEAR_CHARS = 24
_OPPOSITES: dict[Bound, Bound] = {"above": "at_most", "below": "at_least"}
_FOR_A_YEAR = re.compile(r"(?i)\b(?:first|the|each) year\b")
_OWN_UNIT = re.compile(r"\d ?((?!pm|am|or |and )[A-Za-z]{2,8}\b|(?![時点以])[\u4e00-\u9fff])")
_BETWEEN = re.compile(r"(?i)\bbetween (\S+(?: \w+)?) and (?=\W?\d)")
_ONE = re.compile(
    r"(?i)\b(under|within|than|least|most|de|als|unter) (?:an?|one|un[ae]?|eine?[mr]?) "
)
_BARE_BUDGET = re.compile(r"(?<![\w$€£¥.,])\d[\d,.]{2,}(?=\s*$)")


@dataclass(frozen=True)
class LimitRule:
    constraint: str
    measure: Measure
    bound: Bound | None
    """None for what the person has, as in "my laptop has 8 GB"."""
    has_unit: bool = True

    @property
    def is_money(self) -> bool:
        return self.measure.quantity.dimension == MONEY

    @property
    def heads(self) -> int | None:
        """The 6 of "under $50 a month for 6 users"."""
        found = re.search(
            r"\bfor (\d{1,3})\b(?! (?:night|day|week|month|year))", in_digits(self.constraint)
        )
        return int(found[1]) if found else None

    def limit(self, lead: str) -> Limit | None:
        """`lead` has the words before the amount that is held to it."""
        better = self.measure.aspect.better if self.measure.aspect else None
        # "Takes skis of 185 cm" is met by "skis of up to 200 cm".
        tells_a_capacity = cue("at_most").closes(lead) and not self.is_money
        is_ceiling = cue("requiring").occurs(lead) or (better == "lower" and not tells_a_capacity)
        is_floor = (
            better == "higher" or self.measure.quantity.dimension == COUNT or tells_a_capacity
        )
        bound = self.bound or ("at_most" if is_ceiling else "at_least" if is_floor else None)
        fields = self.measure.amount | ({} if self.has_unit else {"unit": ""})
        quantity = self.measure.quantity
        if bound == "at_most":
            fields["amount"] = round(quantity.high / quantity.scale, 6)
        return Limit(bound=bound, **fields) if bound else None

    def suits(self, quantity: Quantity) -> bool:
        own = self.measure.quantity
        is_hourly = [(q.times_a_year or 0) > 365 for q in (own, quantity)]
        is_in_step = is_hourly[0] == is_hourly[1] or not quantity.times_a_year
        dimensions = {own.dimension, quantity.dimension}
        is_a_way = dimensions == {"distance", "length"} and min(own.scale, quantity.scale) > 0.1
        return (len(dimensions) == 1 or is_a_way) and is_in_step

    def said_of(self, written: str) -> str:
        """The constraint as a plain statement of this figure, for the model to weigh."""
        measure = self.measure
        before, after = (
            cue(*BOUND_CUES, "negators", "totals").removed_from(side)
            for side in (measure.before, measure.after)
        )
        if measure.aspect and not measure.other_terms:
            before, after = f"Its {measure.aspect.name.replace('_', ' ')} is", ""
        return " ".join(f"{before} {written} {after}".split()).rstrip(".") + "."


@lru_cache(maxsize=256)
def read_limit(constraint: str) -> LimitRule | None:
    """None unless the constraint has just one figure to hold an option to."""
    text = in_digits(
        _ONE.sub(r"\1 1 ", _BETWEEN.sub(r"\1 to ", constraint.replace("d'un", "de un")))
    )
    measures = read_measures(text)
    if (
        not measures
        and (bare := _BARE_BUDGET.search(text))
        and cue("below", "at_most").occurs(text)
    ):
        priced = read_measures(f"{text[: bare.start()]}${bare[0]}")
        return (
            LimitRule(constraint, priced[0], bound_of(priced[0]), has_unit=False)
            if priced
            else None
        )
    if not measures:
        units = [unit for unit in _OWN_UNIT.findall(text)[:1] if key_terms(unit)] or [""]
        measures = [m for m in read_measures(text, units=units) if bound_of(m)]
    bounded = [measure for measure in measures if bound_of(measure)] or measures
    if not bounded or any(m.quantity.dimension != bounded[0].quantity.dimension for m in bounded):
        return None
    measure, quantity = bounded[0], bounded[0].quantity
    if quantity.dimension == MONEY and not quantity.times_a_year and _FOR_A_YEAR.search(text):
        measure = replace(measure, quantity=replace(quantity, times_a_year=1))
    return LimitRule(constraint, measure, bound_of(measure))


def by_kind(goal_text: str, constraints: Sequence[str]) -> tuple[list[LimitRule], list[str]]:
    """The limits, and the constraints that are ruled on by their words. One may be both."""
    every = [*constraints, *goal_limits(goal_text, constraints)]
    rules = [rule for constraint in every if (rule := read_limit(constraint))]
    bounded = {rule.constraint for rule in rules if rule.limit("")}
    return rules, [constraint for constraint in every if constraint not in bounded]


def goal_limits(goal_text: str, constraints: Sequence[str]) -> list[str]:
    """The stretches of a goal that set a limit which no constraint repeats: "under $2000"."""
    known = [m.quantity for text in constraints for m in read_measures(in_digits(text))]
    found = []
    for measure in read_measures(goal_text):
        quantity = measure.quantity
        is_new = not any(
            quantity.dimension == k.dimension
            and (quantity.dimension == MONEY or quantity.low == k.low)
            for k in known
        )
        is_of_the_option = measure.is_named or (measure.aspect and measure.aspect.better)
        if is_new and is_of_the_option and bound_of(measure):
            found.append(_stretch(goal_text, measure))
    return list(dict.fromkeys(found))


def bound_of(measure: Measure) -> Bound | None:
    before = re.sub(r"(?i)\b(?:about|around|roughly|a|an|of|is)\s*\Z|は\Z", "", measure.before)
    found = [
        (m, b)
        for b in get_args(Bound)
        if (m := cue(b).closes(before) or cue(b).closes(measure.before))
    ]
    if found:
        match, bound = min(found, key=lambda pair: pair[0].start())
        is_denied = cue("negators").occurs(before[: match.start()][-NEAR_CHARS:])
        return _OPPOSITES.get(bound, bound) if is_denied else bound
    if cue("at_most_after").opens(measure.after) or cue("at_most_after").closes(measure.after):
        return "at_most"
    if "+" in measure.quantity.written or cue("at_least_after").opens(measure.after):
        return "at_least"
    return None


def _stretch(goal_text: str, measure: Measure) -> str:
    """From the first word that bounds or names the amount to the last."""
    cues = [cue(*BOUND_CUES), *([measure.aspect.cues] if measure.aspect else [])]
    starts = [m.start() for c in cues for m in c.pattern.finditer(measure.before)]
    first = min(
        (s for s in starts if len(measure.before) - s <= 2 * NEAR_CHARS),
        default=len(measure.before),
    )
    denials = cue("negators").pattern.finditer(measure.before, max(0, first - NEAR_CHARS), first)
    for denial in denials:
        first = measure.before.rfind(" ", 0, denial.start() + 1) + 1
    after = cue("circumstances").pattern.split(measure.after[:NEAR_CHARS])[0]
    ends = [m.end() for c in cues for m in c.pattern.finditer(after)]
    start = measure.quantity.start - len(measure.before) + first
    return goal_text[start : measure.quantity.end + max(ends, default=0)].strip()
