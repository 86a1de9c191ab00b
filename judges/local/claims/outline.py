"""A page as the lines that claims are read from: headings, sentences and tables."""

import re
from dataclasses import dataclass, field
from typing import Literal

from goalgraph.domain.goals.page import Page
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
_CELL_BREAK = re.compile(r"(?<!\\)\||\t")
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
    return [" ".join(cell.split()) for cell in _CELL_BREAK.split(inner)]
