"""The links in what a person typed: a list with labels and remarks, or notes that cite a link."""

import re
from typing import Literal, NamedTuple

from goalgraph.domain.words import STOP_WORDS
from goalgraph.sources.link_lists.addresses import addresses
from goalgraph.sources.link_lists.links import Links
from goalgraph.sources.link_lists.tables import table_links

LONGEST_TITLE_CHARS = 150
LONGEST_REMARK_CHARS = 300
MOST_WORDS_IN_A_BARE_LABEL = 12

_INVISIBLE = re.compile("[\u200b\u200e\u200f\u2060\ufeff\x1a]")
_BULLET = re.compile(r"(?:>\s*)?(?:[-*+•]\s+(?:\[[ xX]\]\s+)?|\d{1,6}[.)]\s+)?")
_SLIP = re.compile(r"[a-z]{2,10}(?::/|/+:|//|;//)\S+", re.IGNORECASE)
_TABLE_RULE = re.compile(r"[|:\s-]+")
_WORD = re.compile(r"\w")
_LABEL_END = re.compile(r"(?:[:：|,;\t=>→(（]|\s[-–—])[\s<\"'*_]*$")
_REMARK_START = re.compile(r"[>\"'*_]*\s*(?:[-–—]\s|[:|#(,;\t])")
_LEADS_ON = STOP_WORDS | {"see"}
"""A link after one of these is part of a sentence."""
_SENTENCE_END = (".", "。", "!", "！")


class _Line(NamedTuple):
    kind: Literal["link", "labelled link", "slip", "heading", "title", "prose"]
    urls: tuple[str, ...] = ()
    is_sentence: bool = False


def noted_links(text: str) -> Links:
    written = [line.strip() for line in _INVISIBLE.sub("", text).splitlines()]
    written = [line for line in written if _WORD.search(line) or _is_rule(line)]
    cells = [line for line in written if line.startswith("|")]
    if any(map(_is_rule, cells)) and len(written) - len(cells) <= 3:
        rows = [line.strip("|").split("|") for line in cells if not _is_rule(line)]
        table = table_links([[cell.strip() for cell in row] for row in rows])
        if table.urls and not any(_line(one).urls for one in written if not one.startswith("|")):
            return table
    return _weighed([_line(line) for line in written if not _is_rule(line)])


def _is_rule(line: str) -> bool:
    return "|" in line and bool(_TABLE_RULE.fullmatch(line))


def _line(line: str) -> _Line:
    if line.startswith(("#", "//")):  # a heading, or a link that was commented out
        linked = tuple(url for url, start, _ in addresses(line) if line[start] == "[")
        return _Line("labelled link", linked) if linked else _Line("heading")
    line = _BULLET.sub("", line, count=1)
    is_sentence = line.endswith(_SENTENCE_END)
    found = list(addresses(line))
    if not found:
        if _SLIP.fullmatch(line):
            return _Line("slip", (line,))
        if is_sentence or len(line) > LONGEST_TITLE_CHARS:
            return _Line("prose")
        is_heading = line.endswith((":", "：")) or (line[:2] == line[-2:] == "**")
        return _Line("heading" if is_heading else "title")
    urls = tuple(url for url, *_ in found)
    edges = [0, *(edge for _, start, end in found for edge in (start, end)), len(line)]
    before, *after = (line[a:b] for a, b in zip(edges[::2], edges[1::2], strict=True))
    if not _WORD.search(before + "".join(after)):
        return _Line("link", urls)
    if _WORD.search(before):
        is_label = _LABEL_END.search(before[-20:]) or (
            len(words := before.split()) <= MOST_WORDS_IN_A_BARE_LABEL
            and words[-1] not in _LEADS_ON
            and (_REMARK_START.match(after[0]) or not (is_sentence or _WORD.search(after[0])))
        )
        if not is_label or len(before) > LONGEST_TITLE_CHARS:
            return _Line("prose", urls)
    is_long = max(map(len, after)) > LONGEST_REMARK_CHARS
    return _Line("prose" if is_long else "labelled link", urls, is_sentence)


def _weighed(lines: list[_Line]) -> Links:
    """A list bears a title beside each link, and one other line to every three links."""
    cited = [url for line in lines if line.kind != "slip" for url in line.urls]
    entries = [line for line in lines if line.kind in ("link", "labelled link")]
    titled: set[int] = set()
    remarks = 0
    for at, line in enumerate(lines):
        if line.kind == "title":
            beside = [near for near in (at + 1, at - 1) if 0 <= near < len(lines)]
            free = [near for near in beside if lines[near].urls and near not in titled]
            titled.update(free[:1])
            remarks += not free and at > 0
        remarks += line.kind == "prose"
    count = sum(len(line.urls) for line in entries)
    if not entries or 2 * remarks >= count or (count == 1 and entries[0].is_sentence):
        linked = sum(bool(line.urls) for line in lines)
        return Links(cited, could_be_either=len(cited) > 1 and 4 * linked >= len(lines))
    return Links(
        [url for line in lines for url in line.urls],
        is_list=True,
        could_be_either=any(line.kind in ("labelled link", "title", "prose") for line in lines),
    )
