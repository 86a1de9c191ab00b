"""Whether a model's own words keep to the page. Digits are left to the grounding rules."""

import re
import tomllib
from functools import cache
from importlib.resources import files
from itertools import pairwise

from goalgraph.domain.text import fold
from goalgraph.domain.words import stem, terms, words

_LINK = re.compile(r"(?:https?://|www\.)[!-~]+", re.IGNORECASE)
_LATIN = re.compile("[a-z]+")


class Source:
    """A text that the model was shown."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._terms = set(terms(text))
        self._spellings = _spellings(text)

    def has_words_for(self, text: str) -> bool:
        own = set(terms(text))
        return 2 * len(own & self._terms) > len(own) and self.has_links_of(text)

    def has_links_of(self, text: str) -> bool:
        return all(link.rstrip(".,;:!?)]\"'") in self._text for link in _LINK.findall(text))

    def has_a_word_of(self, name: str) -> bool:
        """A whole one, however it is spaced: "pattern" does not name a Tern."""
        own = _spellings(name)
        return not own or not own.isdisjoint(self._spellings)

    def is_retold_by(self, text: str) -> bool:
        return (
            self.has_words_for(text)
            and _denies(text) == _denies(self._text)
            and _wording("amounts").intersection(words(text)) <= set(words(self._text))
        )


def _spellings(text: str) -> set[str]:
    """Each word, and each two joined. In Latin letters only, since other scripts join words."""
    said = _LATIN.findall(fold(text.replace("™", " ")))
    return set(map(stem, [*said, *map("".join, pairwise(said))]))


def _denies(text: str) -> bool:
    return not _wording("negations").isdisjoint(words(text)) or any(
        sign in text for sign in _wording("unspaced_negations")
    )


@cache
def _wording(name: str) -> frozenset[str]:
    text = files(__package__).joinpath("data/wording.toml").read_text(encoding="utf-8")
    return frozenset(tomllib.loads(text)[name].split())
