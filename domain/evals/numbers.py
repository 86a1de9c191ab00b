"""The number that a pattern captured, and the number that the text really holds there."""

import re

# Commas count only between thousands: 1,5 could be a decimal or a list.
_NUMBER = re.compile(r"[-+]?(?:\d{1,3}(?:,\d{3})+|\d*)(?:\.\d+)?(?:[eE][-+]?\d+)?")
_HEAD = re.compile(r"(?:(?<![\w-])[-−])?(?:\d+[.,])*\d*\Z")
_TAIL = re.compile(r"\d*(?:[.,]\d+)*")
_MAGNITUDE = re.compile(r"(?:[kKMB]|bn)\b")
_REACH = 40


def read_number(captured: str) -> float | None:
    # `[\d.]+` also takes the full stop of a sentence that ends in a number.
    written = captured.strip().rstrip(".,").replace("−", "-")
    try:
        return float(written.replace(",", "")) if _NUMBER.fullmatch(written) else None
    except ValueError:
        return None


def uncut_number(text: str, capture: tuple[int, int], match: tuple[int, int]) -> str | None:
    """The whole number, if the capture is only part of it.

    A sign or a magnitude (the k of 40k) that the pattern itself matches was left out on purpose.
    """
    start, end = capture
    head = _HEAD.search(text, max(start - _REACH, 0), start)
    first = head.start() if head else start
    if first >= match[0] and text[first] in "-−" and first < start:
        first += 1
    tail = _TAIL.match(text, end, end + _REACH)
    last = tail.end() if tail else end
    if last >= match[1] and (magnitude := _MAGNITUDE.match(text, last)):
        last = magnitude.end()
    return text[first:last] if (first, last) != capture else None
