"""How amounts are written: `data/units.toml`, as tables and patterns."""

import re
from dataclasses import dataclass
from functools import cache
from typing import Any

from goalgraph.domain.phrases import Phrases, any_of, entries, load_data
from goalgraph.domain.quantities.numerals import FRACTION_SIGNS, NUMBER
from goalgraph.domain.text import CJK


@dataclass(frozen=True)
class Step:
    """From a unit to the smaller one that may follow it, as in "3 lb 8 oz"."""

    dimension: str
    whole: float
    part: float
    may_be_joined: bool
    """By a comma or an "and". Between metric units, those make a list of sizes."""


@dataclass(frozen=True)
class Notation:
    sizes: dict[str, tuple[str, float]]
    currencies: dict[str, str]
    multipliers: dict[str, float]
    price_multipliers: dict[str, float]
    rupee_multipliers: frozenset[str]
    periods: dict[str, int]
    steps: dict[tuple[str, str], Step]
    """By the two spellings. The second is empty where it may be left out, as in "9h45"."""
    money_words: Phrases
    leading_periods: Phrases
    before: re.Pattern[str]
    fraction: re.Pattern[str]
    multiplier: re.Pattern[str]
    range_word: re.Pattern[str]
    unit: re.Pattern[str]
    step: re.Pattern[str]
    rate: re.Pattern[str]
    anything_after: re.Pattern[str]
    """Whether a fraction, a multiplier or a range follows. Few numbers have one."""


@cache
def notation() -> Notation:
    data = load_data("goalgraph.domain.quantities", "units")
    sizes = {
        spelling: (dimension, float(size))
        for dimension, units in data["units"].items()
        for size, listed in units.items()
        for spelling in entries(listed)
    }
    currencies = {s.lower(): code for code, v in data["currencies"].items() for s in entries(v)}
    multipliers = _by_spelling(data["multipliers"])
    periods = {s: int(times) for s, times in _by_spelling(data["periods"]).items()}
    steps = _steps(data["steps"], sizes)

    exact = [spelling for spelling in entries(data["exact_case"]) if spelling in sizes]
    loose = [spelling for spelling in sizes if spelling not in exact]
    unit = rf"(?-i:{any_of(exact)})(?![/²])|{_any_word([*loose, *currencies])}"
    sign = any_of([s for s in currencies if not s.isalpha() or (s.isascii() and len(s) <= 3)])
    sign = sign.replace(rf"(?![^\W{CJK}])", "")  # the number may follow a code at once
    period = any_of([*periods, *(s.replace("/", "/ ") for s in periods if "/" in s)])
    leading_period = any_of([s for s in periods if re.match(f"[{CJK}]", s)])
    head = any_of(entries(data["per_head"]))
    to = "|".join(map(re.escape, entries(data["range_words"])))
    times = _any_word(list(multipliers))
    fraction = (
        rf"\s?[{FRACTION_SIGNS}]|[ -](?:1/2|[13]/4|[1357]/8|(?:[13579]|1[135])/16)(?![\d/])"
        rf"|\s{any_of(entries(data['and_a_half']))}"
    )
    wholes, parts = (_longest_first({pair[side] for pair in steps}) for side in (0, 1))
    patterns = {
        "before": rf"(?<![a-z])(?:(?P<period>{leading_period})|(?P<sign>{sign})\.?\s?)\Z",
        "fraction": fraction,
        "multiplier": rf"[\s-]?({times})",
        "range_word": rf"\s?(?:{to})\s?(?:{sign})?(?P<high>{NUMBER})",
        "unit": rf"(?:,-|\.(?<=mio\.)|\.(?<=mrd\.))?(?:\+?[\s-]?(?P<unit>{unit}))?",
        "step": (
            rf"[\s-]?(?P<whole>{wholes})(?:(?<![a-z]{{4}})\.)?"
            rf"(?P<gap>,?\s(?:{any_of(entries(data['and_words']))}\s)?|-|)"
            rf"(?P<digits>\d{{1,3}}(?:\.\d\d?)?)(?![.,:]?\d)"
            rf"(?:[\s-]?(?P<part>{parts})(?![a-zà-ÿ²/]))?"
        ),
        "rate": (
            rf"(?:\s?(?!{period})(?P<head>{head}))?(?:\s?(?P<period>{period}))?"
            rf"(?:,?\s?(?P<late_head>{head}))?"
        ),
        "anything_after": rf"{fraction}|[\s-]?(?:{times}|{to})",
    }
    return Notation(
        sizes=sizes,
        currencies=currencies,
        multipliers=multipliers,
        price_multipliers=_by_spelling(data["price_multipliers"]),
        rupee_multipliers=frozenset(entries(data["rupee_multipliers"])),
        periods=periods,
        steps=steps,
        money_words=Phrases(data["money_words"]),
        leading_periods=Phrases(data["leading_periods"]),
        **{name: re.compile(pattern, re.IGNORECASE) for name, pattern in patterns.items()},
    )


def _any_word(spellings: list[str]) -> str:
    """Korean joins the next word on, so there a spelling need not end a word."""
    korean = [spelling for spelling in spellings if re.match("[가-힣]", spelling)]
    return f"(?:{any_of([s for s in spellings if s not in korean])}|{'|'.join(korean)})"


def _by_spelling(table: dict[str, str]) -> dict[str, float]:
    return {spelling: float(size) for size, listed in table.items() for spelling in entries(listed)}


def _longest_first(spellings: set[str]) -> str:
    return "|".join(map(re.escape, sorted(filter(None, spellings), key=lambda s: (-len(s), s))))


def _steps(
    rows: list[dict[str, Any]], sizes: dict[str, tuple[str, float]]
) -> dict[tuple[str, str], Step]:
    def spellings(listed: str) -> list[str]:
        unit, *short_forms = entries(listed)
        return [*(s.lower() for s, size in sizes.items() if size == sizes[unit]), *short_forms]

    steps: dict[tuple[str, str], Step] = {}
    for row in rows:
        (dimension, whole), (_, part) = (sizes[entries(row[side])[0]] for side in ("whole", "part"))
        step = Step(dimension, whole, part, may_be_joined=not row.get("metric"))
        steps |= {(a, b): step for a in spellings(row["whole"]) for b in spellings(row["part"])}
        steps |= {(a, ""): step for a in entries(row.get("bare_after", ""))}
    return steps
