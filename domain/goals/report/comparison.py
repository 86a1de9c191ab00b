"""The matrix as a reader sees it: a column for each option, a row for each thing compared."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from goalgraph.domain.goals.frame import Frame
from goalgraph.domain.goals.quotes import is_table_row, row_words, visible_words
from goalgraph.domain.goals.report.citations import Citations, Line
from goalgraph.domain.goals.session import Candidate
from goalgraph.domain.goals.values import sourced_values
from goalgraph.domain.text import shorten

MAX_CELL_CHARS = 300
SIGNS = {"met": "✓", "broken": "✗", "unknown": "?", "for": "+", "against": "−", "neutral": "·"}
_REMARKS = ("disputed", "outdated", "incomparable", "with_fees")

Row = dict[str, Any]


@dataclass(frozen=True)
class Entry:
    mark: str | None
    """A status or a stance, which is one of `SIGNS`. An attribute has none."""
    words: Line


@dataclass(frozen=True)
class Column:
    name: str
    entries: dict[tuple[str, str], Entry]
    """By the kind of row and its label. An empty cell is left out."""


def column(candidate: Candidate, matrix: Sequence[Row], cite: Citations, frame: Frame) -> Column:
    cells = _Cells(candidate, cite, frame)
    entries = {
        ("constraint", str(row.get("constraint"))): cells.entry(row, _status(row))
        for row in rulings_of(candidate)
    }
    for key in candidate.attributes:
        if words := cells.values(key):
            entries["attribute", key.replace("_", " ")] = Entry(None, words)
    for row in cells_of(candidate, matrix):
        entries["criterion", str(row.get("criterion"))] = cells.entry(row, row["stance"])
    name = candidate.name
    return Column(f"{name} ({frame.say('is_out')})" if breach_of(candidate) else name, entries)


def rulings_of(candidate: Candidate) -> list[Row]:
    return _rows((candidate.model_extra or {}).get("constraints"))


def cells_of(candidate: Candidate, matrix: Sequence[Row]) -> list[Row]:
    return [r for r in matrix if r.get("candidate") == candidate.name and r.get("stance") in SIGNS]


def breach_of(candidate: Candidate) -> Row | None:
    return next((row for row in rulings_of(candidate) if _status(row) == "broken"), None)


def substance(candidate: Candidate, matrix: Sequence[Row]) -> float:
    """How much is known of it: 1 for a ruling, a figure or one page's sure word."""
    voices: dict[str, float] = {}
    for row in cells_of(candidate, matrix):
        source = str(row.get("source_url"))
        voices[source] = max(voices.get(source, 0), weight_of(row))
    is_ruled_on = any(_status(r) != "unknown" or r.get("remark") for r in rulings_of(candidate))
    return sum(voices.values()) + is_ruled_on + bool(candidate.attributes)


def weight_of(cell: Row) -> float:
    return weight if isinstance(weight := cell.get("weight"), float) else 1.0


def without_repeated_rows(columns: Sequence[Column]) -> list[Column]:
    """Less each attribute that says, of every option, just what another of its cells says."""
    telling = {
        key
        for each in columns
        for key, entry in each.entries.items()
        if entry.mark or not any(o.mark and o.words == entry.words for o in each.entries.values())
    }
    return [Column(c.name, {k: e for k, e in c.entries.items() if k in telling}) for c in columns]


def mark_name(mark: str, frame: Frame) -> str:
    kind = "status" if mark in ("met", "broken", "unknown") else "stance"
    return f"{SIGNS[mark]} {frame.say(f'{kind}_{mark}')}"


def _rows(listed: Any) -> list[Row]:
    """A stored wrap-up may be another client's, with anything or nothing under a key."""
    return [row for row in listed if isinstance(row, dict)] if isinstance(listed, list) else []


def _status(ruling: Row) -> str:
    return str(ruling["status"]) if ruling.get("status") in ("met", "broken") else "unknown"


class _Cells:
    """Words one option's cells. Of a sentence that it has quoted, it repeats only the figure."""

    def __init__(self, candidate: Candidate, cite: Citations, frame: Frame) -> None:
        self._candidate, self._cite, self._frame = candidate, cite, frame
        self._quoted: set[str] = set()

    def entry(self, row: Row, mark: str) -> Entry:
        is_a_sum = row.get("remark") == "with_fees"
        parts = (row, *_rows(row.get("also")))
        words = self._joined(self._words(part, as_value=is_a_sum) for part in parts)
        remark = row["remark"] if row.get("remark") in _REMARKS else None
        # A reader who finds a source beside "unknown" will ask why it does not settle the matter.
        if words and (remark := remark or ("near" if mark == "unknown" else None)):
            words = [f"({self._frame.say(f'remark_{remark}')}) ", *words]
        own = [f" ({self._frame.say('by_person')})"] if row.get("by_person") else []
        return Entry(mark, [*words, *own])

    def values(self, key: str) -> Line:
        claimed = (self._candidate.model_extra or {}).get("values")
        if isinstance(claimed, dict) and (rows := _rows(claimed.get(key))):
            return self._joined(self._words(row, as_value=True) for row in rows)
        return self._joined(
            [f"{value} " if urls else value, *map(self._cite.link, urls)]
            for value, urls in sourced_values(self._candidate, key).items()
        )

    def _words(self, row: Row, *, as_value: bool) -> Line:
        quote, value = str(row.get("quote") or ""), str(row.get("value") or "")
        if value and (as_value or is_table_row(quote) or quote in self._quoted):
            shown = value
        elif is_table_row(quote):
            retold = row.get("text") or row_words(quote, self._candidate.name)
            shown = shorten(str(retold), MAX_CELL_CHARS)
        elif quote:
            self._quoted.add(quote)
            shown = self._frame.quoted(shorten(visible_words(quote), MAX_CELL_CHARS))
        else:
            shown = shorten(str(row.get("text") or row.get("evidence") or ""), MAX_CELL_CHARS)
        if url := row.get("source_url"):
            return [f"{shown} ", self._cite.link(str(url), quote, value)]
        return [shown] if shown else []

    def _joined(self, lines: Iterator[Line]) -> Line:
        joined: Line = []
        for line in filter(None, lines):
            joined += [self._frame.say("semicolon"), *line] if joined else line
        return joined
