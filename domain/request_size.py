"""Refuses a request that is too large, before any work is spent on it."""

from collections.abc import Mapping
from typing import Any

from goalgraph.domain.errors import InvalidInputError
from goalgraph.domain.limits import MAX_REQUEST_CHARS, MAX_REQUEST_VALUES


def check_request_size(request: Any) -> int:
    """Its characters and values together. Stops at the limit, however far past it they go."""
    pending, values, characters = [request], 1, 0
    while pending:
        value = pending.pop()
        if isinstance(value, str):
            characters += len(value)
            if characters > MAX_REQUEST_CHARS:
                raise _too_large(f"{MAX_REQUEST_CHARS:,} characters")
        elif isinstance(value, Mapping | list | tuple):
            values += len(value)
            if values > MAX_REQUEST_VALUES:
                raise _too_large(f"{MAX_REQUEST_VALUES:,} JSON values")
            pending.extend(value)
            if isinstance(value, Mapping):
                pending.extend(value.values())
    return characters + values


def _too_large(limit: str) -> InvalidInputError:
    return InvalidInputError(
        f"The request holds more than {limit}, which is the limit. Send less at a time."
    )
