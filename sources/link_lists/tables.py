"""The links in a table, which may be a reading list or a comparison that cites its sources."""

import re
from collections.abc import Sequence
from itertools import zip_longest

from goalgraph.sources.link_lists.addresses import addresses
from goalgraph.sources.link_lists.links import Links

SAMPLED_ROWS = 50

_ADDRESS_HEADER = re.compile(r"\b(?:url|uri|link|href|address)\b", re.IGNORECASE)
_PICTURE_HEADER = re.compile(r"cover|image|icon|thumb|photo|domain|site$", re.IGNORECASE)
_TITLE_HEADER = re.compile(r"title", re.IGNORECASE)
_NUMBER = re.compile(r"\d{1,7}(?:[.,]\d+)?")


def table_links(rows: Sequence[Sequence[str]]) -> Links:
    rows = [row for row in rows if any(row)]
    found = [[[url for url, *_ in addresses(cell)] for cell in row] for row in rows]
    first = next((at for at, row in enumerate(found) if any(row)), None)
    if first is None:
        return Links()
    headers = (row for row in reversed(rows[:first]) if any(map(_ADDRESS_HEADER.search, row)))
    header = next(headers, rows[first - 1] if first else [])
    start = rows.index(header) + 1 if header else 0
    body, found = rows[start:], found[start:]
    if not header:
        urls = [[url for cell in row for url in cell] for row in found]
    else:
        chosen = _address_columns(header, found)
        urls = [[url for at in chosen if at < len(row) for url in row[at]] for row in found]
    listed = [url for row in urls for url in row]
    unlinked = sum(not row for row in urls)
    if 2 * unlinked > len(body) or _is_comparison(header, body[:SAMPLED_ROWS]):
        return Links(listed, could_be_either=2 * unlinked <= len(body))
    has_more = any(
        cell and not links
        for row, cells in zip(body, found, strict=True)
        for cell, links in zip(row, cells, strict=True)
    )
    return Links(listed, is_list=True, could_be_either=has_more, passed_over=unlinked)


def _address_columns(header: Sequence[str], found: list[list[list[str]]]) -> list[int]:
    """Those headed as addresses, or else the one with the most."""
    counts = [0] * max(map(len, found))
    for row in found:
        for at, urls in enumerate(row):
            counts[at] += bool(urls)
    names = [*header, *[""] * len(counts)]
    places = [at for at, n in enumerate(counts) if n and not _PICTURE_HEADER.search(names[at])]
    named = [at for at in places if _ADDRESS_HEADER.search(names[at])]
    return named or [max(places or range(len(counts)), key=counts.__getitem__)]


def _is_comparison(header: Sequence[str], rows: Sequence[Sequence[str]]) -> bool:
    """It has columns of prices or other figures, where an export has only ids and dates."""
    from goalgraph.domain.quantities import read_quantities

    def is_amount(cell: str) -> bool:
        return any(2 * len(one.written) > len(cell) for one in read_quantities(cell[:100]))

    if len(header) < 4:
        return False
    columns = list(zip_longest(*rows, fillvalue=""))
    amounts = sum(2 * sum(map(is_amount, cells)) > len(rows) for cells in columns)
    numbers = sum(
        2 * sum(bool(_NUMBER.fullmatch(c)) for c in cells) > len(rows) for cells in columns
    )
    if any(map(_TITLE_HEADER.fullmatch, header)):
        return amounts > 1
    return amounts > 0 or numbers > 1
