"""What the person has said of a goal. It outranks every judge."""

from typing import Literal

from pydantic import BaseModel


class OwnRuling(BaseModel):
    candidate: str
    constraint: str
    status: Literal["met", "broken", "unknown"]
    quote: str | None = None
    source_url: str | None = None
    """With `quote`, the page's words that they settled it by."""


class Choice(BaseModel):
    candidate: str
    note: str | None = None


class Note(BaseModel):
    text: str
    candidate: str | None = None
    criterion: str | None = None


class Corrections(BaseModel):
    """Those that no criterion or candidate shows by itself."""

    rulings: list[OwnRuling] = []
    choice: Choice | None = None
    notes: list[Note] = []
    dismissed: list[str] = []
    """The names of options that are no candidates."""
