"""Finds the amounts in a text: "$5 a month", "1.850,00 €", "40-60 km", "4 bays"."""

import re
from dataclasses import dataclass
from functools import cache

from goalgraph.domain.phrases import Phrases, any_of, entries, load_data, tokens
from goalgraph.domain.quantities.quantity import COUNT, MONEY, Quantity
from goalgraph.domain.text import CJK
from goalgraph.domain.words import STOP_WORDS, stem

LOOK_BEHIND = 40
YEARS = range(1900, 2100)

_NUMBER = (
    r"(?:\d{1,3}(?:[ \u00a0\u202f'’]\d{3}){1,4}(?!\d)(?:[.,]\d{1,2})?"
    r"|\d{1,12}(?:[.,]\d{1,6}){0,5})(?!\d)"
)
_FIRST_NUMBER = re.compile(rf"(?<!\d)(?<!\d[.,]){_NUMBER}")
_IN_A_WORD = re.compile(rf"[^\W{CJK}]-?\Z")
_GROUPING_SPACES = re.compile(r"[ \u00a0\u202f'’]")
_COUNTED = re.compile(r"-([a-z]{3,20})\b| ([a-z]{2,20}s|people|children)\b")


@dataclass(frozen=True)
class _Notation:
    sizes: dict[str, tuple[str, float]]
    currencies: dict[str, str]
    multipliers: dict[str, float]
    periods: dict[str, int]
    money_words: Phrases
    leading_periods: Phrases
    before: re.Pattern[str]
    after: re.Pattern[str]


def read_quantities(text: str) -> list[Quantity]:
    """Each amount in order. A number with no unit, or inside a name such as "X200", is none."""
    found: list[Quantity] = []
    for number in _FIRST_NUMBER.finditer(text):
        taken = found[-1].end if found else 0
        if number.start() >= taken and (quantity := _read_at(text, number, taken)):
            found.append(quantity)
    return found


def read_number(written: str, *, is_money: bool = False) -> float | None:
    """Reads 1,850.50 and 1.850,50 alike. No price has three decimals, so there 1.850 is 1850."""
    if written.isdecimal():
        return float(written)
    digits = _GROUPING_SPACES.sub("", written)
    *groups, last = re.split("[.,]", digits)
    marks = re.findall("[.,]", digits)
    if not all(part.isdecimal() for part in (*groups, last)):
        return None
    if not groups:
        return float(last)
    could_group = len(last) == 3 and len(set(marks)) == 1 and groups[0] != "0"
    if could_group and (is_money or marks != ["."]):
        return float("".join(groups) + last)
    if marks[-1] in marks[:-1]:  # a date, or a version
        return None
    return float(f"{''.join(groups)}.{last}")


@cache
def unit_words() -> frozenset[str]:
    """Every word that can be part of how an amount is written."""
    notation = _notation()
    spellings = [*notation.sizes, *notation.currencies, *notation.multipliers, *notation.periods]
    return frozenset(word for spelling in spellings for word in tokens(spelling))


def _read_at(text: str, number: re.Match[str], taken: int) -> Quantity | None:
    notation = _notation()
    behind = max(taken, number.start() - LOOK_BEHIND)
    sign = notation.before.search(text, max(behind, number.start() - 10), number.start())
    if not sign and _IN_A_WORD.search(text, max(0, number.start() - 2), number.start()):
        return None
    rest = notation.after.match(text, number.end())
    assert rest, "every part of the pattern is optional"
    lead = text[behind : number.start()]
    named = _unit_of(sign["sign"] if sign else None, rest["unit"], lead)
    if named is None:
        return _count(text, number)
    dimension, unit, scale = named
    is_money = dimension == MONEY
    low = read_number(number[0], is_money=is_money)
    high = read_number(rest["high"], is_money=is_money) if rest["high"] else low
    if low is None or high is None:
        return None
    times = notation.multipliers.get((rest["times"] or "").lower(), 1)
    low_times = notation.multipliers.get((rest["low_times"] or "").lower(), times)
    low, high = sorted((low * low_times * scale, high * times * scale))
    if dimension == "marks" and (high > 1 or rest.string.startswith("/", rest.end())):
        return None
    period = _spelling(rest["period"] or (sign and sign["period"]) or "")
    if is_money and not period:  # "a monthly fee of $5"
        period = next(iter(notation.leading_periods.found(tokens(lead.rpartition(",")[2]))), "")
    start = sign.start() if sign else number.start()
    return Quantity(
        *(low, high, dimension, unit, scale),
        times_a_year=notation.periods.get(period),
        per_head=is_money and bool(rest["head"] or rest["late_head"]),
        written=text[start : rest.end()],
        start=start,
        end=rest.end(),
    )


def _unit_of(sign: str | None, unit: str | None, behind: str) -> tuple[str, str, float] | None:
    notation = _notation()
    spelled = (unit or "").lower()
    # The code in "$20 CAD" says more than the sign does.
    if currency := notation.currencies.get(spelled) or notation.currencies.get(
        (sign or "").lower()
    ):
        return MONEY, currency, 1.0
    if spelled in ("pound", "pounds") and notation.money_words.occur(tokens(behind)):
        return MONEY, "GBP", 1.0
    if size := notation.sizes.get(unit or "") or notation.sizes.get(spelled):
        return size[0], "", size[1]
    return None


def _count(text: str, number: re.Match[str]) -> Quantity | None:
    counted = _COUNTED.match(text, number.end())
    value = read_number(number[0])
    if not counted or value is None or (len(number[0]) == 4 and value in YEARS):
        return None
    noun = counted[1] or counted[2]
    if noun in STOP_WORDS:
        return None
    start, end = number.start(), counted.end()
    return Quantity(value, value, COUNT, stem(noun), 1.0, None, False, text[start:end], start, end)


def _spelling(period: str) -> str:
    return period.lower().replace("/ ", "/")


@cache
def _notation() -> _Notation:
    data = load_data("goalgraph.domain.quantities", "units")
    sizes = {
        spelling: (dimension, float(size))
        for dimension, units in data["units"].items()
        for size, listed in units.items()
        for spelling in entries(listed)
    }
    currencies = {s.lower(): code for code, v in data["currencies"].items() for s in entries(v)}
    multipliers = {s: float(size) for size, v in data["multipliers"].items() for s in entries(v)}
    periods = {s: int(times) for times, v in data["periods"].items() for s in entries(v)}

    exact = [spelling for spelling in entries(data["exact_case"]) if spelling in sizes]
    loose = [spelling for spelling in sizes if spelling not in exact]
    unit = rf"(?-i:{any_of(exact)})(?![/²])|{any_of([*loose, *currencies])}"
    sign = any_of([s for s in currencies if not s.isalpha() or (s.isascii() and len(s) <= 3)])
    sign = sign.replace(rf"(?![^\W{CJK}])", "")  # the number may follow a code at once
    times = any_of(list(multipliers))
    period = any_of([*periods, *(s.replace("/", "/ ") for s in periods if "/" in s)])
    leading_period = any_of([s for s in periods if re.match(f"[{CJK}]", s)])
    head = any_of(entries(data["per_head"]))
    to = "|".join(map(re.escape, entries(data["range_words"])))
    before = rf"(?<![a-z])(?:(?P<period>{leading_period})|(?P<sign>{sign})\.?\s?)\Z"
    after = (
        rf"(?:(?P<low_times>{times})?\s?(?:{to})\s?(?:{sign})?(?P<high>{_NUMBER}))?"
        rf"(?:\s?(?P<times>{times}))?(?:,-)?(?:\+?[\s-]?(?P<unit>{unit}))?"
        rf"(?:\s?(?!{period})(?P<head>{head}))?(?:\s?(?P<period>{period}))?"
        rf"(?:,?\s?(?P<late_head>{head}))?"
    )
    return _Notation(
        *(sizes, currencies, multipliers, periods),
        money_words=Phrases(data["money_words"]),
        leading_periods=Phrases(data["leading_periods"]),
        before=re.compile(before, re.IGNORECASE),
        after=re.compile(after, re.IGNORECASE),
    )
