"""Which language a text is in, as far as the local judge needs to know."""

import re
import tomllib
from functools import cache
from importlib.resources import files

from goalgraph.domain.text import CJK
from goalgraph.domain.words import words

SAMPLE_CHARS = 4_000
MOST_FOREIGN_LETTERS = 0.1
OTHER = "other"

_KANA = re.compile("[\u3040-\u30ff]")
_HAN_OR_KANA = re.compile(f"[{CJK}]")
# Forms and words that Chinese lacks, for a Japanese goal written with no kana.
_JAPANESE_HAN = re.compile("[円転験駅売読図広権済険働込]|勉強|引越")
_LETTERS = {"de": "äöü", "es": "ñáéíóú", "fr": "àâçèéêëîôùûœ"}


def is_english(text: str) -> bool:
    """True also for a few words that give no sign of any language."""
    return language_of(text) == "en"


def language_of(text: str) -> str:
    """One of en, zh, ja, de, es and fr, or else `OTHER`."""
    sample = text[:SAMPLE_CHARS]
    letters = [character for character in sample if character.isalpha()]
    foreign = [letter for letter in letters if letter > "\u024f"]
    if len(foreign) <= MOST_FOREIGN_LETTERS * len(letters):
        return _latin_language(sample)
    if 2 * len(_HAN_OR_KANA.findall(sample)) < len(foreign):
        return OTHER
    return "ja" if _KANA.search(sample) or _JAPANESE_HAN.search(sample) else "zh"


def _latin_language(sample: str) -> str:
    found = words(sample)
    votes: dict[str, float] = {
        language: sum(word in signs for word in found) for language, signs in _signs().items()
    }
    # An accent counts for less than a word, since English borrows names and dishes.
    for word in found:
        if accents := {letter for letter in word if letter.isalpha() and not letter.isascii()}:
            owners = [language for language, own in _LETTERS.items() if accents <= set(own)]
            for language in owners or [OTHER]:
                votes[language] += 0.5
    return max(votes, key=votes.__getitem__)


@cache
def _signs() -> dict[str, frozenset[str]]:
    source = files("goalgraph.judges.local").joinpath("data/languages.toml").read_text("utf-8")
    return {language: frozenset(words(signs)) for language, signs in tomllib.loads(source).items()}
