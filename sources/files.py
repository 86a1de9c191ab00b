"""Reads a text or Markdown file as a page."""

import re
from pathlib import Path

from goalgraph.domain.decoding import unicode_encoding
from goalgraph.domain.errors import SourceError
from goalgraph.domain.goals.page import Page
from goalgraph.domain.limits import MAX_PAGE_CHARS
from goalgraph.domain.text import one_line

MAX_TITLE_CHARS = 150
MAX_FILE_BYTES = 4 * MAX_PAGE_CHARS

_FRONT_MATTER = re.compile(r"---\n(?P<fields>[\w-]+:.*?)\n---\n", re.DOTALL)
_TITLE_FIELD = re.compile(r"^title:(.+)$", re.MULTILINE)
_OTHER_FORMATS = (b"%PDF", b"PK\x03\x04", b"<!doctype html", b"<html")


def read_page(path: Path) -> Page:
    text = _read_text(path)
    title = ""
    if front_matter := _FRONT_MATTER.match(text):
        text = text[front_matter.end() :].lstrip("\n")
        if field := _TITLE_FIELD.search(front_matter["fields"]):
            title = field[1].strip(" \"'")
    if not text.strip():
        raise SourceError(f"{path} has no text in it.")
    if len(text) > MAX_PAGE_CHARS:
        raise SourceError(f"{path} is over the limit of {MAX_PAGE_CHARS:,} characters. Split it.")
    title = one_line(title or text.lstrip().partition("\n")[0].strip("# "))
    return Page(
        url=path.resolve().as_uri(),
        title=title if len(title) <= MAX_TITLE_CHARS else one_line(path.stem),
        extracted_text=text,
    )


def _read_text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise SourceError(f"{path} cannot be read: {error.strerror}. Check the path.") from error
    text = _decode(data)
    if text is None or data.lstrip()[:20].lower().startswith(
        tuple(map(bytes.lower, _OTHER_FORMATS))
    ):
        raise SourceError(f"{path} is not text or Markdown. Save it as one of those.")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _decode(data: bytes) -> str | None:
    try:
        return data.decode(unicode_encoding(data))
    except UnicodeError:
        from charset_normalizer import from_bytes

        guess = from_bytes(data).best()
        return str(guess) if guess else None
