"""Counts tokens without a tokenizer. Each model has its own, and fetching one needs the network.

The count errs high, so that a prompt which fits by it also fits on the server.
"""

import re
from collections.abc import Sequence
from math import ceil

from goalgraph.domain.text import CJK, shorten
from goalgraph.domain.words import STOP_WORDS

MOST_CHARS_PER_TOKEN = 8
LETTERS_PER_TOKEN = 2.7
ENGLISH_LETTERS_PER_TOKEN = 6
SMALLEST_CUT = 500
"""No context is this small, so a lower count of a prompt's tokens is made up or partial."""
ENGLISH_SHARE = 0.2
"""A line is English when this share of its words are English stop words."""

_WORD = re.compile(r" ?([A-Z]?[a-z]+)")
_UNSPACED = re.compile(f"[{CJK}\u0e00-\u0e7f]")


def count_tokens(text: str) -> int:
    """Lines are counted apart, so that the count of a text is the sum of its lines' counts."""
    return sum(map(_count_line, text.split("\n"))) + text.count("\n")


def _count_line(line: str) -> int:
    words = _WORD.findall(line)
    is_english = sum(word.lower() in STOP_WORDS for word in words) >= ENGLISH_SHARE * len(words)
    letters = ENGLISH_LETTERS_PER_TOKEN if is_english else LETTERS_PER_TOKEN
    rest = _WORD.sub("", line)
    signs = len(rest.encode("ascii", "ignore"))
    # A small vocabulary spells other scripts out almost byte by byte.
    foreign_bytes = len(rest.encode(errors="replace")) - signs
    return sum(ceil(len(word) / letters) for word in words) + signs + ceil(0.85 * foreign_bytes)


def was_cut(prompt: str, reported: int) -> bool:
    """Whether a server says that it read fewer tokens than any tokenizer makes of this prompt."""
    return SMALLEST_CUT <= reported < len(prompt.split()) + len(_UNSPACED.findall(prompt)) // 3


def fills_a_context(reported: int) -> bool:
    """Of a longer prompt, Ollama keeps a context's worth, one token less, or half and two more."""
    return reported > 2 * SMALLEST_CUT and any((reported + n).bit_count() == 1 for n in (0, 1, -2))


def clip(text: str, tokens: int) -> str:
    """The text, or as much of its beginning as fits."""
    limit = min(len(text), tokens * MOST_CHARS_PER_TOKEN)
    while limit > 0:
        kept = shorten(text, limit)
        if (cost := count_tokens(kept)) <= tokens:
            return kept
        limit = limit * tokens // cost
    return ""


def clip_all(texts: Sequence[str], tokens: int) -> list[str]:
    """Every text, within `tokens` in all. The longest give way, and the short stay whole."""
    clipped = list(texts)
    by_length = sorted(range(len(texts)), key=lambda place: len(texts[place]))
    for done, place in enumerate(by_length):
        clipped[place] = clip(texts[place], tokens // (len(texts) - done))
        tokens -= count_tokens(clipped[place])
    return clipped
