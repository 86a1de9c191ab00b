"""Recognises a file that lists pages rather than being one: URLs, or a browser's bookmarks."""

import csv
import html
import re

_BOOKMARKS = re.compile(r"\s*<!DOCTYPE NETSCAPE-Bookmark-file", re.IGNORECASE)
_BOOKMARK = re.compile(r"<A\s[^<>]{0,200}?\bHREF=\"(https?://[^\"<>]*)\"", re.IGNORECASE)
_SHORTCUT = re.compile(r"\s*\[InternetShortcut\]", re.IGNORECASE)
_SHORTCUT_URL = re.compile(r"^URL=(\S+)", re.MULTILINE)
_INVISIBLE = re.compile("[\u200b\u200e\u200f\u2060\ufeff\x1a]")
_ENTRY = re.compile(
    r"(?:[-*+•]\s+(?:\[[ xX]\]\s+)?|\d{1,6}[.)]\s+)?"
    r"(?:\[[^\]]{0,300}\]\((?P<linked>[a-z]+://\S+)\)$"
    r"|[<\"'“‘]?(?P<bare>(?:[a-z]+://|www\.)[^\s<>\"”’]+)(?P<rest>.*))",
    re.IGNORECASE,
)
_LABEL_START = ("|", "#", "\t", ",", ";", "- ", "– ", "— ")
_WEB_CELL = re.compile(r"https?://\S+", re.IGNORECASE)
MAX_LABEL_CHARS = 80


def listed_urls(text: str, *, is_table: bool = False) -> list[str] | None:
    """The entries of a list, sound or not. None if the text is a page in its own right."""
    if _BOOKMARKS.match(text):
        # Not html.unescape, which would read the "&copy" of "&copy=1" as a sign.
        return [re.sub(r"&#?\w+;", _unescaped, url) for url in _BOOKMARK.findall(text)]
    if _SHORTCUT.match(text):
        return _SHORTCUT_URL.findall(text)
    lines = [line.strip() for line in _INVISIBLE.sub("", text).splitlines()]
    lines = [line for line in lines if line.strip(",;") and not line.startswith(("#", "//"))]
    urls = _table_urls(lines) if is_table else [_line_url(line) for line in lines]
    found = [place for place, url in enumerate(urls) if url]
    others = [line for line, url in zip(lines, urls, strict=True) if not url]
    # A few headings and typing slips are borne; notes with a link among them are a page.
    remarks = [line for line in others if len(line.split()) > 1 and not line.endswith(":")]
    if not found or any(len(line) > MAX_LABEL_CHARS for line in remarks):
        return None
    if 2 * len(remarks) > len(found) or len(others) > len(found) + 1:
        return None
    entries = zip(lines[found[0] :], urls[found[0] :], strict=True)
    return [url or line for line, url in entries if url or not line.endswith(":")]


def _unescaped(entity: re.Match[str]) -> str:
    return html.unescape(entity[0])


def _line_url(line: str) -> str | None:
    entry = _ENTRY.fullmatch(line)
    if entry is None:
        return None
    rest = (entry["rest"] or "").lstrip(' >"”’')
    if len(rest) > MAX_LABEL_CHARS // 2 and not rest.startswith(_LABEL_START):
        return None
    url = entry["linked"] or entry["bare"].rstrip(",;'")
    return f"https://{url}" if url.lower().startswith("www.") else url


def _table_urls(lines: list[str]) -> list[str | None]:
    delimiter = max(",;\t", key="".join(lines[:20]).count)
    try:
        rows = [next(csv.reader([line], delimiter=delimiter)) for line in lines]
    except csv.Error:
        return [None] * len(lines)
    return [next(filter(_WEB_CELL.fullmatch, map(str.strip, row)), None) for row in rows]
