"""An address that makes a browser scroll to the quoted words, and mark them."""

import re
from urllib.parse import quote

from goalgraph.domain.goals.quotes import FOOTNOTE, is_table_row, visible_lines
from goalgraph.domain.text import last_row_cells

LIVE_SCHEMES = ("http://", "https://", "file://")
WORDS_AT_EACH_END = 5


def link_to(url: str, words: str = "", cell: str | None = None) -> str | None:
    """None for an address that is not safe to open. In a table's row, `cell` is the one meant."""
    if not url.lower().startswith(LIVE_SCHEMES):
        return None
    target = quote(url.partition(":~:")[0], safe="%/:?#@!$&'*+,;=[]")
    if directive := _in_a_row(words, cell) if is_table_row(words) else _in_prose(words):
        target += f"{'' if '#' in target else '#'}:~:text={directive}"
    return target


def _in_prose(words: str) -> str:
    """A long quote gives only its ends, which small differences seldom break.

    Each end keeps to one line, since only a range matches across paragraphs, or across a
    footnote's mark, which each site draws in its own way.
    """
    pieces = visible_lines(FOOTNOTE.sub("\n", words))
    lines = [piece.split() for piece in pieces if re.search(r"\w", piece)]
    if len(lines) == 1 and len(lines[0]) <= 2 * WORDS_AT_EACH_END:
        return _term(" ".join(lines[0]))
    ends = (lines[0][:WORDS_AT_EACH_END], lines[-1][-WORDS_AT_EACH_END:]) if lines else ()
    return ",".join(_term(" ".join(end)) for end in ends)


def _in_a_row(words: str, meant: str | None) -> str:
    """The first cell is given as what comes before, since other rows may hold the same value."""
    first, *others = (" ".join(visible_lines(cell)) for cell in last_row_cells(words))
    # A tick may stand for a picture, which no fragment can match.
    if not all(re.search(r"\w", cell) for cell in (first, others[0])):
        return _term(first) if re.search(r"\w", first) else ""
    worded = [cell for cell in others if re.search(r"\w", cell)]
    last = next(
        (place for place, cell in enumerate(worded) if meant and meant in cell), len(worded) - 1
    )
    return ",".join([f"{_term(first)}-", *map(_term, [worded[0], worded[last]][: last + 1])])


def _term(words: str) -> str:
    return quote(words, safe="").replace("-", "%2D")
