"""What a server accepts in a request, which is learned from what it refuses."""

from dataclasses import dataclass, replace
from enum import IntEnum
from typing import Self

from goalgraph.judges.chat.failures import Cause


class Format(IntEnum):
    TEXT = 0
    JSON_OBJECT = 1
    JSON_SCHEMA = 2


@dataclass(frozen=True)
class Dialect:
    format: Format = Format.JSON_SCHEMA
    temperature: bool = True
    system_role: bool = True
    bounds: bool = True
    """Whether the schema may limit a length, a count or a number."""

    def plainer(self, cause: Cause) -> Self | None:
        """What to try after this refusal. One that names no cause gives up each in turn."""
        if cause == "temperature" and self.temperature:
            return replace(self, temperature=False)
        if cause == "system_role" and self.system_role:
            return replace(self, system_role=False)
        if cause == "bounds" and self.bounds and self.format is Format.JSON_SCHEMA:
            return replace(self, bounds=False)
        if self.format > Format.TEXT:
            return replace(self, format=Format(self.format - 1))
        return replace(self, temperature=False) if self.temperature else None

    def __and__(self, other: Self) -> Self:
        return type(self)(
            min(self.format, other.format),
            self.temperature and other.temperature,
            self.system_role and other.system_role,
            self.bounds and other.bounds,
        )
