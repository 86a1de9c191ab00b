"""Lists of telling words, kept in data files, and the patterns made from them."""

import re
import tomllib
from collections.abc import Iterable
from functools import cache
from importlib.resources import files
from typing import Any

from goalgraph.domain.text import CJK

_LETTER = rf"[^\W\d_{CJK}]"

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
    return re.compile("|".join(map(_pattern, ordered)), re.IGNORECASE)


def _pattern(cue: str) -> str:
    before = f"(?<!{_LETTER})" if re.match(_LETTER, cue[0]) else ""
    after = f"(?!{_LETTER})" if re.match(_LETTER, cue[-1]) else ""
    return before + re.escape(cue.removesuffix("*")).replace("'", "['’]") + after
