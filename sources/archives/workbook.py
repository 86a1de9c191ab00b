"""Reads XLSX. A number keeps the currency, unit or per cent sign that its format shows."""

import re
import warnings
from datetime import datetime, time, timedelta
from typing import Any

from openpyxl import load_workbook
from openpyxl.utils import range_boundaries

from goalgraph.sources.archives.extract import Extract
from goalgraph.sources.archives.package import Package, packed
from goalgraph.sources.sheets import MAX_CELLS, sheet_text, too_many_cells

# It warns of every feature that it would lose on saving, and we save nothing.
warnings.filterwarnings("ignore", module="openpyxl")

_FORMAT_PART = re.compile(
    r'"(?P<quoted>[^"]*)"|\\(?P<escaped>.)|\[\$(?P<currency>[^\]-]*)[^\]]*\]|\[[^\]]*\]|[_*].'
    r"|(?P<digits>General|[#0?][#0?,.]*(?:E[+-]0+| [#?]+/[?\d]+)?)|(?P<plain>.)",
    re.IGNORECASE,
)
_MERGED = re.compile(rb'mergeCell ref="([A-Z]+\d+:[A-Z]+\d+)"')
_UNCOMPUTED = re.compile(rb"</f>(?:<v ?/>|<v></v>)?</c>")
_OTHER_PARTS = {
    "picture": "xl/media/",
    "chart": "xl/charts/chart",
    "set of comments": "xl/comments",
}


def read_workbook(package: Package) -> Extract:
    extract, parts = Extract(), package.text_parts()
    book = load_workbook(packed(parts), read_only=True, data_only=True, keep_links=False)
    shown = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
    extract.unread["hidden sheet"] = len(book.worksheets) - len(shown)
    room = MAX_CELLS
    for sheet in shown:
        sheet.reset_dimensions()  # some programs state them wrongly
        rows = []
        for row in sheet.iter_rows():
            if (room := room - len(row) - 1) < 0:
                raise too_many_cells(package.name)
            rows.append([_shown(cell) for cell in row])
        markup = parts[sheet._worksheet_path]
        _fill_merged(rows, markup)
        uncomputed = sum(b'"str"' not in markup[max(0, at) : end] for at, end in _formulas(markup))
        extract.unread["uncalculated formula"] += uncomputed
        if text := sheet_text(rows, package.name):
            extract.blocks += [f"## {sheet.title}", text] if len(shown) > 1 else [text]
    for kind, prefix in _OTHER_PARTS.items():
        extract.unread[kind] = sum(name.startswith(prefix) for name in parts)
    return extract


def _formulas(markup: bytes) -> list[tuple[int, int]]:
    """Where each cell stands whose formula has no result saved with it."""
    return [(markup.rfind(b"<c ", 0, m.start()), m.start()) for m in _UNCOMPUTED.finditer(markup)]


def _fill_merged(rows: list[list[str]], markup: bytes) -> None:
    """A merged value holds for each place that it covers. The fast reader does not list them."""
    room = MAX_CELLS
    for reference in _MERGED.findall(markup):
        left, top, right, bottom = range_boundaries(reference.decode())
        if top > len(rows) or left > len(rows[top - 1]):
            continue
        if (room := room - (right - left + 1) * (bottom - top + 1)) < 0:
            return
        value = rows[top - 1][left - 1]
        for row in rows[top - 1 : bottom]:
            row += [""] * (right - len(row))
            row[left - 1 : right] = [value] * (right - left + 1)


def _shown(cell: Any) -> str:
    match value := cell.value:
        case None:
            return ""
        case bool():
            return "Yes" if value else "No"
        case int() | float():
            return _formatted(value, cell.number_format or "General")
        case datetime():
            return value.isoformat(" ", "minutes").removesuffix(" 00:00")
        case time():
            return value.isoformat().removesuffix(":00")
        case timedelta():
            minutes, seconds = divmod(round(value.total_seconds()), 60)
            return f"{minutes // 60}h {minutes % 60}m {seconds}s".removesuffix(" 0s")
    return str(value)


def _formatted(value: float, number_format: str) -> str:
    parts = list(_FORMAT_PART.finditer(number_format.partition(";")[0]))
    places = [at for at, part in enumerate(parts) if part["digits"]]
    if not places:
        return f"{value:.12g}"
    before, after = (
        "".join(part[part.lastgroup] for part in side if part.lastgroup)
        for side in (parts[: places[0]], parts[places[-1] + 1 :])
    )
    digits = parts[places[-1]]["digits"]
    value *= 100 if any(part["plain"] == "%" for part in parts) else 1
    value /= 1000 ** (len(digits) - len(digits.rstrip(",")))
    decimals = re.fullmatch(r"[#0?,]+(?:\.(0+))?,*", digits)
    written = f"{abs(value):.{len(decimals[1] or '')}f}" if decimals else f"{abs(value):.12g}"
    if before.strip():  # a price with three decimals would be read as thousands
        written = re.sub(r"\.\d{3}$", r"\g<0>0", written)
    return f"{'-' * (value < 0)}{before.lstrip()}{written}{after}".strip()
