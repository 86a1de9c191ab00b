"""Times as the workspace writes them."""

from datetime import UTC, datetime


def now() -> str:
    return datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")


def display(timestamp: str, layout: str) -> str:
    """A stored time in another layout. One that a person wrote their own way is left as it is."""
    try:
        moment = datetime.fromisoformat(timestamp)
        return (moment.astimezone(UTC) if moment.tzinfo else moment).strftime(layout)
    except (ValueError, OverflowError):
        return timestamp
