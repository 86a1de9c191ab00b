"""A page's main text: plain, but for Markdown's headings, lists and tables."""

import re
import warnings
from collections.abc import Iterable, Iterator
from itertools import islice

from lxml.etree import _Element as Element
from lxml.html import HtmlElement

from goalgraph.sources.html.tree import Line, Outline, is_called, label

MOST_SPECIFICS = 200
MOST_ELEMENTS = 30_000
MOST_LEVELS = 200
"""Past either of these, trafilatura takes minutes or overflows the stack."""

_BLOCK_TAGS = frozenset({"p", "head", "list", "table", "quote", "div", "body", "item"})
_AMOUNT = re.compile(r"[$€£¥￥₹₩] ?\d|\d ?(?:[€円元원]|zł|kr\b|[A-Z]{3}\b)|[A-Z]{3} ?\d")


def main_text(root: HtmlElement, page: Outline, title: str) -> str:
    is_huge = page.depth > MOST_LEVELS or len(page.elements) > MOST_ELEMENTS
    blocks = [] if is_huge else _extracted(root)
    if not blocks:
        return "\n\n".join(map(_marked, page.lines))
    known = _letters("".join(blocks))
    heading = next((line for line in page.lines if line.tag == "h1"), None)
    if heading and _letters(heading.text) not in known + _letters(title):
        blocks.insert(0, _marked(heading))
    return "\n\n".join([*blocks, *_dropped_specifics(page, known), *_dropped_features(page, known)])


def _marked(line: Line) -> str:
    if re.fullmatch("h[1-6]", line.tag):
        return f"{'#' * int(line.tag[1])} {line.text}"
    return f"- {line.text}" if line.tag == "li" else line.text


def _extracted(root: HtmlElement) -> list[str]:
    # trafilatura tries urllib3's SOCKS support as it is imported, for its own downloader.
    warnings.filterwarnings("ignore", "SOCKS support in urllib3")
    from trafilatura import bare_extraction
    from trafilatura.settings import Document

    document = bare_extraction(root, include_comments=False)
    return list(_blocks(document.body)) if isinstance(document, Document) else []


def _blocks(element: Element) -> Iterator[str]:
    """Not trafilatura's own Markdown, whose emphasis and escapes would end up in quotes."""
    if element.tag == "head":
        level = element.get("rend", "")[-1:]
        block = (
            _flat(element) and f"{'#' * (int(level) if level.isdigit() else 2)} {_flat(element)}"
        )
    elif element.tag == "list":
        block = "\n".join(_items(element))
    elif element.tag == "table":
        block = _table([_flat(cell) for cell in row] for row in element.iter("row"))
    elif _is_code_block(element):
        block = "```\n{}\n```".format(_inline(element).strip("\n"))
    else:
        yield from _paragraphs(element)
        return
    if block:
        yield block


def _is_code_block(element: Element) -> bool:
    return element.tag == "code" and "\n" in _inline(element).strip()


def _paragraphs(element: Element) -> Iterator[str]:
    run = [_spaced(element.text)]
    for child in element:
        if child.tag in _BLOCK_TAGS or _is_code_block(child):
            yield from _paragraph(run)
            yield from _blocks(child)
            run = []
        else:
            run.append("\n" if child.tag == "lb" else _spaced(_inline(child)))
        run.append(_spaced(child.tail))
    yield from _paragraph(run)


def _paragraph(run: list[str]) -> Iterator[str]:
    if text := "\n".join(" ".join(line.split()) for line in "".join(run).split("\n")).strip():
        yield re.sub(r"\n{3,}", "\n\n", text)


def _spaced(text: str | None) -> str:
    return (text or "").replace("\n", " ")


def _inline(element: Element, without: str = "") -> str:
    parts = [element.text or ""]
    for child in element:
        gap = "\n" if child.tag in _BLOCK_TAGS or child.tag in ("lb", "cell") else ""
        inner = "" if child.tag == without else _inline(child)
        parts += [gap, inner, gap if inner else "", child.tail or ""]
    return "".join(parts)


def _flat(element: Element, without: str = "") -> str:
    return " ".join(_inline(element, without).split())


def _items(element: Element, indent: str = "") -> Iterator[str]:
    for number, item in enumerate(element, 1):
        if text := _flat(item, without="list"):
            yield f"{indent}{f'{number}.' if element.get('rend') == 'ol' else '-'} {text}"
        for inner in item.iterchildren("list"):
            yield from _items(inner, f"{indent}  ")


def _table(cells: Iterable[list[str]]) -> str:
    rows = [[cell.replace("|", "/") for cell in row] for row in cells if any(row)]
    if all(len(row) == 1 for row in rows):  # it only lays the page out
        return "\n\n".join(row[0] for row in rows)
    rows.insert(1, ["---"] * len(rows[0]))
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def _dropped_specifics(page: Outline, known: str) -> Iterator[str]:
    """An extractor looks for prose, and so may pass over a shop page's price and data sheet."""
    has_price = False
    for element in islice(filter(_may_be_specific, page.elements), MOST_SPECIFICS):
        if element.tag in ("table", "dl"):
            rows = _data_rows(element)
            missing = sum(_letters("".join(row)) not in known for row in rows)
            if len(rows) > 1 and 2 * missing > len(rows):
                yield _table(rows)
        elif not has_price and len(price := label(element)) < 80 and _AMOUNT.search(price):
            has_price = True
            if _letters(price) not in known:
                yield price


def _dropped_features(page: Outline, known: str) -> Iterator[str]:
    """An extractor drops forms, and a shop's order form may hold the heading and a feature list."""
    heading = next((one for one in page.elements if one.tag == "h1"), None)
    form = None if heading is None else next(heading.iterancestors("form"), None)
    if form is None:
        return
    content = set(page.elements)
    for features in islice((one for one in form.iter("ul") if one in content), MOST_SPECIFICS):
        if next(features.iterdescendants("a", "input", "button", "ul", "script"), None) is None:
            items = (label(item, 500) for item in islice(features, MOST_SPECIFICS))
            if missing := [f"- {item}" for item in items if _letters(item) not in known]:
                yield "\n".join(missing)


def _may_be_specific(element: HtmlElement) -> bool:
    if element.tag in ("table", "dl") or element.get("itemprop") == "price":
        return True
    given = f"{element.get('id', '')} {element.get('class', '')}"
    return is_called("price_name", given) and not is_called("former_price_name", given)


def _data_rows(table: HtmlElement) -> list[list[str]]:
    """None of a table that lays out other tables, a form or a menu."""
    if next(table.iterdescendants("table", "input", "select", "script"), None) is not None:
        return []
    if table.tag == "dl":
        pairs = ((term, term.getnext()) for term in table.iter("dt"))
        rows = [[label(term), label(value, 500)] for term, value in pairs if value is not None]
    else:
        rows = [[label(cell, 500) for cell in row] for row in table.iter("tr")]
    text = "".join(map("".join, rows))
    linked = sum(len(label(link)) for link in table.iter("a"))
    is_data = 3 * linked < len(text) and any(map(str.isdigit, text))
    return [row for row in rows if len(row) > 1] if is_data else []


def _letters(text: str) -> str:
    return re.sub(r"[\W_]+", "", text)
