"""The links in what a browser or a read-later service exports."""

import html
import json
import re
from collections.abc import Iterator

from goalgraph.sources.link_lists.links import Links, bookmarks, is_web

ADDRESS_KEYS = ("url", "uri", "href", "link", "given_url", "resolved_url")
MOST_PROSE_IN_A_LIST = 0.25
LONGEST_REMARK_CHARS = 80

_BOOKMARKS = re.compile(r"<!DOCTYPE NETSCAPE-Bookmark-file", re.IGNORECASE)
_EXPORT_TITLE = re.compile(r"<title>[^<]{0,40}\b(?:export|bookmarks)\s*</title>", re.IGNORECASE)
_ANCHOR = re.compile(
    r"<a\s(?:[^<>]{0,200}?\s)?href=(?:\"([^\"<>]*)|'([^'<>]*)|([^\s<>]+))", re.IGNORECASE
)
_OF_A_SITE = re.compile(r"<(?:script|link|nav|form|article)\b", re.IGNORECASE)
_NOT_CONTENT = re.compile(r"icon|image|cover|thumb|avatar|logo|media|author|feed", re.IGNORECASE)
_BROWSER_BACKUP = re.compile(r'"(?:text/x-moz-place|bookmark_bar|bookmarks)"')


def html_links(markup: str) -> Links:
    # Not an HTML parser, which may read the "&copy" of an unescaped "&copy=1" as a sign.
    entries = [
        re.sub(r"&#?\w+;", lambda entity: html.unescape(entity[0]), "".join(forms)).strip()
        for forms in _ANCHOR.findall(markup)
    ]
    if _BOOKMARKS.search(markup, 0, 1_000):
        return bookmarks(entries)
    urls = list(filter(is_web, entries))
    if not urls or _OF_A_SITE.search(markup):
        return Links(urls)
    if _EXPORT_TITLE.search(markup):
        return bookmarks(entries)
    if len(urls) != len(entries) or len(urls) < 2:
        return Links(urls)
    linked, prose = _linked_and_other_text(markup)
    # Where the links show their addresses, the words beside them are their titles.
    allowed = 1 if linked.count("://") == len(urls) else MOST_PROSE_IN_A_LIST
    if len(prose) <= allowed * len(linked):
        return bookmarks(entries, could_be_either=True)
    return Links(urls, could_be_either=len(prose) <= LONGEST_REMARK_CHARS * len(urls))


def _linked_and_other_text(markup: str) -> tuple[str, str]:
    from goalgraph.sources.html.tree import parse

    root = parse(markup)
    linked = "".join(root.xpath("//a//text()"))
    outside = "not(ancestor::a or ancestor::h1 or ancestor::h2 or ancestor::h3 or ancestor::style)"
    prose = "".join(text.strip() for text in root.xpath(f"//body//text()[{outside}]"))
    return linked, prose


def json_links(text: str) -> Links | None:
    """None if it is neither JSON nor JSON Lines."""
    try:
        is_lines = re.match(r"\{.*\}[ \t]*\n\s*\{", text)
        data = [*map(json.loads, filter(str.strip, text.split("\n")))] if is_lines else None
        data = data or json.loads(text)
        entries = list(_entries(data))
    except (ValueError, RecursionError):
        return None
    if not any(map(is_web, entries)):
        values = data.values() if isinstance(data, dict) else ()
        urls = [value for value in values if isinstance(value, str) and is_web(value)]
        is_list = len(urls) == len(values) > 1  # each under its title
        return bookmarks(urls, could_be_either=True) if is_list else Links()
    if _BROWSER_BACKUP.search(text):
        return bookmarks(entries)
    if '"@context"' in text or (isinstance(data, dict) and len(entries) == 1):
        return Links(list(filter(is_web, entries)))  # one thing, described
    return bookmarks(entries, could_be_either=True)


def _entries(data: object) -> Iterator[str]:
    """One address for each record, however deep its folder."""
    if isinstance(data, list):
        for item in data:
            yield from [item] if isinstance(item, str) and is_web(item) else _entries(item)
    elif isinstance(data, dict):
        fields = {key.lower(): value for key, value in data.items()}
        own = (value for key in ADDRESS_KEYS if isinstance(value := fields.get(key), str) and value)
        if address := next(own, None):
            yield address
            yield from _entries(fields.get("children"))
        else:
            yield from _entries(
                [v for k, v in fields.items() if not (isinstance(v, str) or _NOT_CONTENT.search(k))]
            )
