"""The links in a file, and whether they are all there is to it."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Links:
    urls: list[str] = field(default_factory=list)
    """In order. A mistyped one is among them, so that it is reported in its turn."""
    is_list: bool = False
    could_be_either: bool = False
    passed_over: int = 0
    """Entries with no web address, such as bookmarklets."""


def is_web(url: str) -> bool:
    return url.lower().startswith(("http://", "https://"))


def bookmarks(entries: list[str], *, could_be_either: bool = False) -> Links:
    urls = [entry for entry in entries if is_web(entry)]
    return Links(urls, True, could_be_either, len(entries) - len(urls))
