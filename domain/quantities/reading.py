"""Finds the amounts in a text: "$5 a month", "1.850,00 €", "40-60 km", "3 lb 8 oz", "4 bays"."""

import re
from typing import NamedTuple

from goalgraph.domain.phrases import tokens
from goalgraph.domain.quantities.notation import Step, notation
from goalgraph.domain.quantities.numerals import NUMBER, read_fraction, read_number, sum_of_places
from goalgraph.domain.quantities.quantity import COUNT, MONEY, Quantity
from goalgraph.domain.text import CJK
from goalgraph.domain.words import STOP_WORDS, stem

__all__ = ["read_number", "read_quantities"]

LOOK_BEHIND = 40
YEARS = range(1900, 2100)
MOST_PLACES = 8
RUPEES = "INR"

_FIRST_NUMBER = re.compile(rf"(?<!\d)(?<!\d[.,]){NUMBER}")
_NEXT_NUMBER = re.compile(rf"(\s?)({NUMBER})")
_IN_A_WORD = re.compile(rf"[^\W{CJK}]-?\Z")
_COUNTED = re.compile(r"-([a-z]{3,20})\b| ([a-z]{2,20}s|people|children)\b")
_PRICE_LETTER = re.compile(r"( ?)([a-z]{1,2})(?![\w/])", re.IGNORECASE)
_LONE_FRACTION = re.compile(r"(?:1/2|[13]/4|[1357]/8|(?:[13579]|1[135])/16)(?![\d/])")
_SIXTIETHS = re.compile(r":([0-5]\d)(?::([0-5]\d))?(?!\d)")
_EXACT_ONES = re.compile("[円원]")
_ROUGH_END = re.compile(r"[元块多左]|\W|\Z")
_IN_FRACTIONS = ("length", "mass", "distance", "volume")


class _Figure(NamedTuple):
    """A number, with the fraction or the multipliers that follow it."""

    digits: str
    end: int
    fraction: float = 0
    places: tuple[tuple[float, float], ...] = ()
    """Each multiplier with the digits before it. Those of the first are `digits`."""
    is_indian: bool = False

    def value(self, *, is_money: bool) -> float | None:
        first = read_number(self.digits, is_money=is_money and not self.places)
        if first is None:
            return None
        if not self.places:
            return first + self.fraction
        return sum_of_places([(first + self.fraction, self.places[0][1]), *self.places[1:]])


class _Amount(NamedTuple):
    low: float
    high: float
    dimension: str
    unit: str
    scale: float
    end: int


def read_quantities(text: str) -> list[Quantity]:
    """Each amount in order. A number with no unit, or inside a name such as "X200", is none."""
    found: list[Quantity] = []
    for number in _FIRST_NUMBER.finditer(text):
        taken = found[-1].end if found else 0
        if number.start() >= taken and (quantity := _read_at(text, number, taken)):
            found.append(quantity)
    return found


def _read_at(text: str, number: re.Match[str], taken: int) -> Quantity | None:
    known = notation()
    behind = max(taken, number.start() - LOOK_BEHIND)
    sign = known.before.search(text, max(behind, number.start() - 10), number.start())
    if not sign and _IN_A_WORD.search(text, max(taken, number.start() - 2), number.start()):
        return None
    currency = known.currencies.get((sign["sign"] or "").lower()) if sign else None
    lead = text[behind : number.start()]
    amount = None if currency else _in_steps(text, number) or _lone_fraction(text, number)
    amount = amount or _by_the_clock(text, number) or _in_one_unit(text, number, currency, lead)
    if amount is None:
        return _count(text, number)
    rate = known.rate.match(text, amount.end)
    assert rate, "every part of the pattern is optional"
    if amount.dimension == "marks" and (amount.high > 1 or text.startswith("/", rate.end())):
        return None
    is_money = amount.dimension == MONEY
    period = (rate["period"] or (sign and sign["period"]) or "").lower().replace("/ ", "/")
    if is_money and not period:  # "a monthly fee of $5"
        period = next(iter(known.leading_periods.found(tokens(lead.rpartition(",")[2]))), "")
    start = sign.start() if sign else number.start()
    return Quantity(
        *amount[:5],
        times_a_year=known.periods.get(period),
        per_head=is_money and bool(rate["head"] or rate["late_head"]),
        written=text[start : rate.end()],
        start=start,
        end=rate.end(),
    )


def _in_one_unit(
    text: str, number: re.Match[str], currency: str | None, lead: str
) -> _Amount | None:
    known = notation()
    first = last = _Figure(number[0], number.end())
    if currency or known.anything_after.match(text, number.end()):
        first = last = _figure(text, number[0], number.end(), currency)
        if onward := known.range_word.match(text, first.end):
            last = _figure(text, onward["high"], onward.end(), currency)
    rest = known.unit.match(text, last.end)
    assert rest, "every part of the pattern is optional"
    named = _unit_of(currency, rest["unit"], lead)
    if named is None and last.is_indian and not _COUNTED.match(text, last.end):
        named = MONEY, RUPEES, 1.0
    if named is None:
        return None
    dimension, unit, scale = named
    low, high = (figure.value(is_money=dimension == MONEY) for figure in (first, last))
    if low is None or high is None:
        return None
    if last.places and not first.places and low * last.places[0][1] <= high:
        low *= last.places[0][1]  # "$80-120k", and not "$500-2k"
    end = rest.end()
    if dimension == "time" and text.startswith("半", end):
        low, high, end = low + 0.5 * (first is last), high + 0.5, end + 1
    return _Amount(min(low, high) * scale, max(low, high) * scale, dimension, unit, scale, end)


def _figure(text: str, digits: str, end: int, currency: str | None) -> _Figure:
    known = notation()
    fraction = 0.0
    if digits.isdecimal() and (part := known.fraction.match(text, end)):
        fraction, end = read_fraction(part[0]), part.end()
    if currency and (letter := _PRICE_LETTER.match(text, end)):
        size = known.price_multipliers.get(letter[2].lower())
        # Elsewhere an L is a size or a litre, and an m after a space is a metre.
        if size and (currency == RUPEES if letter[2] in "lL" else not letter[1]):
            return _Figure(digits, letter.end(), fraction, ((0, size),))
    places: list[tuple[float, float]] = []
    is_indian, between, at = False, 0.0, end
    while len(places) < MOST_PLACES and (word := known.multiplier.match(text, at)):
        spelling = word[1].lower()
        if spelling not in known.multipliers:
            break
        places.append((between, size := known.multipliers[spelling]))
        is_indian |= spelling in known.rupee_multipliers
        between, at = 0.0, (end := word.end())
        more = _NEXT_NUMBER.match(text, end) if is_indian or not spelling.isascii() else None
        if not more or (value := read_number(more[2])) is None or value >= size:
            continue
        if known.multiplier.match(text, more.end()):
            between, at = value, more.end()
        elif not is_indian and (ones := _last_place(more, value, size)):
            return _Figure(digits, more.end(), fraction, (*places, ones))
    return _Figure(digits, end, fraction, tuple(places), is_indian)


def _last_place(digits: re.Match[str], value: float, above: float) -> tuple[float, float] | None:
    """The 9800 of 3万9800円. In Chinese a single digit takes the next place: 1万2 is 12,000."""
    if _EXACT_ONES.match(digits.string, digits.end()) or not (digits[1] or len(digits[2]) == 1):
        return value, 1
    is_rough = not digits[1] and _ROUGH_END.match(digits.string, digits.end())
    return (value, above / 10) if is_rough else None


def _in_steps(text: str, number: re.Match[str]) -> _Amount | None:
    """An amount in a unit and its smaller ones: "3 lb 8 oz", "1h 30m 20s", 5'10"."""
    if not number[0].isdecimal() or text.endswith("°", 0, number.start()):
        return None
    amount, at = None, number.end()
    while (found := notation().step.match(text, at)) and (taken := _step(found)):
        step, end = taken
        amount = amount or _Amount(0, float(number[0]) * step.whole, step.dimension, "", 0, 0)
        if amount.dimension != step.dimension:
            break
        total = amount.high + float(found["digits"]) * step.part
        amount = _Amount(total, total, step.dimension, "", amount.scale or step.whole, end)
        at = found.end("digits")
    return amount


def _step(found: re.Match[str]) -> tuple[Step, int] | None:
    """The step that a match spells, if it is one, and where it ends."""
    known, whole, end = notation(), found["whole"].lower(), found.end()
    step = known.steps.get((whole, (found["part"] or "").lower()))
    if step is None or float(found["digits"]) >= round(step.whole / step.part):
        return None
    is_joined = bool(found["gap"].strip(" \u00a0\u202f-"))
    if "\n" in found[0] or (is_joined and not (step.may_be_joined and found["part"])):
        return None
    if found["part"]:
        return step, end
    # With no unit of its own, the number must not begin something else: "8 h 20 %", "50 m2".
    rest = known.unit.match(found.string, end)
    if (rest and rest["unit"]) or _COUNTED.match(found.string, end):
        return None
    is_short = len(found["digits"]) < len(str(round(step.whole / step.part) - 1))
    if whole in ("h", "m") and (is_short or (whole == "m" and found["gap"])):
        return None
    return None if found.string[end : end + 1].isalpha() else (step, end)


def _by_the_clock(text: str, number: re.Match[str]) -> _Amount | None:
    """Such as "9:45 hours" or "2:30 min"."""
    parts = _SIXTIETHS.match(text, number.end()) if number[0].isdecimal() else None
    rest = parts and notation().unit.match(text, parts.end())
    named = rest and _unit_of(None, rest["unit"], "")
    if not (parts and rest and named) or named[0] != "time":
        return None
    value = (int(number[0]) + int(parts[1]) / 60 + int(parts[2] or 0) / 3600) * named[2]
    return _Amount(value, value, *named, rest.end())


def _lone_fraction(text: str, number: re.Match[str]) -> _Amount | None:
    """Such as "3/4 inch", where "8/16 GB" and "1/2 years" are alternatives."""
    known = notation()
    fraction = _LONE_FRACTION.match(text, number.start())
    rest = fraction and known.unit.match(text, fraction.end())
    named = rest and _unit_of(None, rest["unit"], "")
    if not (fraction and rest and named) or named[0] not in _IN_FRACTIONS:
        return None
    value = read_fraction(fraction[0]) * named[2]
    return _Amount(value, value, *named, rest.end())


def _unit_of(currency: str | None, unit: str | None, behind: str) -> tuple[str, str, float] | None:
    known = notation()
    spelled = (unit or "").lower()
    # The code in "$20 CAD" says more than the sign does.
    if currency := known.currencies.get(spelled) or currency:
        return MONEY, currency, 1.0
    if spelled in ("pound", "pounds") and known.money_words.occur(tokens(behind)):
        return MONEY, "GBP", 1.0
    if size := known.sizes.get(unit or "") or known.sizes.get(spelled):
        return size[0], "", size[1]
    return None


def _count(text: str, number: re.Match[str]) -> Quantity | None:
    counted = _COUNTED.match(text, number.end())
    value = read_number(number[0]) if counted else None
    if not counted or value is None or (len(number[0]) == 4 and value in YEARS):
        return None
    noun = counted[1] or counted[2]
    if noun in STOP_WORDS or noun in notation().multipliers:
        return None
    start, end = number.start(), counted.end()
    return Quantity(value, value, COUNT, stem(noun), 1.0, None, False, text[start:end], start, end)
