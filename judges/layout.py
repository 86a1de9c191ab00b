"""Splits a page into sections, passages and sentences, as offsets into the unchanged text.

It reads Markdown, and plain text in which a heading is only a short line on its own. Time and
memory are linear in the text.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby, pairwise
from typing import Literal

from goalgraph.domain.text import CJK

Kind = Literal["prose", "item", "row", "code"]

PASSAGE_WIDTH = 500
MAX_SENTENCE_CHARS = 600
MAX_HEADING_WIDTH = 80
WRAP_WIDTHS = range(40, 131)
BARE_HEADING_LEVEL = 7
"""Plain text does not say how its headings nest, so they stand below Markdown's six levels."""

_LINE = re.compile(r"([^\r\n]*)(?:\r\n|[\r\n]|\Z)")
_FENCE = re.compile(r"`{3,}(?=[^`]*$)|~{3,}(?=[^~]*$)")
_HASHES = re.compile(r"(#{1,6})[ \t]+(?=\S)")
_RULE = re.compile(r"[-=*_|: \t]{3,}")
_MARKER = re.compile(r"(?:[-*+•‣◦·–]|\d{1,3}[.)])[ \t]+(?:\[[ xX]\] )?|\[[ xX]\] |[・•]|\d{1,3}、")
_QUOTE_MARKS = re.compile(r"[\s\ufeff>]*")
_CODE = re.compile(r"^(?://|/\*|#[\[!]|\$ |[})\]]|</?\w+>$)|[{}]$|[)\]\w]\);$|^\S+ \S+ = |::.*;$")
_SENTENCE_END = re.compile(r"[.!?…][\"'”’)\]*_]{0,3}(?=\s)|[。！？][」』”）]{0,2}")
_NEXT_LETTER = re.compile(r"\s+(\w{0,2})")
_ABBREVIATION = re.compile(
    r"(?:^|[\s(.])(?:[^\W\d_]|mrs?|ms|dr|prof|st|mt|vs|cf|fig|approx|ca|incl|bzw|ggf|vgl|nr)$",
    re.IGNORECASE,
)
_BEFORE_NUMBER = re.compile(
    r"\b(?:no|tel|pp|vol|ch|min|max|jan|feb|aug|sept?|oct|nov|dec)$", re.IGNORECASE
)
_ORDINAL = re.compile(r"(?:^|\b(?:am|im|vom|zum|der|den|dem|ab|bis) )\d{1,2}$", re.IGNORECASE)
_WIDE = re.compile(f"[{CJK}]")


@dataclass(frozen=True, slots=True)
class Span:
    start: int
    end: int

    def of(self, text: str) -> str:
        return text[self.start : self.end]


@dataclass(frozen=True, slots=True)
class Sentence(Span):
    """It leaves out list markers. A table's row, or a line of code, counts as one sentence."""

    kind: Kind


@dataclass(frozen=True, slots=True)
class Passage(Span):
    """Neighbouring sentences of one section, about a paragraph long."""

    sentences: tuple[Sentence, ...]


@dataclass(frozen=True, slots=True)
class Section(Span):
    """From one heading to the next. It has no passages where another heading follows at once."""

    heading: Span | None
    """Without its Markdown hashes. None for what stands before the first heading."""
    level: int
    """1-6 in Markdown, `BARE_HEADING_LEVEL` in plain text, and 0 with no heading."""
    passages: tuple[Passage, ...]

    @property
    def sentences(self) -> list[Sentence]:
        return [sentence for passage in self.passages for sentence in passage.sentences]


@dataclass(slots=True)
class _Line:
    start: int
    end: int
    kind: Kind | Literal["heading", "blank"]
    level: int = 0


def split_sections(text: str, within: Span | None = None) -> list[Section]:
    """The sections of the whole text, or of one part of it."""
    sections: list[Section] = []
    heading: _Line | None = None
    paragraphs: list[list[Sentence]] = []
    for line in _paragraphs(text, within or Span(0, len(text))):
        if line.kind == "heading":
            sections.extend(_section(text, heading, paragraphs))
            heading, paragraphs = line, []
        elif line.kind != "blank":
            paragraphs.append(list(_sentences(text, line, line.kind)))
    sections.extend(_section(text, heading, paragraphs))
    return sections


def split_sentences(text: str) -> list[Sentence]:
    """Every sentence in order, without the headings."""
    return [sentence for section in split_sections(text) for sentence in section.sentences]


def width(text: str) -> int:
    """Length in Latin letters: a Chinese or Japanese character says as much as three of them."""
    return len(text) if text.isascii() else len(text) + 2 * len(_WIDE.findall(text))


def _section(text: str, heading: _Line | None, body: list[list[Sentence]]) -> Iterator[Section]:
    passages = tuple(
        Passage(group[0].start, group[-1].end, tuple(group)) for group in _grouped(text, body)
    )
    if heading:
        end = passages[-1].end if passages else heading.end
        yield Section(heading.start, end, Span(heading.start, heading.end), heading.level, passages)
    elif passages:
        yield Section(passages[0].start, passages[-1].end, None, 0, passages)


def _grouped(text: str, paragraphs: list[list[Sentence]]) -> Iterator[list[Sentence]]:
    """Short paragraphs are joined and long ones divided, between paragraphs where that can be."""
    group: list[Sentence] = []
    filled = 0
    for paragraph in paragraphs:
        widths = [width(sentence.of(text)) for sentence in paragraph]
        for place, (sentence, size) in enumerate(zip(paragraph, widths, strict=True)):
            coming = size if place else sum(widths)
            if filled > PASSAGE_WIDTH // 3 and filled + coming > PASSAGE_WIDTH:
                yield group
                group, filled = [], 0
            group.append(sentence)
            filled += size
    if group:
        yield group


def _paragraphs(text: str, within: Span) -> Iterator[_Line]:
    """The text's lines, with hard-wrapped ones joined and bare headings marked."""
    runs = groupby(_lines(text, within), key=lambda line: line.kind == "blank")
    blocks = [_unwrapped(text, list(lines)) for blank, lines in runs if not blank]
    for block in blocks:
        for place, line in enumerate(block):
            following = block[place + 1] if place + 1 < len(block) else None
            preceding = block[place - 1] if place else None
            is_last = following is None and block is blocks[-1]
            if not is_last and _is_bare_heading(text, preceding, line, following):
                line.kind, line.level = "heading", BARE_HEADING_LEVEL
            elif line.kind == "prose" and len(block) > 1 and not _is_closed(text, line):
                line.kind = "item"
            yield line


def _lines(text: str, within: Span) -> Iterator[_Line]:
    fence = ""
    previous = _Line(0, 0, "blank")
    for match in _LINE.finditer(text, within.start, within.end):
        marks = _QUOTE_MARKS.match(match[1])
        indent = marks.end() if marks else 0
        content = match[1][indent:].rstrip()
        start = match.start() + indent
        line = _Line(start, start + len(content), "blank")
        if fence and content.startswith(fence):
            fence = ""
        elif fence and content:
            line.kind = "code"
        elif opening := _FENCE.match(content):
            fence = opening[0]
        elif _RULE.fullmatch(content):
            if previous.kind == "prose" and "|" not in content and _is_short(text, previous):
                previous.kind, previous.level = "heading", 1 if "=" in content else 2
        elif content:
            _classify(line, content)
        # A line is held back until the next has shown whether it underlines it.
        yield previous
        previous = line
    yield previous


def _classify(line: _Line, content: str) -> None:
    if (hashes := _HASHES.match(content)) and len(content) <= MAX_SENTENCE_CHARS:
        line.kind, line.level = "heading", len(hashes[1])
        line.start += hashes.end()
    elif (marker := _MARKER.match(content)) and marker.end() < len(content):
        line.kind = "item"
        line.start += marker.end()
    elif content.startswith("|") or " | " in content or "\t" in content:
        line.kind = "row"
    elif len(content) <= WRAP_WIDTHS.stop and _CODE.search(content):
        line.kind = "code"
    else:
        line.kind = "prose"


def _unwrapped(text: str, block: list[_Line]) -> list[_Line]:
    def could_wrap(line: _Line, following: _Line) -> bool:
        full = line.end - line.start in WRAP_WIDTHS or (
            text[line.end - 1] in ",，、" and line.end - line.start < WRAP_WIDTHS.start
        )
        return full and line.kind in ("prose", "item") and following.kind == "prose"

    def runs_on(line: _Line, following: _Line) -> bool:
        return text[following.start].islower() or text[line.end - 1] in ",，、"

    pairs = [pair for pair in pairwise(block) if could_wrap(*pair)]
    # Unmarked list items look like wrapped lines, but for their capitals and their ragged ends.
    ragged = len({line.end - line.start for line, _ in pairs}) > 1
    wrapped = 3 * sum(runs_on(*pair) for pair in pairs) >= len(pairs) or (
        not ragged and _is_closed(text, block[-1])
    )
    joins = {after.start for line, after in pairs if wrapped or runs_on(line, after)}
    joined: list[_Line] = []
    for line in block:
        if line.start in joins:
            joined[-1].end = line.end
        else:
            joined.append(line)
    return joined


def _is_short(text: str, line: _Line) -> bool:
    return width(text[line.start : line.end]) <= MAX_HEADING_WIDTH


def _is_closed(text: str, line: _Line) -> bool:
    ending = text[max(line.start, line.end - 4) : line.end].rstrip("\"'”’)）」』*_")
    return ending.endswith(tuple(".!?:;,…。！？：；，"))


def _is_bare_heading(text: str, before: _Line | None, line: _Line, after: _Line | None) -> bool:
    if line.kind != "prose" or not _is_short(text, line):
        return False
    if _is_closed(text, line) and text[line.end - 1] not in "?？":
        return False
    if not any(character.isalpha() for character in text[line.start : line.end]):
        return False
    opens = before is None or (_is_closed(text, before) and text[before.end - 1] not in ":：")
    if after is None:
        return before is None
    return opens and (after.kind != "prose" or _is_closed(text, after))


def _sentences(text: str, line: _Line, kind: Kind) -> Iterator[Sentence]:
    start = line.start
    if kind in ("prose", "item"):
        for stop in _SENTENCE_END.finditer(text, line.start, line.end):
            if stop.end() < line.end and _ends_sentence(text, start, stop):
                yield from _bounded(text, start, stop.end(), kind)
                start = stop.end()
    yield from _bounded(text, start, line.end, kind)


def _ends_sentence(text: str, start: int, stop: re.Match[str]) -> bool:
    if stop[0][0] in "。！？":
        return True
    following = _NEXT_LETTER.match(text, stop.end())
    letters = following[1] if following else ""
    if letters.islower():  # two letters, so that a name like "eBook" may open a sentence
        return False
    before = text[max(start, stop.start() - 12) : stop.start()]
    return stop[0] != "." or not (
        (_ABBREVIATION.search(before) and not re.search(r"\d\s\w$", before))
        or _ORDINAL.search(before)
        or (letters[:1].isdigit() and _BEFORE_NUMBER.search(before))
    )


def _bounded(text: str, start: int, end: int, kind: Kind) -> Iterator[Sentence]:
    """The span without its outer spaces, in pieces where it runs on and on."""
    while start < end:
        cut = min(end, start + MAX_SENTENCE_CHARS)
        if cut < end and (space := text.rfind(" ", start + MAX_SENTENCE_CHARS // 2, cut)) > 0:
            cut = space
        piece = text[start:cut]
        if content := piece.strip():
            first = start + len(piece) - len(piece.lstrip())
            yield Sentence(first, first + len(content), kind)
        start = cut
