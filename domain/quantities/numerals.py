"""The value of a number as it is written: "1.850,00", "1½", "1.45 lakh", "1億2000万"."""

import re
import unicodedata
from collections.abc import Sequence

NUMBER = (
    r"(?:\d{1,3}(?:[ \u00a0\u202f'’]\d{3}){1,4}(?!\d)(?:[.,]\d{1,2})?"
    r"|\d{1,12}(?:[.,]\d{1,6}|，\d{3}(?!\d)|．\d{1,6}){0,5})(?!\d)"
)
FRACTION_SIGNS = "¼½¾⅓⅔⅛⅜⅝⅞"

_GROUPING_SPACES = re.compile(r"[ \u00a0\u202f'’]")
_FULL_WIDTH = str.maketrans("，．", ",.")


def read_number(written: str, *, is_money: bool = False) -> float | None:
    """Reads 1,850.50 and 1.850,50 alike. No price has three decimals, so there 1.850 is 1850."""
    if written.isdecimal():
        return float(written)
    digits = _GROUPING_SPACES.sub("", written).translate(_FULL_WIDTH)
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


def read_fraction(written: str) -> float:
    """A sign such as "½", or "3/4". Anything else is a half in words."""
    if written[-1] in FRACTION_SIGNS:
        return unicodedata.numeric(written[-1])
    above, slash, below = written.strip(" -").partition("/")
    return int(above) / int(below) if slash else 0.5


def sum_of_places(terms: Sequence[tuple[float, float]]) -> float:
    """Adds up (digits, multiplier) pairs, where a multiplier covers the smaller ones before it.

    1億2千万 is (1, 億), (2, 千), (0, 万): the 万 covers 2千, and not 1億.
    """
    places: list[tuple[float, float]] = []
    for digits, multiplier in terms:
        covered = digits
        while places and places[-1][1] < multiplier:
            covered += places.pop()[0]
        places.append((covered * multiplier, multiplier))
    return sum(value for value, _ in places)
