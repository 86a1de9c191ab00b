"""Remembers the session that this process wrote last, to save parsing it for the next page.

It is used only while the file holds the very same bytes, so no other writer's change is missed.
"""

from contextlib import suppress
from pathlib import Path

from goalgraph.domain.goals.session import Session

_last: tuple[bytes, Session] | None = None


def remember(data: bytes, session: Session) -> None:
    global _last
    _last = (data, session.model_copy())


def recall(path: Path) -> Session | None:
    """A shallow copy: replace its lists, as `advance` does, rather than change them."""
    with suppress(OSError):
        if (last := _last) and path.read_bytes() == last[0]:
            return last[1].model_copy()
    return None
