"""Tells which kind of list a file may be."""

import plistlib
import re
from contextlib import suppress
from xml.parsers.expat import ExpatError

from goalgraph.sources.charsets import decode
from goalgraph.sources.formats import is_binary, is_html, is_property_list, is_table
from goalgraph.sources.link_lists.exports import html_links, json_links
from goalgraph.sources.link_lists.links import Links, bookmarks
from goalgraph.sources.link_lists.notes import noted_links
from goalgraph.sources.link_lists.tables import table_links
from goalgraph.sources.sheets import csv_rows
from goalgraph.sources.text import clipped_from, front_matter

_ANY_ADDRESS = re.compile(r":\\?/|\.[a-z]{2}|\.\d+:\d")
_SHORTCUT = re.compile(r"^\[(?:InternetShortcut|Desktop Entry)\]", re.IGNORECASE | re.MULTILINE)
_SHORTCUT_URL = re.compile(r"^URL(?:\[\$e\])?=(\S+)", re.MULTILINE)


def find_links(data: bytes, name: str, media_type: str) -> Links:
    if is_property_list(data):
        return _webloc_links(data)
    if is_binary(data):
        return Links()
    text = decode(data).lstrip()
    if not _ANY_ADDRESS.search(text) and not is_html(text, media_type):
        return Links()
    if _SHORTCUT.search(text, 0, 500):
        return bookmarks(_SHORTCUT_URL.findall(text))
    if is_html(text, media_type) or text[:20].upper().startswith("<!DOCTYPE NETSCAPE"):
        return html_links(text)
    if text.startswith(("{", "[")) and (links := json_links(text)):
        return links
    if is_table(text, media_type):
        return table_links(csv_rows(text, name))
    fields, text = front_matter(text)
    links = noted_links(text)
    return Links(links.urls) if clipped_from(fields) else links


def _webloc_links(data: bytes) -> Links:
    with suppress(ValueError, ExpatError):  # reading it as a page names the damage
        shortcut = plistlib.loads(data)
        if isinstance(shortcut, dict) and isinstance(url := shortcut.get("URL"), str):
            return bookmarks([url])
    return Links()
