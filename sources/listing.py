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
from goalgraph.domain.text import counted
from goalgraph.domain.urls import without_credentials
from goalgraph.sources import ocr
from goalgraph.sources.document import MAX_SOURCE_BYTES, too_large
from goalgraph.sources.link_lists import find_links, with_scheme

STANDARD_INPUT = "-"
MEDIA_TYPES = {
    **dict.fromkeys((".html", ".htm", ".xhtml"), "text/html"),
    **dict.fromkeys((".mhtml", ".mht"), "multipart/related"),
    **dict.fromkeys((".md", ".markdown"), "text/markdown"),
    **dict.fromkeys((".txt", ".text"), "text/plain"),
    ".pdf": "application/pdf",
    ".csv": "text/csv",
    ".tsv": "text/tab-separated-values",
}
DOCUMENT_SUFFIXES = (".docx", ".xlsx", ".xlsm", ".pptx", ".odt", ".ods", ".odp", ".epub")
SAVED_SUFFIXES = (".webarchive", ".webloc", ".url")
PICTURE_SUFFIXES = (".png", ".jpg", ".jpeg", ".webp", ".tif", ".tiff", ".bmp", ".gif", ".avif")
MOST_FILES_NAMED = 10

_SCHEME = re.compile(r"([a-z][a-z\d+.-]*)://", re.IGNORECASE)
_SAVED_PARTS = re.compile(
    r"(.+)[_.-](?:files|dateien|fichiers|archivos|bestanden|pliki)", re.IGNORECASE
)
_HOUSEKEEPING = re.compile(r"\.|~\$|(?:thumbs\.db|desktop\.ini|__macosx)$", re.IGNORECASE)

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
    return _taken(Source("uploaded", name, data=data), data, take_as)


def web_source(url: str, markup: bytes = b"") -> Source:
    """With `markup`, the page as a browser shows it, in UTF-8. It is then not fetched."""
    url = with_scheme(url) or url
    name = without_credentials(url)
    if not url.lower().startswith(("http://", "https://")):
        return Source("fault", name, f"{name} cannot be fetched: only http and https URLs can.")
    if len(markup) > MAX_SOURCE_BYTES:
        raise too_large(name)
    return Source("captured", name, data=markup) if markup else Source("url", name, url)


def media_type(file_name: str) -> str:
    return MEDIA_TYPES.get(PurePath(file_name).suffix.lower(), "")


def read_file(path: Path, name: str) -> bytes:
    try:
        with path.open("rb") as file:
            return _read_all(file, name)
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
        return _piped(name, _read_all(standard_input(), "Standard input"), take_as)
    if not name.strip():
        raise SourceError("A source's name is empty. Give a URL, a file or a folder.")
    scheme = _SCHEME.match(name.strip())
    if scheme and scheme[1].lower() != "file":
        return [web_source(name.strip())]
    path = _file_url_path(name) if scheme else Path(os.path.expanduser(name))
    if os.path.isdir(path):
        return _whole_folder(path, name, take_as)
    if os.path.isfile(path):
        return _file(path, name, take_as)
    if not os.path.lexists(name.partition("/")[0]) and with_scheme(name.strip()):
        return [web_source(name.strip())]
    return _piped(name, read_file(path, name), take_as)  # a named pipe, or else the reason why not


def _file_url_path(url: str) -> Path:
    from urllib.request import url2pathname

    try:
        parts = urlsplit(url)
    except ValueError as error:
        raise SourceError(f"{url} is not a valid URL. Check it.") from error
    if parts.netloc not in ("", "localhost") or "\0" in unquote(parts.path):
        raise SourceError(f"{without_credentials(url)} is not a file on this machine.")
    return Path(url2pathname(parts.path))


def _piped(name: str, data: bytes, take_as: TakeAs | None) -> list[Source]:
    return _taken(Source("piped", name, data=data), data, take_as)


def _file(path: Path, name: str, take_as: TakeAs | None) -> list[Source]:
    return _taken(Source("file", name, str(path.resolve())), read_file(path, name), take_as)


def _taken(source: Source, data: bytes, take_as: TakeAs | None) -> list[Source]:
    """The source itself, or the pages that it lists. A note says which, if it could be either."""
    if take_as == "page":
        return [source]
    name = "Standard input" if source.name == STANDARD_INPUT else source.name
    links = find_links(data, name, media_type(source.name))
    urls = list(dict.fromkeys(links.urls)) if take_as else links.urls
    count = counted(len(urls), "link")
    if not (links.is_list or take_as):
        note = f"{name} was read as a page. Use `--as links` to fetch its {count} instead."
        return _noted([source], [note] if links.could_be_either else [])
    if not urls:
        raise SourceError(f"{name} holds no http or https links that can be listed.")
    notes = []
    if links.could_be_either and not take_as:
        notes += [
            f"{name} was taken as a list of {count}. Use `--as page` to read the file itself."
        ]
    if links.passed_over:
        notes += [f"{name}: left out {counted(links.passed_over, 'item')} with no web address."]
    return _noted([web_source(url) for url in urls], notes)


def _noted(sources: list[Source], notes: list[str]) -> list[Source]:
    return [replace(sources[0], notes=(*notes, *sources[0].notes)), *sources[1:]]


def _whole_folder(folder: Path, name: str, take_as: TakeAs | None) -> list[Source]:
    unread: list[Path] = []
    sources = _folder(folder, name, take_as, unread)
    notes = []
    if unread:
        named = ", ".join(str(path.relative_to(folder)) for path in unread[:MOST_FILES_NAMED])
        more = ", …" if len(unread) > MOST_FILES_NAMED else ""
        notes += [f"{name}: left unread {counted(len(unread), 'item')} ({named}{more})."]
        if any(path.suffix.lower() in PICTURE_SUFFIXES for path in unread):
            notes[0] += f" There is a picture among them. {ocr.OCR_ADVICE}"
    if not sources:
        raise SourceError(" ".join([f"{name} holds no pages or documents.", *notes]))
    return _noted(sources, notes)


def _folder(folder: Path, name: str, take_as: TakeAs | None, unread: list[Path]) -> list[Source]:
    try:
        paths = sorted(folder.iterdir(), key=_natural_order)
    except OSError as error:
        raise SourceError(f"{name} cannot be read: {error.strerror}.") from error
    # A browser saves a page's frames and pictures beside it, in a folder such as NAME_files.
    saved = {path.stem for path in paths if media_type(path.name) == "text/html"}
    suffixes = (*MEDIA_TYPES, *DOCUMENT_SUFFIXES, *SAVED_SUFFIXES)
    suffixes += PICTURE_SUFFIXES if ocr.is_installed() else ()
    sources = []
    for path in paths:
        shown = str(Path(name, path.name))
        if _HOUSEKEEPING.match(path.name) or (_owner(path) in saved and os.path.isdir(path)):
            continue
        try:
            if os.path.isfile(path) and path.suffix.lower() in suffixes:
                sources += _file(path, shown, take_as)
            elif os.path.isdir(path) and not path.is_symlink():
                sources += _folder(path, shown, take_as, unread)
            else:
                unread.append(path)
        except SourceError as error:
            sources.append(Source("fault", shown, str(error)))
    return sources


def _owner(folder: Path) -> str | None:
    page = _SAVED_PARTS.fullmatch(folder.name)
    return page[1] if page else None


def _natural_order(path: Path) -> tuple[str, str]:
    """2.md comes before 10.md."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(20), path.name.casefold()), path.name
