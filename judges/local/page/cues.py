"""Lists of telling words, kept in data files, and the patterns made from them."""

import re
import tomllib
from collections.abc import Iterable
from functools import cache
from importlib.resources import files
from typing import Any

_LETTER = r"(?=[\0-\u052f])[^\W\d_]"
_EDGE = rf"(?-i:(?<!{_LETTER})|(?!{_LETTER}))"
"""Anywhere but between two Latin, Greek or Cyrillic letters."""

_QUANTITY = re.compile(r"(?<![A-Za-z\d])(?<!\d[.,])\d+(?![A-Za-z]{4}|\d)")


@cache
def cue_file(name: str) -> dict[str, Any]:
    return tomllib.loads((files(__package__) / "data" / f"{name}.toml").read_text("utf-8"))


def count_quantities(text: str) -> int:
    """Numbers that are not part of a name, as those in "MP3" and "3Dprint" are."""
    return len(_QUANTITY.findall(text))


def any_of(cues: Iterable[str]) -> re.Pattern[str]:
    """Matches whole words, longest first. A cue that ends in `*` takes any ending."""
    ordered = sorted(cues, key=len, reverse=True)
    choices = "|".join(map(_pattern, ordered))
    return re.compile(f"{_EDGE}(?:{choices}){_EDGE}", re.IGNORECASE)


def _pattern(cue: str) -> str:
    ending = r"[^\W\d_]*" if cue.endswith("*") else ""
    return re.escape(cue.removesuffix("*")).replace("'", "['’]") + ending
