"""Tells a source's format by its bytes first and its label second, and reads it.

Most readers are slow to import, so each is imported when it is first needed.
"""

import gzip
import hashlib
import io
import re
import zlib
from dataclasses import replace
from typing import Any

from goalgraph.domain import clock
from goalgraph.domain.errors import SourceError
from goalgraph.domain.page_kind.redaction import Redactor
from goalgraph.domain.text import counted
from goalgraph.sources.charsets import decode
from goalgraph.sources.document import HTML_TYPES, MAX_SOURCE_BYTES, Content, Document, too_large
from goalgraph.sources.ocr import read_picture
from goalgraph.sources.sheets import csv_rows, is_delimited, sheet_text
from goalgraph.sources.text import read_text, text_document

SNIFFED_CHARS = 4_096
TABLE_TYPES = ("text/csv", "text/tab-separated-values")
TEXT_TYPES = ("text/plain", "text/markdown")

_PDF_HEADER = re.compile(rb"(?:^|[\r\n\xbf])\s{0,9}%PDF-\d")
_MIME_HEADER = re.compile(rb"(?:\xef\xbb\xbf)?\s*[A-Za-z-]+:")
_MULTIPART = re.compile(rb"^content-type:\s*multipart/related", re.IGNORECASE | re.MULTILINE)
_WHOLE_PAGE = re.compile(
    r"(?>\s+|<!--.*?-->|<\?xml[^>]*>)*+<(?:!doctype\s+html|html|head|body)[\s>]",
    re.IGNORECASE | re.DOTALL,
)
_FRAGMENT = re.compile(r"\s*<(?:!--|[a-z][a-z\d]*[\s>])", re.IGNORECASE)
_TAG = re.compile(r"<[a-z][a-z\d]*[\s>/]", re.IGNORECASE)
_CONTROL = re.compile("[\x00-\x08\x0e-\x19\x1c-\x1f]")
_ZIP = re.compile(rb"PK\x03\x04|.{0,200}?<html[^>]{0,200} data-sfz", re.DOTALL)
_PICTURE = re.compile(
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\0|MM\0\*|RIFF.{4}WEBP|BM.{4}\0{4}|.{4}ftypavif",
    re.DOTALL,
)
_PROPERTY_LIST = re.compile(rb"bplist00|.{0,300}?<plist[\s>]", re.DOTALL)
_UNREAD_FORMATS = {
    b"\xd0\xcf\x11": "is an old Office file, or one with a password. "
    "Save it as DOCX, XLSX or PPTX, with no password.",
    b"{\\rtf": "is an RTF file. Save it as DOCX.",
}


def read_content(content: Content) -> Document:
    if content.data.startswith(b"\x1f\x8b"):
        content = _unzipped(content)
    if _ZIP.match(content.data):
        from goalgraph.sources.archives.zipped import read_zip

        if isinstance(unpacked := read_zip(content), Document):
            return unpacked
        content = unpacked
    elif is_property_list(content.data):
        from goalgraph.sources.archives.saved_pages import webarchive_page

        content = webarchive_page(content)
    elif _is_mhtml(content.data):
        from goalgraph.sources.archives.saved_pages import mhtml_page

        content = mhtml_page(content)
    if _PICTURE.match(content.data):
        return read_picture(content)
    if _PDF_HEADER.search(content.data[:1024]) and content.media_type != "text/markdown":
        from goalgraph.sources.pdf import read_pdf

        return read_pdf(content)
    document = _read_characters(content)
    if lost := document.text.count("\ufffd"):
        note = (
            f"{content.name}: {counted(lost, 'character')} could not be read in the encoding that "
            "it declares. Save it as UTF-8, and declare that."
        )
        return replace(document, warnings=[*document.warnings, note])
    return document


def _read_characters(content: Content) -> Document:
    for start, remedy in _UNREAD_FORMATS.items():
        if content.data.startswith(start):
            raise SourceError(f"{content.name} {remedy}")
    if _has_controls(content.data, content.charset):
        raise SourceError(
            f"{content.name} is not a web page, a document, a picture or text in a known encoding. "
            "Save it as PDF, or as text in UTF-8."
        )
    text = decode(content.data, content.charset)
    if is_html(text, content.media_type):
        from goalgraph.sources.html import read_html

        return read_html(text, content)
    if is_table(text, content.media_type):
        return text_document(sheet_text(csv_rows(text, content.name), content.name), content)
    return read_text(text, content)


def page_probe(document: Document) -> dict[str, Any]:
    """The document's page_probe_v1. It holds no markup, no script and no field's value."""
    probe = {
        "schema_version": "page_probe_v1",
        "probe_id": hashlib.sha256(document.url.encode(errors="replace")).hexdigest()[:16],
        "url": document.url,
        "title": document.title,
        "captured_at": clock.now(),
    }
    redacted: dict[str, Any] = Redactor().json(probe | document.facts)
    return redacted


def is_binary(data: bytes) -> bool:
    """Whether it takes more than decoding to get at its text."""
    packed = _ZIP.match(data) or _PICTURE.match(data) or _PDF_HEADER.search(data[:1024])
    return bool(packed) or _is_mhtml(data) or _has_controls(data)


def is_property_list(data: bytes) -> bool:
    return data.startswith((b"bplist", b"<")) and bool(_PROPERTY_LIST.match(data))


def is_table(text: str, media_type: str) -> bool:
    return media_type in TABLE_TYPES or (media_type != "text/markdown" and is_delimited(text))


def is_html(text: str, media_type: str) -> bool:
    head = text[:SNIFFED_CHARS]
    if _WHOLE_PAGE.match(head):
        return True
    if media_type in HTML_TYPES:
        return bool(_TAG.search(head)) or len(head) == SNIFFED_CHARS
    return media_type not in TEXT_TYPES and bool(_FRAGMENT.match(head))


def _is_mhtml(data: bytes) -> bool:
    return bool(_MIME_HEADER.match(data) and _MULTIPART.search(data[:SNIFFED_CHARS]))


def _has_controls(data: bytes, label: str | None = None) -> bool:
    head = decode(data[:SNIFFED_CHARS], label)
    return len(_CONTROL.findall(head)) > 2 + len(head) // 20


def _unzipped(content: Content) -> Content:
    try:
        with gzip.open(io.BytesIO(content.data)) as file:
            data = file.read(MAX_SOURCE_BYTES + 1)
    except (OSError, EOFError, zlib.error) as error:
        raise SourceError(f"{content.name} is a damaged gzip file: {error}.") from error
    if len(data) > MAX_SOURCE_BYTES:
        raise too_large(content.name)
    return replace(content, data=data)
