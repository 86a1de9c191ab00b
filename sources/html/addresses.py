"""The address under which a page is cited, where that is not the one that it was read from."""

import re
from urllib.parse import urlsplit

from lxml.html import HtmlElement

from goalgraph.domain.urls import page_key
from goalgraph.sources.html.metadata import canonical_url, web_url

SEARCHED_CHARS = 20_000

_SAVED_FROM = re.compile(
    r"<!--\s*+(?:saved from url=\(\d+\)"  # Chromium, Edge and Internet Explorer
    r"|(?:Page saved with|Archive processed by) SingleFileZ?\s++url:\s*+)(https?://\S+?)(?:\s|-->)"
    r"|<meta name=\"savepage-url\" content=\"([^\"]+)"
    r"|<html[^<>]{0,500} data-scrapbook-source=\"([^\"]+)",
    re.IGNORECASE,
)
_MIRRORED_FROM = re.compile(r"<!-- Mirrored from (\S+) by HTTrack")
_AMP_MARK = re.compile(
    r"(?<=//)amp\.|/amp(?=[/?#]|$)|[._-]amp(?=\.html?|/?$)|(?<=[?&])(?:amp(?:=\w*)?|\w+=amp)(?:&|$)",
    re.IGNORECASE,
)
_HOME_PATH = re.compile(r"/?(?:[a-z]{2}(?:[-_][a-z]{2})?/?)?(?:index\.\w+)?", re.IGNORECASE)


def saved_from(markup: str) -> str | None:
    """What a browser or a page saver noted at the top of the file."""
    head = markup[:SEARCHED_CHARS]
    if note := _SAVED_FROM.search(head):
        address = note[1] or (note[2] or note[3]).replace("&amp;", "&")
        return web_url(address, "")
    mirror = _MIRRORED_FROM.search(head)
    return web_url(f"https://{mirror[1]}", "") if mirror else None


def original_of_amp(root: HtmlElement, address: str) -> str | None:
    """Only on the same site, or from an AMP cache: a page may not pass itself off as another's."""
    canonical = canonical_url(root, address)
    if canonical is None or not address.startswith("http"):
        return None
    plain = _AMP_MARK.sub("", address)
    if plain != address and page_key(plain) == page_key(canonical):
        return canonical
    is_amp = "amp" in root.attrib or "⚡" in root.attrib
    site = (urlsplit(canonical).hostname or "").removeprefix("www.")
    host = urlsplit(address).hostname or ""
    is_cached = host.endswith(".cdn.ampproject.org") and site in address
    return canonical if is_amp and (is_cached or f".{host}".endswith(f".{site}")) else None


def declared_address(root: HtmlElement, base: str) -> str | None:
    """Some sites give every page their home page as its canonical link."""
    shared = root.find(".//meta[@property='og:url']")
    options = (
        canonical_url(root, base),
        None if shared is None else web_url(shared.get("content", ""), ""),
    )
    return next((url for url in options if url and not _is_home(url)), None)


def _is_home(url: str) -> bool:
    path = re.sub(r"^\w+://[^/?#]*", "", url)
    return bool(_HOME_PATH.fullmatch(path))
