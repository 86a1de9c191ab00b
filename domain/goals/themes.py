"""A criterion that the pages suggest."""

from pydantic import BaseModel


class Theme(BaseModel):
    text: str
    pages: int
    """How many of the pages read raise it."""
    replaces: str | None = None
    """The generic criterion whose place it would take. With None, it would be added."""
