"""When two addresses are one page, and how an address is shown."""

import re
from functools import lru_cache
from pathlib import PurePosixPath
from urllib.parse import parse_qsl, quote, unquote, urlencode, urlsplit

_DEFAULT_PORTS = {"http": 80, "https": 443}
_TRACKING = re.compile(
    r"utm_\w*|(?:fb|g|d|y|tt|tw)clid|msclkid|[gw]braid|gad_\w+|srsltid|igshid|mc_[ce]id"
    r"|_ga|_gl|_hsenc|_hsmi|mkt_tok|ref_src",
    re.IGNORECASE,
)
# A route of a one-page app (#/a, #!a, #page=2) or a range of lines (#L9-L39), unlike #top.
_SELECTING_FRAGMENT = re.compile(r"[/=]|^!|^L\d+-L?\d+$")
_TEXT_DIRECTIVE = ":~:"


@lru_cache(maxsize=65_536)
def page_key(url: str) -> str:
    """Equal for addresses that differ only in what cannot change the page's content."""
    try:
        parts = urlsplit(url.strip())
        port = parts.port
    except ValueError:
        return url
    if parts.scheme not in _DEFAULT_PORTS or not parts.hostname:
        return url.strip()
    host = _ascii_host(parts.hostname).removeprefix("www.").removesuffix(".")
    if port not in (None, _DEFAULT_PORTS[parts.scheme]):
        host = f"{host}:{port}"
    segments = (unquote(segment, errors="surrogateescape") for segment in parts.path.split("/"))
    path = "/".join(quote(segment, "", errors="surrogateescape") for segment in segments)
    fragment = parts.fragment.partition(_TEXT_DIRECTIVE)[0]
    selection = _query_key(fragment) if _SELECTING_FRAGMENT.search(fragment) else ""
    return f"//{host}{path.rstrip('/')}?{_query_key(parts.query)}#{selection}"


def _ascii_host(host: str) -> str:
    try:
        return host if host.isascii() else host.encode("idna").decode()
    except UnicodeError:
        return host


def _query_key(query: str) -> str:
    pairs = parse_qsl(query, keep_blank_values=True, errors="surrogateescape")
    kept = [pair for pair in pairs if pair != ("/", "") and not _TRACKING.fullmatch(pair[0])]
    return urlencode(sorted(kept, key=lambda pair: pair[0]), errors="surrogateescape")


def source_name(url: str) -> str:
    """A short name for a source: its host, or its file's name."""
    try:
        parts = urlsplit(url)
    except ValueError:
        return url
    if parts.hostname:
        return parts.hostname.removeprefix("www.")
    return PurePosixPath(unquote(parts.path)).name or url
