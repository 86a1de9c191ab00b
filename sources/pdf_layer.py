"""A PDF page's text layer, in reading order."""

import re
import sys
from statistics import median
from typing import Any

from pypdfium2 import raw

from goalgraph.sources.layout import Piece, reading_order

WIDE_GAP = 0.7
"""In line heights. Words further apart may be in different columns."""
CARRIAGE_RETURN = 5
"""In line heights. A word this far left of the one before begins a line."""
RAISED_SIZE = 0.8

# PDFium joins a line that ends in a hyphen to the next one drawn, with a mark between them.
_WORD = re.compile(r"[^\s\x02\ufffe]+[\x02\ufffe]?")
_BROKEN_WORD = re.compile(r"[\x02\ufffe]\n|(?<=[^\W\d])-\n(?=[a-zß-ÿ])")
_LAST_DIGITS = re.compile(r"(?<![0-9])[0-9]{2,20}(?=\W*$)")
_WHOLE_PRICE = re.compile(r"[$€£]\d+(?:,\d{3})*")
_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_SYMBOL_BULLET = re.compile("^[\uf0a7\uf0b7]", re.MULTILINE)


def ordered_text(layer: Any) -> str:
    """PDFium gives text in the order it was drawn, which may be line by line across columns."""
    text: str = layer.get_text_range()
    if len(text) != (count := layer.count_chars()):  # each character must be at its own index
        codes = (raw.FPDFText_GetUnicode(layer, index) for index in range(count))
        text = "".join(chr(min(code, sys.maxunicode)) for code in codes)
    lines: list[list[Piece]] = []
    heights, end, last_left = [], 0, 0.0
    for word in _WORD.finditer(text):
        left, bottom, _, top = layer.get_charbox(word.start(), loose=True)
        right = layer.get_charbox(word.end() - 1, loose=True)[2]
        heights.append(top - bottom)
        piece = Piece(_spelled(layer, word), left, right)
        is_back = last_left - right > CARRIAGE_RETURN * heights[-1]
        if not lines or is_back or end == word.start() or "\n" in text[end : word.start()]:
            lines.append([piece])
        elif left - (last := lines[-1][-1]).right > WIDE_GAP * heights[-1]:
            lines[-1].append(piece)
        else:
            edges = min(left, last.left), max(right, last.right)
            lines[-1][-1] = Piece(f"{last.text} {piece.text}", *edges)
        end, last_left = word.end(), left
    ordered = reading_order(lines, max(median(heights) / 2, 1)) if lines else ""
    whole = ordered.encode("utf-16", "surrogatepass").decode("utf-16", "ignore")
    return _SYMBOL_BULLET.sub("-", _BROKEN_WORD.sub("", whole))


def _spelled(layer: Any, word: re.Match[str]) -> str:
    """Small digits at the end of a number are cents or a footnote's mark, not more of it."""
    digits = _LAST_DIGITS.search(word[0])
    if digits is None:
        return word[0]
    boxes = [layer.get_charbox(word.start() + at, loose=True) for at in range(*digits.span())]
    sizes = [top - bottom for _, bottom, _, top in boxes]
    small = next((at for at, size in enumerate(sizes) if size < RAISED_SIZE * sizes[0]), None)
    if small is None:
        return word[0]
    whole, raised = word[0][: digits.start() + small], digits[0][small:]
    is_cents = len(raised) == 2 and _WHOLE_PRICE.fullmatch(whole)
    return (
        whole + (f".{raised}" if is_cents else raised.translate(_RAISED)) + word[0][digits.end() :]
    )
