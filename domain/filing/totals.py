"""The totals of a batch. The figures and the table are those of GROWI's aggregate script."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator

from goalgraph.domain.filing.opinions import REASONS, Verdict
from goalgraph.domain.json_values import json_text
from goalgraph.domain.text import one_line

NO_DOMAIN = "(no domain)"
HEADER = ("domain", "docs", "usable", "cands", "o", "tri", "x", "recall-miss")
CAVEAT = (
    "usable is precision-side: the share of documents with at least one o or tri proposal.",
    "It is blind to a good place that nobody proposed. recall-miss is the recall signal:",
    "the share of documents whose recommended home matched no proposal.",
)

_SPELLINGS: dict[Verdict, tuple[str, ...]] = {
    "○": ("o", "O", "○", "0"),
    "△": ("△", "tri", "triangle", "delta"),
    "×": ("x", "X", "×"),
}


def _verdict(given: Any) -> Verdict:
    for verdict, spellings in _SPELLINGS.items():
        if given in spellings:
            return verdict
    raise ValueError("should be o, △ or x")


def _is_truthy(given: Any) -> bool:
    """As in JavaScript, where an empty list or object is true."""
    return given not in (None, False, "")


Name = Annotated[str, BeforeValidator(json_text)]
"""Text, which a person may have written as a number."""


class Marked(BaseModel):
    verdict: Annotated[Verdict, BeforeValidator(_verdict)]
    reason: Name | None = None


class Record(BaseModel):
    """One document's marks. A reply of evaluate_paths is one."""

    domain: Name | None = None
    candidates: list[Marked]
    recommended_home_in_candidates: Annotated[bool | None, BeforeValidator(_is_truthy)] = None
    """None only where the key is absent."""


class Row(BaseModel):
    domain: str
    documents: int
    usable: float
    candidates: int
    o: float
    tri: float
    x: float
    recall_miss: float | None

    def cells(self) -> tuple[str, ...]:
        return (
            one_line(self.domain),
            str(self.documents),
            percent(self.usable),
            str(self.candidates),
            *map(percent, (self.o, self.tri, self.x)),
            "n/a" if self.recall_miss is None else percent(self.recall_miss),
        )


class Totals(BaseModel):
    rows: list[Row]
    """By domain, and last for all."""
    x_by_reason: dict[str, int]

    def lines(self) -> list[str]:
        body = [row.cells() for row in self.rows]
        widths = [max(map(len, column)) for column in zip(HEADER, *body, strict=True)]
        table = [HEADER, tuple("-" * width for width in widths), *body]
        lines = ["  ".join(map(str.ljust, cells, widths)) for cells in table]
        if self.x_by_reason:
            width = max(map(len, self.x_by_reason))
            lines += ["", "x by reason (overall):"]
            lines += [f"  {one_line(r):{width}}  {n}" for r, n in self.x_by_reason.items()]
        return [*lines, "", *CAVEAT]


def percent(share: float) -> str:
    """Halves round up, which Python's `round` does only half of the time."""
    return f"{math.floor(share * 100 + 0.5)}%"


def totals(records: Sequence[Record]) -> Totals:
    groups = defaultdict(list)
    for record in records:
        groups[NO_DOMAIN if record.domain is None else record.domain].append(record)
    reasons = Counter(
        (mark.reason or "").strip() or "(unspecified)"
        for record in records
        for mark in record.candidates
        if mark.verdict == "×"
    )
    order = [*REASONS, *sorted(reasons)]
    return Totals(
        rows=[*(_row(domain, groups[domain]) for domain in sorted(groups)), _row("ALL", records)],
        x_by_reason={reason: reasons[reason] for reason in order if reason in reasons},
    )


def _row(domain: str, records: Sequence[Record]) -> Row:
    marks = Counter(mark.verdict for record in records for mark in record.candidates)
    usable = sum(any(mark.verdict != "×" for mark in record.candidates) for record in records)
    flags = Counter(record.recommended_home_in_candidates for record in records)
    flagged, candidates = flags[True] + flags[False], marks.total()
    return Row(
        domain=domain,
        documents=len(records),
        usable=usable / (len(records) or 1),
        candidates=candidates,
        o=marks["○"] / (candidates or 1),
        tri=marks["△"] / (candidates or 1),
        x=marks["×"] / (candidates or 1),
        recall_miss=flags[False] / flagged if flagged else None,
    )
