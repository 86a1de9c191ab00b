"""Which language a text is in. Names look foreign, so every doubt goes to English."""

import re
from functools import cache, lru_cache
from typing import TYPE_CHECKING

from goalgraph.domain.phrases import load_data
from goalgraph.domain.text import CJK
from goalgraph.domain.words import words

if TYPE_CHECKING:
    from py3langid.langid import LanguageIdentifier

LANGUAGES = ("en", "de", "es", "fr", "ja", "zh")
"""Those that goalgraph can write."""
OTHER = "other"

SAMPLE_CHARS = 4_000
MOST_FOREIGN_LETTERS = 0.1
CLEAR_LEAD = 10.0
"""In log likelihood over English. Borrowed words, as in "espresso machine", stay below it."""
NEIGHBOURS = ("it", "pt", "nl", "sv", "da", "no", "pl", "cs", "tr", "id", "vi", "fi", "ro", "hu")
"""Other languages in Latin script, which would else be taken for the nearest of ours."""
NEIGHBOUR_LEAD = 5.0

_KANA = re.compile("[\u3040-\u30ff]")
_HAN_OR_KANA = re.compile(f"[{CJK}]")
# Forms and words that Chinese lacks, for a Japanese goal written with no kana.
_JAPANESE_HAN = re.compile("[円転験駅売読図広権済険働込]|勉強|引越")
_PARTICLE = re.compile(r" (?:de la|del?|du|von) (?=[A-Z])")  # as in "Rio de Janeiro"


def goal_language(text: str) -> str:
    """The one of `LANGUAGES` in which to answer a goal."""
    language = language_of(text)
    return language if language in LANGUAGES else "en"


@lru_cache(maxsize=256)
def _is_english_sample(sample: str) -> bool:
    return _by_script(sample) is None and _by_common_words(sample) in {"en", None}


def is_english(text: str) -> bool:
    """A quick test, by script and common words alone. True if there is no sign of any language."""
    return _is_english_sample(text[:SAMPLE_CHARS])


@lru_cache(maxsize=256)
def language_of(text: str) -> str:
    """One of `LANGUAGES`, or else `OTHER`. Unless it is plain, this loads a model for a second."""
    sample = text[:SAMPLE_CHARS]
    if language := _by_script(sample):
        return language
    hinted = _by_common_words(sample)
    if hinted == "en" or not words(sample):
        return "en"
    # English borrows modifiers ("crème brûlée recipe"), so the last word must be foreign too.
    if not hinted and min(_lead(sample), 2 * _lead(sample.split()[-1])) < CLEAR_LEAD:
        return "en"
    likelihood = dict(_identifier().rank(sample))
    best = max(
        likelihood, key=lambda code: likelihood[code] - NEIGHBOUR_LEAD * (code in NEIGHBOURS)
    )
    return OTHER if best in NEIGHBOURS or (hinted == OTHER and best != "en") else best


def _by_script(sample: str) -> str | None:
    letters = [character for character in sample if character.isalpha()]
    foreign = [letter for letter in letters if letter > "\u024f"]
    if len(foreign) <= MOST_FOREIGN_LETTERS * len(letters):
        return None
    if 2 * len(_HAN_OR_KANA.findall(sample)) < len(foreign):
        return OTHER
    return "ja" if _KANA.search(sample) or _JAPANESE_HAN.search(sample) else "zh"


def _by_common_words(sample: str) -> str | None:
    found = words(_without_names(sample))
    votes = {code: sum(word in signs for word in found) for code, signs in _signs().items()}
    return max(votes, key=votes.__getitem__) if any(votes.values()) else None


def _without_names(sample: str) -> str:
    """Less its capitalised words. The first stays, unless it opens a name such as "Des Moines"."""
    parts = _PARTICLE.sub(" ", sample).split()
    if sample.isupper() or (len(parts) > 3 and not any(map(str.islower, parts))):
        return sample.lower()  # a heading's capitals mark no names
    opens_a_name = len(parts) > 1 and (parts[0].isupper() or parts[1][0].isupper())
    first = [] if opens_a_name else parts[:1]
    return " ".join([*first, *(part for part in parts[1:] if not part[0].isupper())])


def _lead(text: str) -> float:
    """How much likelier the likeliest language is than English."""
    likelihood: dict[str, float] = dict(_identifier().rank(text))
    return max(likelihood.values()) - likelihood["en"]


@cache
def _identifier() -> "LanguageIdentifier":
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    identifier = LanguageIdentifier.from_model_file(MODEL_FILE)
    identifier.set_languages(["en", "de", "es", "fr", *NEIGHBOURS])
    return identifier


@cache
def _signs() -> dict[str, frozenset[str]]:
    signs = load_data("goalgraph.judges.local", "languages")
    return {language: frozenset(words(listed)) for language, listed in signs.items()}
