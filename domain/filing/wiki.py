"""All that judging knows of a wiki."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal, Protocol

if TYPE_CHECKING:
    from goalgraph.domain.filing.profile import Profile

Zone = Literal["shared", "personal", "deleted"]


@dataclass(frozen=True)
class Entry:
    """A node, as its parent lists it."""

    path: str
    title: str
    snippet: str
    """Empty for a box, and for a page that may not be read."""
    descendants: int
    can_hold: bool
    """Whether a document can be filed below it. A plain file cannot hold one."""


@dataclass(frozen=True, eq=False)
class Index:
    """The shared nodes of a wiki. A source gives the same object until the wiki changes."""

    pages: Mapping[str, "Profile"]
    """Every node that is not a box."""
    folders: frozenset[str]
    """The nodes that hold others or are meant to, the root among them."""


class Wiki(Protocol):
    """A failure to reach the wiki is a `SourceError`."""

    def children(self, path: str) -> list[Entry]:
        """Empty for a path that does not exist."""

    def read(self, path: str) -> str:
        """The node's own body. Empty if it is missing or may not be read."""

    def zone(self, path: str) -> Zone:
        """What the platform says of a path, whether or not it exists."""

    def spell(self, path: str) -> str:
        """A path from outside, as this source's listings would write it."""

    def index(self) -> Index | None:
        """For a search over all bodies, from a source that can afford to read them all."""
