"""The matrix as a reader sees it: a column for each option, a row for each thing compared."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from goalgraph.domain.goals.frame import Frame
from goalgraph.domain.goals.quotes import is_table_row, visible_words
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
    entries = {
        ("constraint", str(row.get("constraint"))): _ruling(row, cite, frame)
        for row in _rows((candidate.model_extra or {}).get("constraints"))
    }
    for key in candidate.attributes:
        if words := _joined(_values(candidate, key, cite, frame), frame):
            entries["attribute", key.replace("_", " ")] = Entry(None, words)
    for row in matrix:
        if row.get("candidate") == candidate.name and row.get("stance") in SIGNS:
            words = _words(row, cite, frame) + _own(row, frame)
            entries["criterion", str(row.get("criterion"))] = Entry(row["stance"], words)
    return Column(candidate.name, entries)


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


def _ruling(row: Row, cite: Citations, frame: Frame) -> Entry:
    status = row["status"] if row.get("status") in ("met", "broken") else "unknown"
    is_a_sum = row.get("remark") == "with_fees"
    parts = (row, *_rows(row.get("also")))
    words = _joined((_words(part, cite, frame, as_value=is_a_sum) for part in parts), frame)
    remark = row["remark"] if row.get("remark") in _REMARKS else None
    # A reader who finds a source beside "unknown" will ask why it does not settle the matter.
    if words and (remark := remark or ("near" if status == "unknown" else None)):
        words = [f"({frame.say(f'remark_{remark}')}) ", *words]
    return Entry(status, words + _own(row, frame))


def _values(candidate: Candidate, key: str, cite: Citations, frame: Frame) -> Iterator[Line]:
    claimed = (candidate.model_extra or {}).get("values")
    if isinstance(claimed, dict) and (rows := _rows(claimed.get(key))):
        return (_words(row, cite, frame, as_value=True) for row in rows)
    stored = sourced_values(candidate, key).items()
    return ([f"{value} " if urls else value, *map(cite.link, urls)] for value, urls in stored)


def _words(row: Row, cite: Citations, frame: Frame, *, as_value: bool = False) -> Line:
    quote, value = str(row.get("quote") or ""), str(row.get("value") or "")
    retold = str(row.get("text") or row.get("evidence") or "")
    if value and (as_value or is_table_row(quote)):
        shown = value
    elif quote and not (is_table_row(quote) and row.get("text")):
        shown = frame.quoted(shorten(visible_words(quote), MAX_CELL_CHARS))
    else:
        shown = shorten(retold, MAX_CELL_CHARS)
    if url := row.get("source_url"):
        return [f"{shown} ", cite.link(str(url), quote, value)]
    return [shown] if shown else []


def _own(row: Row, frame: Frame) -> Line:
    return [f" ({frame.say('by_person')})"] if row.get("by_person") else []


def _joined(lines: Iterator[Line], frame: Frame) -> Line:
    joined: Line = []
    for line in filter(None, lines):
        joined += [frame.say("semicolon"), *line] if joined else line
    return joined
