"""Tells a source's format by its bytes first and its label second, and reads it.

The HTML and PDF readers are slow to import, so each is imported when it is first needed.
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
from goalgraph.sources.charsets import decode
from goalgraph.sources.document import MAX_SOURCE_BYTES, Content, Document, too_large
from goalgraph.sources.text import read_text

SNIFFED_CHARS = 4_096
HTML_TYPES = ("text/html", "application/xhtml+xml")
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
_CONTROL = re.compile("[\x00-\x08\x0e-\x19\x1c-\x1f\ufffd]")
_BINARY_STARTS = (b"PK\x03\x04", b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"\xd0\xcf\x11", b"{\\rtf")


def read_content(content: Content) -> Document:
    if content.data.startswith(b"\x1f\x8b"):
        content = _unzipped(content)
    if _PDF_HEADER.search(content.data[:1024]) and content.media_type != "text/markdown":
        from goalgraph.sources.pdf import read_pdf

        return read_pdf(content)
    if _MIME_HEADER.match(content.data) and _MULTIPART.search(content.data[:SNIFFED_CHARS]):
        content = _archived_page(content)
    head = decode(content.data[: 4 * SNIFFED_CHARS], content.charset)[:SNIFFED_CHARS]
    if content.data.startswith(_BINARY_STARTS) or len(_CONTROL.findall(head)) > 2 + len(head) // 20:
        raise SourceError(
            f"{content.name} is not HTML, MHTML, PDF, Markdown or text. Save it as one of those."
        )
    if _is_html(head, content.media_type):
        from goalgraph.sources.html import read_html

        return read_html(decode(content.data, content.charset, markup=True), content)
    return read_text(decode(content.data, content.charset), content)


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


def _is_html(head: str, media_type: str) -> bool:
    if _WHOLE_PAGE.match(head):
        return True
    if media_type in HTML_TYPES:
        return bool(_TAG.search(head)) or len(head) == SNIFFED_CHARS
    return media_type not in TEXT_TYPES and bool(_FRAGMENT.match(head))


def _unzipped(content: Content) -> Content:
    try:
        with gzip.open(io.BytesIO(content.data)) as file:
            data = file.read(MAX_SOURCE_BYTES + 1)
    except (OSError, EOFError, zlib.error) as error:
        raise SourceError(f"{content.name} is a damaged gzip file: {error}.") from error
    if len(data) > MAX_SOURCE_BYTES:
        raise too_large(content.name)
    return replace(content, data=data)


def _archived_page(content: Content) -> Content:
    """The page in an MHTML archive. Its frames, styles and pictures are other parts."""
    from email import message_from_bytes

    archive = message_from_bytes(content.data.removeprefix(b"\xef\xbb\xbf").lstrip())
    pages = [part for part in archive.walk() if part.get_content_type() in HTML_TYPES]
    if not pages:
        raise SourceError(f"{content.name} is an MHTML file with no page in it. Save it again.")
    start = archive.get_param("start")
    page = next((part for part in pages if start and part["Content-ID"] == start), pages[0])
    data = page.get_payload(decode=True)
    return replace(
        content,
        data=data if isinstance(data, bytes) else b"",
        media_type="text/html",
        charset=page.get_content_charset(),
        location=str(page.get("Content-Location", "")) or None,
    )
