"""When two addresses are one page, and how an address is shown."""

import re
from functools import lru_cache
from pathlib import PurePosixPath
from urllib.parse import parse_qsl, quote, unquote, urlencode, urlsplit

_DEFAULT_PORTS = {"http": 80, "https": 443}
_TRACKING = re.compile(
    r"utm_\w*|(?:fb|g|d|y|tt|tw)clid|msclkid|[gw]braid|gad_\w+|srsltid|igshid|mc_[ce]id"
    r"|_ga|_gl|_hsenc|_hsmi|__hs\w+|mkt_tok|ref_src|ref_url|(?:mtm|pk|hsa|oly|vero)_\w+|igsh|gclsrc"
    r"|li_fat_id|s_kwcid|ef_id|irclickid|cjevent|_branch_match_id|phpsessid|jsessionid",
    re.IGNORECASE,
)
_SESSION_IN_PATH = re.compile(r";jsessionid=[^/]*", re.IGNORECASE)
_CREDENTIALS = re.compile(r"^(\s*[a-z][a-z\d+.-]*://)[^/?#]*@", re.IGNORECASE)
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
    fragment = parts.fragment.partition(_TEXT_DIRECTIVE)[0]
    selection = _fragment_key(fragment) if _SELECTING_FRAGMENT.search(fragment) else ""
    return f"//{host}/{_path_key(parts.path)}?{_query_key(parts.query)}#{selection}"


def without_credentials(url: str) -> str:
    """The address as it was given, less any `user:password@`."""
    return _CREDENTIALS.sub(r"\1", url)


def _path_key(path: str) -> str:
    segments: list[str] = []
    for written in _SESSION_IN_PATH.sub("", path).split("/")[1:]:
        segment = unquote(written, errors="surrogateescape")
        if segment == "..":
            del segments[-1:]
        elif segment != ".":
            segments.append(quote(segment, "", errors="surrogateescape"))
    return "/".join(segments).rstrip("/")


def _ascii_host(host: str) -> str:
    try:
        return host if host.isascii() else host.encode("idna").decode()
    except UnicodeError:
        return host


def _fragment_key(fragment: str) -> str:
    route, has_query, query = fragment.partition("?")
    if not has_query and "=" in route:
        route, query = "", route
    return f"{route.lstrip('!').strip('/')}?{_query_key(query)}".strip("?")


def _query_key(query: str) -> str:
    pairs = parse_qsl(query, keep_blank_values=True, errors="surrogateescape")
    kept = [pair for pair in pairs if not _TRACKING.fullmatch(pair[0])]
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
