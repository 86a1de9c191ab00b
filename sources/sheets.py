"""Rows of cells, from a CSV file or a spreadsheet, as Markdown tables."""

import csv
import io
import re
from collections import Counter
from collections.abc import Sequence
from itertools import islice, zip_longest

from goalgraph.domain.errors import SourceError

MAX_CELLS = 2_000_000
SAMPLED_ROWS = 50
DELIMITERS = "\t;|,"
"""Where two fit equally, the earlier wins: a comma may be a decimal mark."""

Row = Sequence[str]

_DELIMITER_HINT = re.compile(r'"?sep=(.)"?[,;]*\n', re.IGNORECASE)
_FIGURE = re.compile(r"\W{0,4}\d")


def csv_rows(text: str, name: str) -> list[list[str]]:
    """The delimiter is the one that gives the most rows the same number of cells."""
    hint = _DELIMITER_HINT.match(text)
    text = text[hint.end() :] if hint else text
    delimiter = hint[1] if hint else max(DELIMITERS, key=lambda mark: _fit(text, mark))
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=True)
    try:
        return [[cell.strip() for cell in row] for row in reader]
    except csv.Error as error:
        raise SourceError(
            f"{name} is not valid CSV at line {reader.line_num}: {error}. Check its quote marks."
        ) from error


def is_delimited(text: str) -> bool:
    """Whether text with no name to go by, such as cells pasted into a pipe, is plainly a table."""
    lines = [line for line in text[:20_000].split("\n")[:SAMPLED_ROWS] if line.strip()]
    if len(lines) < 3 or re.search(r"[,;] |[,;.]$|^\s*[{\[<#|]", lines[0]):
        return False
    return any(_fit("\n".join(lines), mark) == len(lines) for mark in "\t;,")


def sheet_text(rows: Sequence[Row], name: str) -> str:
    """A sheet may have a title, several tables, and remarks between and under them."""
    if sum(map(any, rows)) * max(map(len, rows), default=0) > MAX_CELLS:
        raise too_many_cells(name)
    blocks: list[str] = []
    table: list[Row] = []
    remarks: list[Row] = []
    after_gap = False
    for row in rows:
        filled = [cell for cell in row if cell.strip()]
        if not filled:
            after_gap = True
        elif len(set(filled)) == 1:
            remarks.append(row)
        else:
            if not table or (after_gap and _starts_anew(table, row)):
                blocks += [markdown_table(table), *map(_remark, remarks)]
                table, remarks = [], []
            table += [*remarks, row]
            remarks, after_gap = [], False
    return "\n\n".join(filter(None, [*blocks, markdown_table(table), *map(_remark, remarks)]))


def markdown_table(rows: Sequence[Row]) -> str:
    """The first row is the header. Empty columns are dropped."""
    columns = [column for column in zip_longest(*rows, fillvalue="") if any(column)]
    if not columns:
        return ""
    head, *body = (
        [" ".join(cell.replace("|", "/").split()) for cell in row]
        for row in zip(*columns, strict=True)
    )
    return "\n".join(f"| {' | '.join(row)} |" for row in (head, ["---"] * len(head), *body))


def has_figures(row: Row) -> bool:
    return any(map(_FIGURE.match, row))


def too_many_cells(name: str) -> SourceError:
    return SourceError(f"{name} is over the limit of {MAX_CELLS:,} cells. Split it.")


def _fit(text: str, delimiter: str) -> int:
    sample = io.StringIO(text[: csv.field_size_limit() - 1])
    rows = islice(csv.reader(sample, delimiter=delimiter, skipinitialspace=True), SAMPLED_ROWS)
    return max(Counter(len(row) for row in rows if len(row) > 1).values(), default=0)


def _starts_anew(table: list[Row], row: Row) -> bool:
    """After an empty row, a header is told by having no figures where the rows above do."""
    if has_figures(row):
        return False
    is_preamble = len(table) <= 3 and sum(map(bool, row)) > max(sum(map(bool, r)) for r in table)
    return is_preamble or (len(table) > 1 and all(map(has_figures, table[1:][-3:])))


def _remark(row: Row) -> str:
    return next(cell.strip() for cell in row if cell.strip())
