"""Splits CSS into the rules that hold on a desktop. A full parser takes longer than the page."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import islice, product

SCREEN_WIDTH = 1_280
LONGEST_SELECTOR_CHARS = 200
MOST_NESTED_SELECTORS = 20

_COMMENT = re.compile(r"/\*(?:[^*]++|\*(?!/))*+(?:\*/)?")
_PIECE = re.compile(r"([^{}]*+)([{}]|$)")
_SELECTOR = re.compile(r"(?:[^,(]++|\([^()]*+\)|\()++")
_VARIABLE = re.compile(r"(--[\w-]{1,60}+)\s*+:([^;{}]*+)")
_USE = re.compile(r"var\(\s*+(--[\w-]++)\s*+\)")
_WIDTH = re.compile(r"(min|max)-width:\s*(\d{1,5})(?:\.\d+)?(px|r?em)")


def without_comments(css: str) -> str:
    return _COMMENT.sub("", css)


def holds_on_desktop(media: str) -> bool:
    if ("print" in media and "screen" not in media) or "prefers-" in media:
        return False
    return all(
        (int(size) * (1 if unit == "px" else 16) <= SCREEN_WIDTH) == (bound == "min")
        for bound, size, unit in _WIDTH.findall(media)
    )


def with_variables(css: str, inline: str) -> str:
    """Fills in each that has one value only, in `css` and in the page's `inline` styles."""
    values = defaultdict(set)
    for name, value in _VARIABLE.findall(f"{css};{inline}") if "var(" in css else ():
        values[name].add(value.strip())
    fixed = {name: given.pop() for name, given in values.items() if len(given) == 1}
    return _USE.sub(lambda use: fixed.get(use[1], use[0])[:LONGEST_SELECTOR_CHARS], css)


def rules(css: str) -> Iterator[tuple[str, str]]:
    """Each selector with its declarations."""
    opened: list[tuple[list[str], bool]] = [([], True)]
    for text, brace in _PIECE.findall(css):
        selectors, holds = opened[-1]
        body, _, prelude = text.rpartition(";") if brace == "{" else (text, "", "")
        if holds and brace and ":" in body:
            yield from ((selector, body) for selector in selectors)
        if (prelude := prelude.strip()).startswith("@"):
            is_group = prelude.startswith(("@media", "@supports", "@layer"))
            opened.append((selectors, holds and is_group and holds_on_desktop(prelude)))
        elif brace == "{":
            inner = _within(selectors, prelude)
            opened.append((inner, holds and bool(inner)))
        elif len(opened) > 1:
            opened.pop()


def _within(outer: list[str], prelude: str) -> list[str]:
    own = [one.strip() for one in _SELECTOR.findall(prelude)]
    if outer:
        pairs = islice(product(outer, own), MOST_NESTED_SELECTORS)
        own = [one.replace("&", top) if "&" in one else f"{top} {one}" for top, one in pairs]
    return [one for one in own if 0 < len(one) < LONGEST_SELECTOR_CHARS]
