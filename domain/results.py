"""What a batch tells its caller about each item."""

from collections.abc import Callable
from typing import Any

from pydantic import BaseModel


class Result(BaseModel):
    number: int
    """Its place in the batch, from 0."""
    total: int
    title: str
    reply: dict[str, Any]
    source: str = ""


Report = Callable[[Result], None]
"""Called once for each item, in the order given."""
