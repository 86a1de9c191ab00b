"""Remembers the session that this process read or wrote last. A request opens its goal repeatedly.

It is used only while the file holds the very same bytes, so no other writer's change is missed.
"""

from goalgraph.domain.goals.session import Session

_last: tuple[bytes, Session] | None = None


def remember(data: bytes, session: Session) -> None:
    global _last
    _last = (data, session.model_copy())


def recall(data: bytes) -> Session | None:
    """A shallow copy: replace its lists, as `advance` does, rather than change them."""
    last = _last
    return last[1].model_copy() if last and data == last[0] else None
