"""What reading a source gives, whatever its format."""

from dataclasses import dataclass, field
from typing import Any, Literal

from goalgraph.domain.errors import SourceError
from goalgraph.domain.goals.page import Link, Page
from goalgraph.domain.limits import MAX_PAGE_CHARS

MAX_SOURCE_BYTES = 50_000_000
MAX_TITLE_CHARS = 150
MAX_EXCERPT_CHARS = 4_000
HTML_TYPES = ("text/html", "application/xhtml+xml")

Obstacle = Literal["login_or_blocked", "needs_javascript", "scanned_pdf", "no_text"]

NEXT_PAGE_UNREAD = "is one of several pages. The next was not read:"


@dataclass(frozen=True)
class Content:
    """A source's bytes, and what its server or its file name said about them."""

    data: bytes
    name: str
    """What messages call it."""
    url: str
    media_type: str = ""
    charset: str | None = None
    status: int | None = None
    """The HTTP status. Only what was fetched has one."""
    location: str | None = None
    """Where it really came from, when that is not `url`: relative links start there."""


@dataclass(frozen=True)
class Document:
    url: str
    title: str
    text: str
    facts: dict[str, Any]
    """Its format's share of a page probe."""
    links: list[Link] = field(default_factory=list)
    structured: list[dict[str, Any]] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    """What was left unread: whole sentences for the person, each naming the source."""
    by_ocr: bool = False
    """Some of the text was recognised in a picture, so a quote from it may be misread."""
    could_be_wall: bool = True
    obstacle: Obstacle | None = None
    """Why it has no text to judge, where its format alone shows that."""
    failure: str | None = None
    """The error to report, unless it turns out to be a wall."""
    redirected_to: str | None = None
    etag: str | None = None
    last_modified: str | None = None
    """With `etag`, what lets a server say later that the page has not changed."""

    def page(self, name: str) -> Page:
        if not self.text.strip():
            raise SourceError(f"{name} has no text in it.")
        if len(self.text) > MAX_PAGE_CHARS:
            limit = f"{MAX_PAGE_CHARS:,} characters"
            raise SourceError(f"{name} is over the limit of {limit}. Split it.")
        return Page(
            url=self.url,
            title=self.title,
            extracted_text=self.text,
            links=self.links or None,
            structured=self.structured or None,
            by_ocr=self.by_ocr,
        )


def too_large(name: str) -> SourceError:
    return SourceError(
        f"{name} is over the limit of {MAX_SOURCE_BYTES // 1_000_000} MB. "
        "Save the part that you need, and read that."
    )
