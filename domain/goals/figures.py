"""Arithmetic on the figures of claims: units, periods, fees and limits."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from goalgraph.domain.goals.claims import Amount, Figure, Limit, Period, Status
from goalgraph.domain.quantities import COUNT, read_number, read_quantities
from goalgraph.domain.text import fold
from goalgraph.domain.words import numbers, stem

TIMES_A_YEAR: dict[Period, int] = {"day": 365, "week": 52, "month": 12, "quarter": 4, "year": 1}
ROUNDING = 1e-6
_SAME_AS = {"distance": ("length", 1000)}
"""Kilometres tell of other things than metres do, but convert into them."""


@dataclass(frozen=True, slots=True)
class Magnitude:
    """An amount in its dimension's base unit, over a year if it recurs."""

    low: float
    high: float
    kind: str
    """Equal for amounts that convert into each other, which no two currencies do."""
    times_a_year: int | None

    def is_comparable(self, other: "Magnitude") -> bool:
        return self.kind == other.kind and bool(self.times_a_year) == bool(other.times_a_year)

    def differs_from(self, other: "Magnitude", tolerance: float) -> bool:
        """Whether the two stand further apart than this share of the larger one."""
        gap = max(self.low - other.high, other.low - self.high)
        return gap > tolerance * max(abs(self.high), abs(other.high))


def magnitude(amount: Amount) -> Magnitude:
    kind, scale = _unit(amount.unit)
    times = TIMES_A_YEAR[amount.period] if amount.period else None
    high = amount.high if isinstance(amount, Figure) and amount.high is not None else amount.amount
    low, high = sorted(end * scale * (times or 1) for end in (amount.amount, high))
    return Magnitude(low, high, kind, times)


def with_fees(price: Figure, fees: Sequence[Figure], period: Period | None) -> Magnitude | None:
    """What is paid in the period. None if a fee is in another currency, or has no end."""
    total = magnitude(price)
    for fee in map(magnitude, fees):
        if fee.kind != total.kind or (fee.times_a_year and not total.times_a_year):
            return None
        # A joining fee is part of the first year's cost, but of no month's bill.
        if total.is_comparable(fee) or period == "year":
            total = replace(total, low=total.low + fee.low, high=total.high + fee.high)
    return total


def held_to(found: Magnitude, limit: Limit) -> Status | None:
    """None where the two cannot be compared, or a range lies on both sides of the limit."""
    edge = magnitude(limit)
    is_ceiling = limit.bound in ("below", "at_most")
    if found.high == 0 and is_ceiling and edge.low > 0:  # nothing is nothing in any currency
        return "met"
    if not limit.unit:  # "under 2000" is in whichever currency the prices are
        edge = replace(edge, kind=found.kind)
    if not found.is_comparable(edge):
        # One instalment may already pass a ceiling on the whole.
        is_over = found.times_a_year and found.low / found.times_a_year > edge.low
        return "broken" if is_ceiling and found.kind == edge.kind and is_over else None
    slack = abs(edge.low) * ROUNDING * (-1 if limit.bound in ("below", "above") else 1)
    passing = [
        end <= edge.low + slack if is_ceiling else end >= edge.low - slack
        for end in (found.low, found.high)
    ]
    return "met" if all(passing) else None if any(passing) else "broken"


def is_written_in(figure: Figure, text: str) -> bool:
    """Whether the text has this number, as it stands or in another unit. "Free" needs none."""
    if figure.amount == 0 and not figure.high:
        return True
    ends = [abs(figure.amount), *([abs(figure.high)] if figure.high is not None else [])]
    scale = _unit(figure.unit)[1]
    converted = [end / scale for q in read_quantities(text) for end in (q.low, q.high)]
    written = [*values_in(text), *converted]
    return all(any(math.isclose(end, value, rel_tol=1e-3) for value in written) for end in ends)


def values_in(text: str) -> list[float]:
    """Each number, both ways where it can be read in two: 1.850 may be 1850."""
    readings = (
        read_number(number, is_money=is_money)
        for number in numbers(text)
        for is_money in (False, True)
    )
    return [value for value in dict.fromkeys(readings) if value is not None]


@lru_cache(maxsize=1_024)
def _unit(unit: str) -> tuple[str, float]:
    """Its kind and size. A unit that we do not know compares only with itself."""
    written = f"1 {unit.strip()}"
    for known in read_quantities(written):
        if known.dimension != COUNT and known.written == written:
            dimension, scale = _SAME_AS.get(known.dimension, (known.dimension, 1))
            return f"{dimension} {known.unit}", known.scale * scale
    return stem(fold(unit)), 1.0
