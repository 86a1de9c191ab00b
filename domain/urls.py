"""How a page's address is shown."""

from pathlib import PurePosixPath
from urllib.parse import unquote, urlsplit


def source_name(url: str) -> str:
    """A short name for a source: its host, or its file's name."""
    try:
        parts = urlsplit(url)
    except ValueError:
        return url
    if parts.hostname:
        return parts.hostname.removeprefix("www.")
    return PurePosixPath(unquote(parts.path)).name or url
