"""A table's rows as statements, each value with the heading of its column."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import takewhile
from typing import Self

from goalgraph.domain.text import CELL_BREAK, fold
from goalgraph.domain.words import numbers
from goalgraph.judges.layout import Sentence
from goalgraph.judges.local.page.cues import count_quantities
from goalgraph.judges.local.page.skim import Excerpt
from goalgraph.judges.local.page.statements import (
    Statement,
    is_showable,
    plain,
    subject_without_numbers,
)

REACH_CHARS = 4_000
"""How far a table is followed from one of its rows, in each direction."""
MAX_QUOTE_CHARS = 600
MAX_AMOUNT_CHARS = 60
"""A longer cell is prose that happens to hold a number."""

_LEADING_FIGURE = re.compile(r"\W*\d")
_RULE = re.compile(r"[-=|: \t\r]+")


@dataclass(frozen=True)
class _Table:
    start: int
    end: int
    columns: list[str] | None
    """The headings over the values. None where a value could land under the wrong one."""

    @classmethod
    def around(cls, text: str, row: Sentence) -> Self:
        at = text.rfind("\n", 0, row.start) + 1
        before = text[max(0, at - REACH_CHARS) : at].split("\n")[:-1]
        above = _leading_rows(reversed(before))[::-1]
        below = _leading_rows(text[at : at + REACH_CHARS].split("\n"))
        start, end = at - _length(above), at + _length(below)
        if start <= at - REACH_CHARS + _length(before[:1]) and at > REACH_CHARS:
            return cls(start, end, None)  # its header is out of reach
        whole = [*above, *(below[:-1] if end > at + REACH_CHARS else below)]
        return cls(start, end, _columns([_cells(r) for r in whole if not _RULE.fullmatch(r)]))


def table_rows(text: str, excerpts: list[Excerpt], title: str) -> list[Statement]:
    """Only rows that give an amount. The rest of a table is seldom evidence."""
    found: dict[str, Statement] = {}
    table: _Table | None = None
    for excerpt in excerpts:
        subject = subject_without_numbers(excerpt, title)
        for row in (line for line in excerpt.passage.sentences if line.kind == "row"):
            if table is None or row.start >= table.end:
                table = _Table.around(text, row)
            if not (wording := _wording(row, text, table)):
                continue
            # A finding may hold no number that its quote lacks, and a heading may have one.
            start = row.start if {*numbers(wording)} <= {*numbers(row.of(text))} else table.start
            wording = f"{subject} – {wording}" if subject else wording
            if row.end - start <= MAX_QUOTE_CHARS and is_showable(text[start : row.end], wording):
                statement = Statement(row.start, row.end, wording, row.start - start)
                found.setdefault(fold(wording), statement)
    return list(found.values())


def _wording(row: Sentence, text: str, table: _Table) -> str | None:
    label, *values = _cells(row.of(text))
    if not any(map(str.isalpha, label)) or not any(map(_is_amount, values)):
        return None
    if table.columns == [] and len(values) == 1:
        return f"{label}: {values[0]}"
    is_header = not text[table.start : row.start].strip()
    if is_header or not table.columns or len(table.columns) != len(values):
        return None
    pairs = zip(table.columns, values, strict=True)
    return f"{label} – " + "; ".join(f"{name}: {value}" for name, value in pairs if name and value)


def _columns(rows: list[list[str]]) -> list[str] | None:
    """Empty for a list of labelled values, which needs no header."""
    if len(rows) < 2 or len({len(row) for row in rows[1:]}) > 1:
        return None
    header, width = rows[0], len(rows[1])
    if width == 2:
        return [] if len(header) != 2 or _is_amount(header[1]) else header[1:]
    # An empty corner is often lost.
    columns = header if len(header) == width - 1 else header[1:]
    return None if not any(columns) or all(map(_LEADING_FIGURE.match, columns)) else columns


def _is_amount(cell: str) -> bool:
    return len(cell) <= MAX_AMOUNT_CHARS and count_quantities(cell) > 0


def _leading_rows(lines: Iterable[str]) -> list[str]:
    return list(takewhile(CELL_BREAK.search, lines))


def _length(lines: list[str]) -> int:
    return sum(map(len, lines)) + len(lines)


def _cells(line: str) -> list[str]:
    inner = line.strip(" \r").removeprefix("|").removesuffix("|")
    return [plain(cell.replace("\\|", "/")) for cell in CELL_BREAK.split(inner)]
