"""The words and numbers of a text, in a form fit for comparing."""

import re
import threading
import unicodedata
from functools import lru_cache

import Stemmer

from goalgraph.domain.text import CJK, fold

STOP_WORDS = frozenset(
    """a about also am an and any are as at be been being but by can could did do does for from
    had has have he her here his how i if in into is it its just may me might my of on or our
    really she should so some such than that the their them then there these they this those to
    us very was we were what when where which while who whom why will with would you your
    s t d m ll re ve""".split()  # noqa: SIM905
)

_WORD = re.compile(rf"(?P<cjk>[{CJK}]+)|[^\W_{CJK}]+")
_NUMBER = re.compile(r"\d+(?:[.,]\d+)*")
_THOUSANDS = re.compile(r",(?=\d{3}(?!\d))")

_stemmer = Stemmer.Stemmer("english")
_stemmer_lock = threading.Lock()  # a Snowball stemmer keeps state between calls


def words(text: str) -> list[str]:
    """Folded words. Chinese and Japanese have no spaces, so they give overlapping pairs."""
    found: list[str] = []
    for match in _WORD.finditer(fold(text)):
        run = match[0]
        if match["cjk"] and len(run) > 2:
            found.extend(run[i : i + 2] for i in range(len(run) - 1))
        else:
            found.append(run)
    return found


@lru_cache(maxsize=100_000)
def stem(word: str) -> str:
    with _stemmer_lock:
        return str(_stemmer.stemWord(word))


def terms(text: str) -> list[str]:
    """The stems of the words that carry meaning."""
    return [stem(word) for word in words(text) if word not in STOP_WORDS]


def numbers(text: str) -> list[str]:
    """Each number as written, less its thousands commas: 1,850 and 1850 are one number."""
    written = _NUMBER.findall(unicodedata.normalize("NFKC", text))
    return [_THOUSANDS.sub("", number) for number in written]
