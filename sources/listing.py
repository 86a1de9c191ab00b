"""Turns what a person named into the single pages that it stands for, in order."""

# ruff: noqa: PTH111, PTH112, PTH113 - pathlib raises for a path that it may not look at

import os
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from pathlib import Path, PurePath
from typing import BinaryIO, Literal
from urllib.parse import unquote, urlsplit

from goalgraph.domain.errors import SourceError
from goalgraph.domain.urls import without_credentials
from goalgraph.sources.charsets import decode
from goalgraph.sources.document import MAX_SOURCE_BYTES, too_large
from goalgraph.sources.url_lists import listed_urls

STANDARD_INPUT = "-"
MEDIA_TYPES = {
    **dict.fromkeys((".html", ".htm", ".xhtml"), "text/html"),
    **dict.fromkeys((".mhtml", ".mht"), "multipart/related"),
    **dict.fromkeys((".md", ".markdown"), "text/markdown"),
    **dict.fromkeys((".txt", ".text"), "text/plain"),
    ".pdf": "application/pdf",
}
TABLE_SUFFIXES = (".csv", ".tsv")
SNIFFED_BYTES = 4_096

_SCHEME = re.compile(r"([a-z][a-z\d+.-]*)://", re.IGNORECASE)
_SAVED_PARTS = re.compile(
    r"(.+)[_.-](?:files|dateien|fichiers|archivos|bestanden|pliki)", re.IGNORECASE
)
_MAY_BE_A_LIST = re.compile(r"://|www\.|netscape-bookmark", re.IGNORECASE)

TakeAs = Literal["links", "page"]
"""Settles a file that could be a list of pages to fetch, or a page itself."""


@dataclass(frozen=True)
class Source:
    kind: Literal["url", "file", "piped", "uploaded", "captured", "fault"]
    name: str
    """As the person gave it, less any credentials."""
    value: str = ""
    """The URL, the absolute path, or what is wrong."""
    data: bytes = b""
    """What came through a pipe or from a browser, and so can be read only once."""
    notes: tuple[str, ...] = ()
    """How its file was taken, or what its folder left unread. Show them whatever becomes of it."""

    def fit_to_store(self) -> "Source":
        return replace(self, value=self.name) if self.kind == "url" else self


def list_sources(
    given: Iterable[str], standard_input: Callable[[], BinaryIO], take_as: TakeAs | None = None
) -> list[Source]:
    """What cannot be listed is a source too, so that its error comes in its turn."""
    sources: list[Source] = []
    for name in given:
        try:
            sources.extend(_expand(name, standard_input, take_as))
        except SourceError as error:
            sources.append(Source("fault", without_credentials(name), str(error)))
    return sources


def uploaded_sources(name: str, data: bytes, take_as: TakeAs | None = None) -> list[Source]:
    """A file from a browser, which like any other may list URLs."""
    if len(data) > MAX_SOURCE_BYTES:
        raise too_large(name)
    is_table = PurePath(name).suffix.lower() in TABLE_SUFFIXES
    entries = _entries(data, name, is_table=is_table) if take_as != "page" else []
    return entries or [Source("uploaded", name, data=data)]


def web_source(url: str, markup: bytes = b"") -> Source:
    """With `markup`, the page as a browser shows it, in UTF-8. It is then not fetched."""
    name = without_credentials(url)
    if not url.lower().startswith(("http://", "https://")):
        return Source("fault", name, f"{name} cannot be fetched: only http and https URLs can.")
    if len(markup) > MAX_SOURCE_BYTES:
        raise too_large(name)
    return Source("captured", name, data=markup) if markup else Source("url", name, url)


def read_file(path: Path, name: str, most: int | None = None) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(most) if most else _read_all(file, name)
    except OSError as error:
        remedy = "Check the path, or begin a web address with https://."
        raise SourceError(f"{name} cannot be read: {error.strerror}. {remedy}") from error


def _read_all(file: BinaryIO, name: str) -> bytes:
    data = file.read(MAX_SOURCE_BYTES + 1)
    if len(data) > MAX_SOURCE_BYTES:
        raise too_large(name)
    return data


def _expand(
    name: str, standard_input: Callable[[], BinaryIO], take_as: TakeAs | None
) -> list[Source]:
    if name == STANDARD_INPUT:
        return _piped(name, _read_all(standard_input(), "Standard input"))
    if not name.strip():
        raise SourceError("A source's name is empty. Give a URL, a file or a folder.")
    scheme = _SCHEME.match(name.strip())
    if scheme and scheme[1].lower() != "file":
        return [web_source(name.strip())]
    path = _file_url_path(name) if scheme else Path(os.path.expanduser(name))
    if os.path.isdir(path):
        if sources := _folder(path, name):
            return sources
        raise SourceError(f"{name} holds no HTML, MHTML, PDF, Markdown or text files.")
    if not os.path.isfile(path):
        return _piped(name, read_file(path, name))  # a named pipe, or else the reason why not
    return [Source("file", name, str(path.resolve()))] if take_as == "page" else _file(path, name)


def _file_url_path(url: str) -> Path:
    from urllib.request import url2pathname

    try:
        parts = urlsplit(url)
    except ValueError as error:
        raise SourceError(f"{url} is not a valid URL. Check it.") from error
    if parts.netloc not in ("", "localhost") or "\0" in unquote(parts.path):
        raise SourceError(f"{without_credentials(url)} is not a file on this machine.")
    return Path(url2pathname(parts.path))


def _piped(name: str, data: bytes) -> list[Source]:
    return _entries(data, name) or [Source("piped", name, data=data)]


def _file(path: Path, name: str) -> list[Source]:
    if _may_be_a_list(read_file(path, name, SNIFFED_BYTES)):
        is_table = path.suffix.lower() in TABLE_SUFFIXES
        if entries := _entries(read_file(path, name), name, is_table=is_table):
            return entries
    return [Source("file", name, str(path.resolve()))]


def _may_be_a_list(data: bytes) -> bool:
    head = data[:SNIFFED_BYTES]
    return not head.startswith(b"%PDF") and bool(_MAY_BE_A_LIST.search(decode(head)))


def _entries(data: bytes, name: str, *, is_table: bool = False) -> list[Source]:
    urls = listed_urls(decode(data), is_table=is_table)
    if urls == []:
        raise SourceError(f"{name} holds no http or https bookmarks.")
    return [web_source(url) for url in urls or ()]


def _folder(folder: Path, name: str) -> list[Source]:
    try:
        paths = sorted(folder.iterdir(), key=_natural_order)
    except OSError as error:
        raise SourceError(f"{name} cannot be read: {error.strerror}.") from error
    # A browser saves a page's frames and pictures beside it, in a folder such as NAME_files.
    saved = {path.stem for path in paths if MEDIA_TYPES.get(path.suffix.lower()) == "text/html"}
    sources = []
    for path in paths:
        shown = str(Path(name, path.name))
        if path.name.startswith("."):
            continue
        try:
            if os.path.isfile(path) and path.suffix.lower() in MEDIA_TYPES:
                sources += _file(path, shown)
            elif os.path.isdir(path) and not path.is_symlink() and _owner(path) not in saved:
                sources += _folder(path, shown)
        except SourceError as error:
            sources.append(Source("fault", shown, str(error)))
    return sources


def _owner(folder: Path) -> str | None:
    page = _SAVED_PARTS.fullmatch(folder.name)
    return page[1] if page else None


def _natural_order(path: Path) -> tuple[str, str]:
    """2.md comes before 10.md."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(20), path.name.casefold()), path.name
