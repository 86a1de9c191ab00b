"""Reads a request from its JSON text."""

import json
from typing import Any

from goalgraph.domain.errors import InvalidInputError
from goalgraph.domain.limits import MAX_JSON_DEPTH
from goalgraph.domain.request_size import check_request_size

SHAPE = 'Send one JSON object: {"operation": NAME, "input": {...}}.'


def parse_request(text: str, remedy: str = SHAPE) -> Any:
    """Bytes that could not be decoded stand in `text` as surrogate escapes."""
    check_request_size(text)
    try:
        text.encode()
        # Files joined end to end have a byte order mark at each seam.
        return json.loads(text.removeprefix("\ufeff"))
    except RecursionError:
        raise InvalidInputError(
            f"The request is nested more than {MAX_JSON_DEPTH} levels deep, which is the limit."
        ) from None
    except UnicodeError:
        raise InvalidInputError("The request is not UTF-8 or UTF-16. Save it as UTF-8.") from None
    except ValueError as error:
        raise InvalidInputError(f"The request is not JSON: {error}. {remedy}") from None
