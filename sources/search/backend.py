"""What every search back end can do."""

from dataclasses import dataclass, field
from typing import Annotated, Protocol

from pydantic import BaseModel, BeforeValidator

from goalgraph.domain.errors import SourceError
from goalgraph.domain.json_values import plain_json
from goalgraph.domain.text import one_line, shorten

MOST_HITS = 10
MAX_SNIPPET_CHARS = 400

Line = Annotated[
    str, BeforeValidator(lambda text: shorten(one_line(plain_json(text or "")), MAX_SNIPPET_CHARS))
]


class Hit(BaseModel):
    url: str
    title: Line = ""
    snippet: Line = ""


@dataclass(frozen=True)
class Found:
    hits: list[Hit]
    """Best first."""
    warnings: list[str] = field(default_factory=list)


class RefusedError(SourceError):
    """Asking again would not help, as with a wrong key or a used-up plan."""


class Backend(Protocol):
    """One thread at a time may use it."""

    @property
    def name(self) -> str: ...

    @property
    def recipient(self) -> str | None:
        """Who sees the searches. None if they stay on this machine."""

    def search(self, query: str) -> Found:
        """The query is words, never syntax. Finding nothing is no error. Raises `SourceError`."""
