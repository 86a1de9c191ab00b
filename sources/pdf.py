"""Reads a PDF's text, page by page, so that one bad page loses no other."""

import re
import threading
from contextlib import closing
from dataclasses import dataclass, replace
from typing import Any

import pypdfium2 as pdfium
from pypdfium2 import raw

from goalgraph.domain.errors import SourceError
from goalgraph.domain.limits import MAX_PAGE_CHARS
from goalgraph.domain.text import counted
from goalgraph.sources import ocr
from goalgraph.sources.document import MAX_EXCERPT_CHARS, Content, Document
from goalgraph.sources.pdf_layer import ordered_text
from goalgraph.sources.text import title_of

MOST_PAGES_NAMED = 10
LONGEST_STAMP_CHARS = 60
"""A scanner may stamp its name or a page number on what is otherwise a picture."""
SCAN_PIXELS = 2_000
LARGEST_LOGO = 0.03
"""As a share of its page. A larger picture may hold a table or a chart."""
SMALLEST_BACKDROP = 0.9
LONGEST_CAPTION_CHARS = 500
"""A picture that fills a page of more text is its backdrop, or the scan of that same text."""

_LIGATURES = str.maketrans({"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl"})
_MARKS = re.compile("[\x00-\x08\x0b-\x1f\ufffe\uffff]")  # such as PDFium's for a hyphenated word
_PLACEHOLDER_TITLE = re.compile(r"^untitled|\.\w{3,4}$", re.IGNORECASE)

_pdfium_lock = threading.Lock()  # PDFium is not thread-safe, even across documents


@dataclass(frozen=True)
class _Sheet:
    text: str = ""
    is_scan: bool = False
    is_damaged: bool = False
    has_pictures: bool = False
    by_ocr: bool = False
    unclear_lines: int = 0


def read_pdf(content: Content) -> Document:
    with _pdfium_lock, closing(_open(content)) as pdf:
        title = pdf.get_metadata_value("Title").strip()
        sheets = _sheets(pdf)
    if ocr.is_installed():
        scanned = [index for index, sheet in enumerate(sheets) if sheet.is_scan]
        for index in scanned[: ocr.MAX_OCR_PAGES]:
            sheets[index] = _recognised(content, index, sheets[index])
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
        warnings=_notes(content.name, sheets),
        by_ocr=any(sheet.by_ocr for sheet in sheets),
        could_be_wall=False,
        obstacle=("no_text" if ocr.is_installed() else "scanned_pdf") if only_scans else None,
    )


def _notes(name: str, sheets: list[_Sheet]) -> list[str]:
    damaged, scans, recognised, illustrated = (
        [number for number, sheet in enumerate(sheets, 1) if getattr(sheet, state)]
        for state in ("is_damaged", "is_scan", "by_ocr", "has_pictures")
    )
    notes = [
        f"{name}: left out {counted(len(numbers), kind)} ({_listed(numbers)})."
        for kind, numbers in (("blank or unreadable page", damaged), ("scanned page", scans))
        if numbers
    ]
    if scans and not ocr.is_installed():
        notes[-1] += f" {ocr.OCR_ADVICE}"
    elif len(scans) + len(recognised) > ocr.MAX_OCR_PAGES:
        notes[-1] += f" OCR reads {ocr.MAX_OCR_PAGES} pages of a file: split it."
    if recognised:
        unclear = sum(sheet.unclear_lines for sheet in sheets)
        notes.append(ocr.ocr_note(f"{name} ({_listed(recognised)})", unclear))
    if illustrated:
        notes.append(
            f"{name}: left out the pictures on {counted(len(illustrated), 'page')} of text "
            f"({_listed(illustrated)}). To have one read, take a screenshot of it."
        )
    return notes


def _recognised(content: Content, index: int, sheet: _Sheet) -> _Sheet:
    """OCR is slow, so it runs outside the lock, and other PDFs are read meanwhile."""
    with _pdfium_lock, closing(_open(content)) as pdf, closing(pdf[index]) as page:
        bitmap = page.render(scale=SCAN_PIXELS / max(page.get_size()))
        image = bitmap.to_pil().copy()
        bitmap.close()
    text, unclear = ocr.recognise(image)
    if len(text) <= len(sheet.text):  # a title over a photograph
        return replace(sheet, is_scan=not text)
    return _Sheet(text, by_ocr=True, unclear_lines=unclear)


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
            text = _MARKS.sub("", ordered_text(layer)).translate(_LIGATURES).strip()
            if len(text) > LONGEST_STAMP_CHARS:
                return _Sheet(text, has_pictures=_has_pictures(page, text))
            kinds = {part.type for part in page.get_objects()}
            # PDFium gives a page whose content stream is broken as one with nothing on it.
            return _Sheet(text, raw.FPDF_PAGEOBJ_IMAGE in kinds, is_damaged=not kinds)
    except pdfium.PdfiumError:
        return _Sheet(is_damaged=True)


def _has_pictures(page: Any, text: str) -> bool:
    width, height = page.get_size()
    shares = (_area(one) / (width * height) for one in page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]))
    is_caption = len(text) <= LONGEST_CAPTION_CHARS
    return any(
        share > LARGEST_LOGO and (share < SMALLEST_BACKDROP or is_caption) for share in shares
    )


def _area(part: Any) -> float:
    """A picture is a unit square, stretched by its own matrix and those of the forms around it."""
    a, b, c, d, _, _ = part.get_matrix().get()
    return float(abs(a * d - b * c)) * (_area(part.container) if part.container else 1)


def _listed(numbers: list[int]) -> str:
    more = ", …" if len(numbers) > MOST_PAGES_NAMED else ""
    return "p. " + ", ".join(map(str, numbers[:MOST_PAGES_NAMED])) + more
