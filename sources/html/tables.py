"""A table as a full grid of text: spans repeated, icons in words, lists on one line."""

import re
from itertools import islice

from lxml import etree
from lxml.html import HtmlElement

from goalgraph.sources.html.tree import (
    INLINE_TAGS,
    UNSEEN_TAGS,
    is_a,
    label,
    lineage,
    pattern,
    replace_with_text,
    walk,
    words_of,
)

MOST_SPANNED_COLUMNS = 50
MOST_REPEATED_CHARS = 200_000
"""What spans and padding may add to one page. Past it, a cell stands once."""
LONGEST_CELL_CHARS = 1_000
LONGEST_ICON_CHARS = 80
LONGEST_PAIR_CHARS = 200
MOST_ICON_PARTS = 12
MOST_SAMPLED_PARTS = 100

_CELL_ROLES = ("cell", "gridcell", "columnheader", "rowheader")
_LAYOUT_TAGS = ("table", "h1", "textarea", "article", "pre")
_ICON_FONTS = re.compile(r"material-(?:icons|symbols)")
_OWN_HEADS = etree.XPath("tr/th | */tr/th")
_INNER_TABLES = etree.XPath("(tr | */tr)/td/table | (tr | */tr)/td/div/table")

Grid = list[list[str]]


def adopt_roles(root: HtmlElement) -> None:
    """Makes tables of the boxes that say they are one, and of data sheets' labelled values."""
    for element in root.iterfind(".//*[@role]"):
        role = element.get("role")
        if role in ("table", "grid"):
            element.tag = "table"
        elif role == "row":
            element.tag = "tr"
        elif role in _CELL_ROLES:
            element.tag = "td"
    for box in root.iter("div", "ul"):
        if len(box) > 1 and all(map(_is_pair, box)) and _is_data_sheet(box):
            box.tag = "table"
            for row in box:
                row.tag, row[0].tag, row[1].tag = "tr", "td", "td"


def flatten_inner_tables(root: HtmlElement) -> None:
    """A small table in a cell of a headed one is a list there, and no sign of a layout."""
    for table in list(root.iter("table")):
        if table.tag != "table" or len(_OWN_HEADS(table)) < 2:
            continue
        for inner in _INNER_TABLES(table):
            if len(label(inner, LONGEST_PAIR_CHARS)) < LONGEST_PAIR_CHARS:
                for part in list(inner.iter("table", "tr", "td", "th")):
                    part.tag = "li" if part.tag == "tr" else "div"


def _is_pair(row: HtmlElement) -> bool:
    if len(row) != 2 or any((text or "").strip() for text in (row.text, row[0].tail, row[1].tail)):
        return False
    return all(0 < len(label(cell, LONGEST_PAIR_CHARS)) < LONGEST_PAIR_CHARS for cell in row)


def _is_data_sheet(box: HtmlElement) -> bool:
    return any(is_a("data_sheet_name", one) for one in (box[0], *lineage(box, 1)))


def spell_icons(root: HtmlElement) -> set[HtmlElement]:
    """Returns the tables with a picture that says nothing of itself.

    Call it before hidden text goes: an icon's meaning is often there for screen readers alone.
    """
    mute: set[HtmlElement] = set()
    for cell in root.iter("td", "th", "dd"):
        if cell.tag != "dd" and _is_only_row(cell.getparent()):  # a picture beside its text
            continue
        parts = list(islice(cell.iter(), MOST_ICON_PARTS + 1))
        if len(parts) > MOST_ICON_PARTS or _has_words(cell):
            continue
        if said := _meaning(parts):
            del cell[:]
            cell.text = said
        elif any(one.tag in ("img", "svg", "i") or "aria-label" in one.attrib for one in parts):
            mute.update(islice(cell.iterancestors("table", "dl"), 1))
    # In a list of features, a cross turns the words that follow it into their opposite.
    for item in root.iter("li"):
        if len(item) and not (item.text or "").strip() and _is_cross(item[0]) and label(item, 1):
            replace_with_text(item[0], "✗ ")
    return mute


def _is_only_row(row: HtmlElement | None) -> bool:
    table = None if row is None else next(row.iterancestors("table"), None)
    return table is not None and len(list(islice(table.iter("tr"), 2))) == 1


def _is_cross(element: HtmlElement) -> bool:
    if element.tag not in ("i", "svg", "img", "span"):
        return False
    parts = list(islice(element.iter(), MOST_ICON_PARTS))
    return len(parts) < MOST_ICON_PARTS and not _has_words(element) and _sign(parts) == "✗"


def _is_unspoken(element: HtmlElement) -> bool:
    is_glyph = bool(_ICON_FONTS.search(element.get("class", "")))
    return element.tag in UNSEEN_TAGS or is_glyph or is_a("reader_only_name", element)


def _has_words(cell: HtmlElement) -> bool:
    return any(
        ((one.text if event == "start" else one is not cell and one.tail) or "").strip()
        for event, one in walk(cell, _is_unspoken)
    )


def _meaning(parts: list[HtmlElement]) -> str:
    words = list(dict.fromkeys(filter(None, map(_spoken_name, parts))))
    describes_picture = len(words) == 1 and pattern("icon_description").search(words[0])
    if words and not describes_picture:
        return ", ".join(words)
    return _sign(parts, *words) or "".join(words)


def _spoken_name(part: HtmlElement) -> str:
    if (part.tag == "title" or is_a("reader_only_name", part)) and label(part):
        return label(part, LONGEST_ICON_CHARS)
    tip = None if part.tag == "div" else part.get("title")
    return (part.get("alt") or part.get("aria-label") or tip or "").strip()[:LONGEST_ICON_CHARS]


def _sign(parts: list[HtmlElement], description: str = "") -> str:
    clues = [description]
    for part in parts:
        if part.get("type") == "checkbox" and part.get("disabled") is not None:
            return "✗" if part.get("checked") is None else "✓"
        address = next(filter(None, map(part.get, ("data-src", "src", "href", "xlink:href"))), "")
        file = "" if part.tag == "a" or address.startswith("data:") else address.rpartition("/")[2]
        names = (name for name in words_of(part).split() if not pattern("layout_name").search(name))
        glyph = part.text if _ICON_FONTS.search(part.get("class", "")) else ""
        glyph = part.get("name") or part.get("icon") if "icon" in str(part.tag) else glyph
        clues += [file, *names, part.get("data-icon", ""), part.get("alt", ""), glyph or ""]
    text = " ".join(clues).replace("_", "-")
    return (
        "✗" if pattern("no_icon").search(text) else "✓" if pattern("yes_icon").search(text) else ""
    )


class Tables:
    """Reads the tables of one page, which share a limit."""

    def __init__(self) -> None:
        self.room = MOST_REPEATED_CHARS

    def grid(self, table: HtmlElement) -> Grid:
        """Empty for one that only lays the page out."""
        if table.get("role") == "presentation":
            return []
        if (
            next(table.iterdescendants("dl" if table.tag == "dl" else "table", *_LAYOUT_TAGS), None)
            is not None
        ):
            return []
        if table.tag == "table" and _lays_out_posts(table):
            return []
        rows = _definitions(table) if table.tag == "dl" else self._rows(table)
        rows = [row for row in rows if any(row)]
        if not any(sum(map(bool, row)) > 1 for row in rows):
            return []
        is_headed = len(rows) > 1 and next(table.iter("th"), None) is not None
        if not is_headed and any(len(cell) > LONGEST_CELL_CHARS for row in rows for cell in row):
            return []
        width = max(map(len, rows))
        return [
            row + [""] * (width - len(row)) if self._take(3 * (width - len(row))) else row
            for row in rows
        ]

    def _take(self, chars: int) -> bool:
        self.room -= chars
        return self.room >= 0

    def _rows(self, table: HtmlElement) -> Grid:
        lines = list(table.iter("tr"))
        grid: list[dict[int, str]] = [{} for _ in lines]
        for top, line in enumerate(lines):
            left, cells = 0, list(line.iter("td", "th"))
            for cell in cells:
                while left in grid[top]:
                    left += 1
                text = cell_text(cell)
                across = min(_span(cell, "colspan"), MOST_SPANNED_COLUMNS)
                down = min(_span(cell, "rowspan"), len(lines) - top)
                if len(cells) == 1 and not grid[top]:  # a heading within the table
                    across = 1
                if not self._take((across * down - 1) * (len(text) + 3)):
                    across = down = 1
                for row in grid[top : top + down]:
                    row.update(dict.fromkeys(range(left, left + across), text))
        rows = [[row.get(at, "") for at in range(max(row, default=-1) + 1)] for row in grid]
        return _with_one_header(rows, lines)


def _lays_out_posts(table: HtmlElement) -> bool:
    parts = islice(table.iter("div", "td", "span"), MOST_SAMPLED_PARTS)
    return any(is_a("post_body_name", part) for part in parts)


def _with_one_header(rows: Grid, lines: list[HtmlElement]) -> Grid:
    """Joins a header in two tiers, such as "Battery" over "Life" and "Charge"."""
    is_tiered = len(rows) > 2 and len(rows[0]) == len(rows[1]) > len(lines[0])
    if not is_tiered or any(
        line.find("td") is not None and label(line.findall("td")[-1]) for line in lines[:2]
    ):
        return rows
    pairs = zip(rows[0], rows[1], strict=True)
    return [[" ".join(dict.fromkeys(pair)).strip() for pair in pairs], *rows[2:]]


def _span(cell: HtmlElement, name: str) -> int:
    digits = re.match(r"\s*(\d{1,6})", cell.get(name) or cell.get(f"aria-{name}", ""))
    return max(1, int(digits[1])) if digits else 1


def _definitions(terms: HtmlElement) -> Grid:
    rows: Grid = []
    for part in terms.iter("dt", "dd"):
        if part.tag == "dt":
            rows.append([cell_text(part)])
        elif rows:
            rows[-1].append(cell_text(part))
        else:
            return []
    return [[term, "; ".join(values)] for term, *values in rows]


def cell_text(cell: HtmlElement) -> str:
    pieces = []
    for event, one in walk(cell, lambda one: one.tag in UNSEEN_TAGS or one.tag == "select"):
        if event != "skip" and one.tag not in INLINE_TAGS:
            pieces.append("\0" if one.tag in ("li", "p") else "\1")
        if event == "start" or one is not cell:
            pieces.append((one.text if event == "start" else one.tail) or "")
    # Figures on two lines would read as one, with a space between its thousands.
    text = re.sub(r"(?<=\d)\s*+\x01[\s\x01]*+(?=\d)", "\0", "".join(pieces)).replace("\1", " ")
    parts = filter(None, (" ".join(part.split()) for part in text.split("\0")))
    return re.sub(r"(?<=[.:;,!?。])\0", " ", "\0".join(parts)).replace("\0", "; ").replace("|", "/")
