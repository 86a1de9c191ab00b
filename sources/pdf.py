"""Reads a PDF's text, page by page, so that one bad page loses no other."""

import re
import threading
from contextlib import closing
from dataclasses import dataclass
from typing import Any

import pypdfium2 as pdfium
from pypdfium2 import raw

from goalgraph.domain.errors import SourceError
from goalgraph.domain.limits import MAX_PAGE_CHARS
from goalgraph.domain.text import counted
from goalgraph.sources.document import MAX_EXCERPT_CHARS, Content, Document
from goalgraph.sources.text import title_of

MOST_PAGES_NAMED = 10
LONGEST_STAMP_CHARS = 60
"""A scanner may stamp its name or a page number on what is otherwise a picture."""

_LIGATURES = str.maketrans({"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl"})
_MARKS = re.compile("[\x00-\x08\x0b-\x1f\ufffe\uffff]")  # such as PDFium's for a hyphenated word
_PLACEHOLDER_TITLE = re.compile(r"^untitled|\.\w{3,4}$", re.IGNORECASE)

_pdfium_lock = threading.Lock()  # PDFium is not thread-safe, even across documents


@dataclass(frozen=True)
class _Sheet:
    text: str = ""
    is_scan: bool = False
    is_damaged: bool = False


def read_pdf(content: Content) -> Document:
    with _pdfium_lock, closing(_open(content)) as pdf:
        title = pdf.get_metadata_value("Title").strip()
        sheets = _sheets(pdf)
    text = "\n\n".join(sheet.text for sheet in sheets if sheet.text)
    damaged = [number for number, sheet in enumerate(sheets, 1) if sheet.is_damaged]
    scans = [number for number, sheet in enumerate(sheets, 1) if sheet.is_scan]
    only_scans = bool(scans) and not any(sheet.text and not sheet.is_scan for sheet in sheets)
    if damaged and not text and not scans:
        raise _damaged(content)
    return Document(
        url=content.url,
        title=title_of(text if not title or _PLACEHOLDER_TITLE.search(title) else title, content),
        text=text,
        facts={
            "content_type": "application/pdf",
            "text_density": {"prose_chars": len(text), "pages": len(sheets)},
            "text_excerpt": text[:MAX_EXCERPT_CHARS],
        },
        warnings=[
            f"{content.name}: left out {counted(len(numbers), kind)} ({_listed(numbers)})."
            for kind, numbers in (("blank or unreadable page", damaged), ("scanned page", scans))
            if numbers
        ],
        could_be_wall=False,
        obstacle="scanned_pdf" if only_scans else None,
    )


def _open(content: Content) -> Any:
    try:
        return pdfium.PdfDocument(content.data)
    except pdfium.PdfiumError as error:
        if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            raise SourceError(
                f"{content.name} is an encrypted PDF. Open it with its password, save a copy "
                "without one, and read that."
            ) from error
        raise _damaged(content) from error


def _damaged(content: Content) -> SourceError:
    return SourceError(f"{content.name} is a damaged or cut-off PDF. Download it again.")


def _sheets(pdf: Any) -> list[_Sheet]:
    sheets = []
    room = MAX_PAGE_CHARS
    for index in range(len(pdf)):
        sheets.append(_sheet(pdf, index))
        if (room := room - len(sheets[-1].text)) < 0:
            break  # already too long to be a page, which is reported later
    return sheets


def _sheet(pdf: Any, index: int) -> _Sheet:
    try:
        with closing(pdf[index]) as page, closing(page.get_textpage()) as layer:
            text = _MARKS.sub("", layer.get_text_range()).translate(_LIGATURES).strip()
            if len(text) > LONGEST_STAMP_CHARS:
                return _Sheet(text)
            kinds = {part.type for part in page.get_objects()}
            # PDFium gives a page whose content stream is broken as one with nothing on it.
            return _Sheet(text, raw.FPDF_PAGEOBJ_IMAGE in kinds, is_damaged=not kinds)
    except pdfium.PdfiumError:
        return _Sheet(is_damaged=True)


def _listed(numbers: list[int]) -> str:
    more = ", …" if len(numbers) > MOST_PAGES_NAMED else ""
    return "p. " + ", ".join(map(str, numbers[:MOST_PAGES_NAMED])) + more
