"""Lists of phrases, kept as TOML beside the code that looks for them in a text."""

import re
import tomllib
from collections.abc import Iterable, Sequence
from functools import cache
from importlib.resources import files
from typing import Any

from goalgraph.domain.text import CJK
from goalgraph.domain.words import words

_HAS_CJK = re.compile(f"[{CJK}]")
_PLAIN_WORD = re.compile(r"[a-z0-9]+")


@cache
def load_data(package: str, name: str) -> dict[str, Any]:
    """The file data/NAME.toml of a package."""
    return tomllib.loads((files(package) / "data" / f"{name}.toml").read_text(encoding="utf-8"))


def entries(listed: str) -> list[str]:
    """A list as the data files write it: one string, with commas between its entries."""
    return [" ".join(entry.split()) for entry in listed.split(",") if entry.strip()]


def tokens(text: str) -> list[str]:
    """The same as `words`, by a quicker way for ASCII."""
    return _PLAIN_WORD.findall(text.lower()) if text.isascii() else words(text)


class Phrases:
    """Finds whole words and runs of words, in time that does not grow with their number."""

    def __init__(self, listed: str | Iterable[str]) -> None:
        self._by_first_word: dict[str, list[list[str]]] = {}
        phrases = map(words, entries(listed) if isinstance(listed, str) else listed)
        for phrase in sorted(filter(None, phrases), key=len, reverse=True):
            self._by_first_word.setdefault(phrase[0], []).append(phrase)

    def __contains__(self, word: str) -> bool:
        return [word] in self._by_first_word.get(word, ())

    def spans(self, said: list[str]) -> list[tuple[int, int]]:
        """Where each phrase starts and ends in a list of words. The longest wins an overlap."""
        if self._by_first_word.keys().isdisjoint(said):
            return []
        found: list[tuple[int, int]] = []
        for place, word in enumerate(said):
            if word in self._by_first_word and (not found or place >= found[-1][1]):
                for phrase in self._by_first_word[word]:
                    if said[place : place + len(phrase)] == phrase:
                        found.append((place, place + len(phrase)))
                        break
        return found

    def found(self, said: list[str]) -> list[str]:
        return [" ".join(said[start:end]) for start, end in self.spans(said)]

    def occur(self, said: list[str]) -> bool:
        return not self._by_first_word.keys().isdisjoint(said) and bool(self.spans(said))

    def open(self, said: list[str]) -> bool:
        phrases = self._by_first_word.get(said[0], ()) if said else ()
        return any(said[: len(phrase)] == phrase for phrase in phrases)

    def close(self, said: list[str]) -> bool:
        spans = self.spans(said)
        return bool(spans) and spans[-1][1] == len(said)

    def without(self, said: list[str]) -> list[str]:
        taken = {place for start, end in self.spans(said) for place in range(start, end)}
        return [word for place, word in enumerate(said) if place not in taken]


@cache
def load_phrases(package: str, name: str) -> dict[str, Phrases]:
    """Each list at the top level of a data file."""
    data = load_data(package, name)
    return {key: Phrases(listed) for key, listed in data.items() if isinstance(listed, str)}


def any_of(spellings: Sequence[str]) -> str:
    """A regex for the longest of these spellings, which may not be the start of a longer word."""
    ordered = sorted(spellings, key=len, reverse=True)
    closed = [re.escape(s) for s in ordered if s[-1].isalpha() and not _HAS_CJK.match(s[-1])]
    signs = [re.escape(s) for s in ordered if re.escape(s) not in closed]
    whole_words = [rf"(?:{'|'.join(closed)})(?![^\W{CJK}])"] if closed else []
    return f"(?:{'|'.join(whole_words + signs)})"
