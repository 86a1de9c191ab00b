"""Reads one source: gets its bytes, then its text."""

import hashlib
import threading
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import quote

from goalgraph.domain.errors import SourceError
from goalgraph.sources.document import Content, Document
from goalgraph.sources.formats import read_content
from goalgraph.sources.listing import STANDARD_INPUT, Source, media_type, read_file

if TYPE_CHECKING:
    from goalgraph.sources.fetching import Fetched, Fetcher


class Reader:
    """Threads may share one."""

    def __init__(self) -> None:
        self._fetcher: Fetcher | None = None
        self._lock = threading.Lock()

    def read(self, source: Source) -> Document:
        match source.kind:
            case "fault":
                raise SourceError(source.value)
            case "url":
                return read_answer(self._shared_fetcher().fetch(source.value))
            case "piped":
                name = "Standard input" if source.name == STANDARD_INPUT else source.name
                return read_content(Content(source.data, name, f"stdin:{_digest(source)}"))
            case "uploaded":
                url = f"upload:{_digest(source)}/{quote(source.name, safe='')}"
                return read_content(Content(source.data, source.name, url, media_type(source.name)))
            case "captured":
                # With a status, as if fetched: the address bar counts, not a canonical link.
                shown = Content(source.data, source.name, source.name, "text/html", "utf-8", 200)
                return read_content(shown)
            case "file":
                path = Path(source.value)
                data = read_file(path, source.name)
                return read_content(
                    Content(data, source.name, path.as_uri(), media_type(path.name))
                )

    def _shared_fetcher(self) -> "Fetcher":
        from goalgraph.sources.fetching import Fetcher

        with self._lock:
            self._fetcher = self._fetcher or Fetcher()
            return self._fetcher


def _digest(source: Source) -> str:
    """Names what has no address, so that the same text given again is a duplicate."""
    return hashlib.sha256(source.data).hexdigest()[:16]


def read_answer(content: "Fetched") -> Document:
    status = content.status or 0
    failure = None
    if status not in range(200, 300):  # the fetcher lets through only those that a wall may give
        failure = f"{content.name} answered with HTTP {status}. Check the URL, or try again later."
    document = read_content(content)
    return replace(
        document,
        facts=document.facts | {"http_status": status},
        could_be_wall=document.could_be_wall or failure is not None,
        failure=failure or document.failure,
        redirected_to=content.location if content.location != content.url else None,
        etag=content.etag,
        last_modified=content.last_modified,
    )
