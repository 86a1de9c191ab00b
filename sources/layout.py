"""Puts text that is known only by its place on a page, as in a PDF or a scan, in reading order."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import groupby, pairwise
from statistics import median
from typing import NamedTuple

from goalgraph.domain.text import CJK
from goalgraph.sources.sheets import has_figures, markdown_table

FEWEST_LINES = 3
FEWEST_TABLE_COLUMNS = 3
SHORTEST_PROSE_LINE_BYTES = 22
MOST_GUTTERS_TRIED = 4

_RUNS_ON = re.compile(rf"[{CJK}]")


class Piece(NamedTuple):
    """Words with no wide gap between them."""

    text: str
    left: float
    right: float


Line = Sequence[Piece]


def reading_order(lines: Sequence[Line], slack: float) -> str:
    """Columns of prose come one after the other, and a table row by row.

    `slack` is about a letter's width: how far two edges may differ and still be in line.
    """
    ordered = list(lines)
    for gutter in _gutters(lines, slack):
        ordered = _parted(ordered, gutter)
    blocks: list[str] = []
    for _, alike in groupby(ordered, key=len):
        rows = list(alike)
        cells = [[piece.text for piece in row] for row in rows]
        blocks += ["", markdown_table(cells), ""] if _is_table(rows) else map(" ".join, cells)
    return "\n".join(blocks).strip()


def _gutters(lines: Sequence[Line], slack: float) -> list[float]:
    """Just left of where text often resumes after a gap, from left to right."""
    pieces = [piece for line in lines for piece in line]
    edges = Counter(round(b.left / slack) for a, b in pairwise(pieces) if b.left > a.right)
    return sorted((edge - 1) * slack for edge, _ in edges.most_common(MOST_GUTTERS_TRIED))


def _parted(lines: list[Line], gutter: float) -> list[Line]:
    parted: list[Line] = []
    for crosses, run in groupby(lines, lambda line: any(p.left < gutter < p.right for p in line)):
        band = list(run)
        sides = [piece.left < gutter for line in band for piece in line]
        left = [part for line in band if (part := [p for p in line if p.left < gutter])]
        right = [part for line in band if (part := [p for p in line if p.left >= gutter])]
        # Columns that were drawn one after the other are in order already.
        is_interleaved = sum(a != b for a, b in pairwise(sides)) >= min(len(left), len(right))
        is_prose = not crosses and is_interleaved and _are_columns(left, right)
        parted += [*left, *right] if is_prose else band
    return parted


def _are_columns(*sides: Sequence[Line]) -> bool:
    """Prose has long lines whose sentences run on into the next. A table's cells do not."""
    texts = [[" ".join(piece.text for piece in line) for line in side] for side in sides]
    if min(map(len, texts)) < FEWEST_LINES - 1 or max(map(len, texts)) < FEWEST_LINES:
        return False
    for side in texts:
        if median(len(text.encode()) for text in side) < SHORTEST_PROSE_LINE_BYTES:
            return False
    return all(4 * sum(map(_runs_on, side, side[1:])) >= len(side) - 1 for side in texts) or all(
        _has_inner_stops(side) for side in texts
    )


def _runs_on(line: str, following: str) -> bool:
    return line[-1] not in ".!?。！？" and bool(following[0].islower() or _RUNS_ON.match(following))


def _has_inner_stops(side: list[str]) -> bool:
    """Sentences that end inside lines show prose in a script with no capitals too."""
    return 4 * sum(". " in text and not text.endswith(".") for text in side) >= len(side)


def _is_table(rows: list[Line]) -> bool:
    if len(rows) < FEWEST_LINES or len(rows[0]) < FEWEST_TABLE_COLUMNS:
        return False
    columns = list(zip(*rows, strict=True))
    are_apart = all(
        max(piece.right for piece in one) < min(piece.left for piece in other)
        for one, other in pairwise(columns)
    )
    return are_apart and not has_figures([piece.text for piece in rows[0]])
