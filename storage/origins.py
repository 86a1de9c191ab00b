"""What is known of where a page came from, for asking its server whether it has changed.

A note holds no address and no text, and losing it costs one full fetch.
"""

import hashlib
from contextlib import suppress
from pathlib import Path

from pydantic import BaseModel, ValidationError

from goalgraph.domain.urls import page_key
from goalgraph.storage.files import write_atomically
from goalgraph.storage.workspace import Workspace


class Origin(BaseModel):
    etag: str | None = None
    last_modified: str | None = None
    text_digest: str = ""
    """Of the text that the two above describe."""


def digest(text: str) -> str:
    return hashlib.sha256(" ".join(text.split()).encode(errors="replace")).hexdigest()[:24]


def origin_of(workspace: Workspace, slug: str, url: str) -> Origin:
    try:
        return Origin.model_validate_json(_file(workspace, slug, url).read_bytes())
    except (OSError, ValidationError):
        return Origin()


def note_origin(workspace: Workspace, slug: str, url: str, origin: Origin) -> None:
    if origin.etag or origin.last_modified:
        with suppress(OSError):
            write_atomically(_file(workspace, slug, url), origin.model_dump_json().encode())


def _file(workspace: Workspace, slug: str, url: str) -> Path:
    return workspace.private_file("origins") / f"{digest(f'{slug} {page_key(url)}')}.json"
