"""A page as the lines that claims are read from: headings, sentences and tables."""

import re
from dataclasses import dataclass, field, replace
from typing import Literal

from goalgraph.domain.goals.page import Page
from goalgraph.domain.text import CELL_BREAK
from goalgraph.judges.layout import Span, split_sections, width

MOST_CHARS = 60_000
DATE_LINES = 4
DATE_LINE_WIDTH = 60
MONTHS = (
    "jan|ene", "feb|fév", "mar|mär", "apr|avr|abr", "may|mai", "jun|juin",
    "jul|juil", "aug|aoû|ago", "sep", "oct|okt", "nov", "dec|dez|déc|dic",
)  # fmt: skip

_MARKUP = re.compile(
    r"~~[^~\n]{1,80}~~|\]\([^)\s]{0,300}\)|https?://\S+|\{[:. ][^}\n]{0,120}\}|:[a-z][\w-]{2,40}:"
    r"|[*`\[\]™®]|(?<!\w)_|_(?!\w)"
)
_TURN = re.compile(
    r"([\w.'-]{1,20}(?: [A-Z]\w{0,14}\.?)?) ?(?:: |：)(?=\D.*(?:[.!?。！？]| \S+ \S+ ))"
)
_FORUM = re.compile(r"forum|thread|community|/[tq]/")
_YEAR = re.compile(r"(?<![\d$£€,])((?:19|20)\d\d)(?!\d)(?:[-/年](0?[1-9]|1[0-2])(?!\d))?")
_DATE_WORDS = re.compile(
    r"updated|posted|published|stand|publié|publicado|\d{4}[-/年]", re.IGNORECASE
)


@dataclass(frozen=True)
class Row:
    span: Span
    cells: list[str]


@dataclass(frozen=True)
class Line:
    span: Span
    text: str
    """As long as the span, with blanks for markup and for what is struck out."""
    kind: Literal["heading", "prose", "item", "table"]
    opens_paragraph: bool = True
    level: int = 0
    rows: list[Row] = field(default_factory=list)
    """A table's, its head first."""


def outline(text: str) -> list[Line]:
    lines: list[Line] = []
    end = 0
    for section in split_sections(text, Span(0, min(len(text), MOST_CHARS))):
        if heading := section.heading:
            lines.append(Line(heading, plain(heading.of(text)), "heading", level=section.level))
        for sentence in section.sentences:
            gap, words = text[end : sentence.start], plain(sentence.of(text))
            span, end = Span(sentence.start, sentence.end), sentence.end
            if sentence.kind == "row":
                goes_on = lines and lines[-1].rows and not re.search(r"\n\s*\n", gap)
                if not goes_on:
                    lines.append(Line(span, "", "table"))
                lines[-1].rows.append(Row(span, _cells(words)))
            elif sentence.kind != "code":
                lines.append(Line(span, words, sentence.kind, gap.count("\n") > 1))
    return lines


def speakers(page: Page, lines: list[Line]) -> list[Line] | None:
    """The lines with blanks for who is speaking, or None if the page is no thread."""
    text = page.extracted_text
    turns = {
        line.span: turn
        for line in lines
        if (turn := _TURN.match(line.text))
        and not text[line.span.start - 1 : line.span.start].strip("\n")
    }
    has_a_handle = any(re.search(r"^[a-z]|_", turn[1]) for turn in turns.values())
    if len(turns) < 2 or not (has_a_handle or _FORUM.search(page.url) or page.title.endswith("?")):
        return None
    return [
        replace(line, text=" " * turn.end() + line.text[turn.end() :], opens_paragraph=True)
        if (turn := turns.get(line.span))
        else line
        for line in lines
    ]


def plain(text: str) -> str:
    return _MARKUP.sub(lambda markup: " " * len(markup[0]), text)


def page_date(page: Page, lines: list[Line]) -> str | None:
    """From a dateline at its top or its foot, or else from its address."""
    for line in (*lines[:DATE_LINES], *lines[-1:]):
        year = _YEAR.search(line.text)
        if year and width(line.text) <= DATE_LINE_WIDTH:
            named = (
                n
                for n, m in enumerate(MONTHS, 1)
                if re.search(rf"(?i)\b(?:{m})\w*\W+(?:\w+\W+)?\d{{4}}", line.text)
            )
            month = int(year[2] or next(named, 0))
            if month or _DATE_WORDS.search(line.text):
                return f"{year[1]}-{month:02}" if month else year[1]
    year = re.search(r"/((?:19|20)\d\d)[-/]", page.url)
    return year[1] if year else None


def _cells(row: str) -> list[str]:
    inner = row[1:-1] if row.startswith("|") and row.endswith("|") else row
    return [" ".join(cell.split()) for cell in CELL_BREAK.split(inner)]
