"""Takes a forgotten page's words out of stored JSON."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from goalgraph.domain.urls import page_key

ERASED = "[erased]"
TELLING_CHARS = 20
"""A run of this many characters that a page shares with a text counts as quoted from it."""

_WORD_START = re.compile(r"\b\w|[^\W\x00-\u024f]")
_WORDLESS_FIELDS = {"id", "at", "operation", "kind", "judge", "group", "url", "source_url"}


def strings(value: Any) -> Iterator[str]:
    """The texts in a JSON value, but for ids and addresses."""
    if isinstance(value, str):
        yield value
    elif isinstance(value, list):
        for item in value:
            yield from strings(item)
    elif isinstance(value, dict):
        yield from strings([item for key, item in value.items() if key not in _WORDLESS_FIELDS])


def _plain(text: str) -> str:
    return " ".join(text.split())


class Eraser:
    def __init__(self, url: str, own: Iterable[str], kept: Iterable[str]) -> None:
        """`own` are the page's texts and what was said of it; `kept`, what the goal still has."""
        self._key = page_key(url)
        self._kept = "\n".join(dict.fromkeys(map(_plain, kept)))
        self.phrases = [text for text in dict.fromkeys(map(_plain, own)) if text not in self._kept]
        self._whole = set(self.phrases)
        self._own = "\n".join(self.phrases)

    def is_page(self, url: object) -> bool:
        return isinstance(url, str) and page_key(url) == self._key

    def without_entries(self, value: Any) -> Any:
        """Less the entries of its lists that are about the page."""
        if isinstance(value, dict):
            return {key: self.without_entries(item) for key, item in value.items()}
        if isinstance(value, list):
            return [self.without_entries(item) for item in value if not self._is_entry(item)]
        return value

    def _is_entry(self, value: Any) -> bool:
        return isinstance(value, dict) and self.is_page(value.get("source_url", value.get("url")))

    def without_words(self, value: Any) -> Any:
        """For prose that was written from the page, such as a wrap-up."""
        if isinstance(value, dict):
            if self._is_entry(value) and value.get("quote"):
                value = value | {"quote": ERASED}
            return {
                key: item if key in _WORDLESS_FIELDS else self.without_words(item)
                for key, item in value.items()
            }
        if isinstance(value, list):
            return [self.without_words(item) for item in value]
        return self.redacted(value) if isinstance(value, str) else value

    def redacted(self, text: str) -> str:
        line = _plain(text)
        if line in self._whole:
            return ERASED
        parts, done = [], 0
        for start in (match.start() for match in _WORD_START.finditer(line)):
            if start >= done and (end := self._end_of_quote(line, start)):
                parts += [line[done:start], ERASED]
                done = end
        for phrase in self.phrases if not parts else ():
            if len(phrase) < TELLING_CHARS and f"“{phrase}”" in line:
                return line.replace(f"“{phrase}”", ERASED)
        return "".join([*parts, line[done:]]) if parts else text

    def _end_of_quote(self, line: str, start: int) -> int | None:
        end = start + TELLING_CHARS
        if end > len(line) or line[start:end] not in self._own:
            return None
        while end < len(line) and line[start : end + 1] in self._own:
            end += 1
        return None if line[start:end].strip(" .,;:") in self._kept else end
