"""The word lists of `data/cues.toml`, as patterns for text with or without spaces."""

import re
from functools import cache, cached_property, lru_cache

from goalgraph.domain.phrases import entries, load_data
from goalgraph.domain.text import CJK
from goalgraph.domain.words import stem, words

PACKAGE = "goalgraph.judges.local.claims"
LETTER = r"(?:(?-i:(?=[\0-\u052f])[^\W_]))"
"""Latin, Greek or Cyrillic. A class that names the CJK ranges is 30 times slower to compile."""
HAS_CJK = re.compile(f"[{CJK}]")
LOOK_BEHIND = 40
STEM_LETTERS = 6
"""The stemmer knows only English, so other languages' endings are cut off."""


class Cue:
    def __init__(self, phrases: list[str]) -> None:
        ordered = sorted(phrases, key=len, reverse=True)
        spaced = [
            p
            for p in ordered
            if p[0].isalpha() and not HAS_CJK.match(p) and p[:2] not in ("n'", "n’")
        ]
        whole = "|".join(map(re.escape, spaced)) or "(?!)"
        anywhere = "".join(f"|{re.escape(p)}" for p in ordered if p not in spaced)
        either = rf"(?:(?<!{LETTER})(?:{whole})(?!{LETTER}){anywhere})"
        self.pattern = re.compile(either, re.IGNORECASE)

    @cached_property
    def _closing(self) -> re.Pattern[str]:
        return re.compile(rf"{self.pattern.pattern}[\s:]*\Z", re.IGNORECASE)

    def occurs(self, text: str) -> bool:
        return bool(self.pattern.search(text))

    def opens(self, text: str) -> bool:
        return bool(self.pattern.match(text.lstrip()))

    def closes(self, text: str) -> re.Match[str] | None:
        return self._closing.search(text, max(0, len(text) - LOOK_BEHIND))

    def is_all_of(self, text: str) -> bool:
        return bool(self.pattern.fullmatch(text.strip(" :：.!")))

    def removed_from(self, text: str) -> str:
        return self.pattern.sub(" ", text)


@cache
def cue(*names: str) -> Cue:
    """Any phrase of these lists."""
    return Cue([phrase for name in names for phrase in entries(listed(name))])


def listed(name: str) -> str:
    return str(load_data(PACKAGE, "cues")[name])


@lru_cache(maxsize=4_096)
def key_terms(text: str) -> frozenset[str]:
    """The stems of the words that say what a text is about."""
    telling = cue("function_words", "negators", "obliging").removed_from(
        re.sub(r"\w+n['’]t", " ", text)
    )
    return frozenset(stem(word)[:STEM_LETTERS] for word in words(telling))


def is_negative(text: str) -> bool:
    denials = cue("negators").pattern.findall(text) + re.findall(r"\w-free\b", text)
    return len(denials) % 2 == 1
