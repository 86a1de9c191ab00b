"""JSON from outside, reduced to values that every file and checkpoint can hold."""

import json
import math
import re
from collections.abc import Mapping
from typing import Any

from goalgraph.domain.limits import MAX_JSON_DEPTH

_SURROGATE = re.compile("[\ud800-\udfff]")
_TOO_DEEP = f"it is nested more than {MAX_JSON_DEPTH} levels deep, which is the limit"


def parse_json(text: str) -> Any:
    """Raises ValueError, which says where the text stops being JSON."""
    try:
        return plain_json(json.loads(text))
    except RecursionError:
        raise ValueError(_TOO_DEEP) from None


def plain_json(value: Any, depth: int = 0) -> Any:
    """Raises ValueError for what JSON cannot express."""
    if depth > MAX_JSON_DEPTH:
        raise ValueError(_TOO_DEEP)
    match value:
        case str():
            # Browsers cut emoji in half. One character for one keeps every offset valid.
            return _SURROGATE.sub("\ufffd", value)
        case None | bool():
            return value
        case int() | float():
            return _plain_number(value)
        case Mapping():
            return {plain_json(str(k)): plain_json(v, depth + 1) for k, v in value.items()}
        case list() | tuple():
            return [plain_json(item, depth + 1) for item in value]
    raise ValueError(f"it holds a {type(value).__name__}, which is not a JSON value")


def _plain_number(number: float) -> float | str | None:
    if isinstance(number, int):
        return number if number.bit_length() < 64 else str(number)
    return number if math.isfinite(number) else None


def json_text(value: Any) -> str:
    """A value as a person reads it: text without quotes, a list with commas."""
    if isinstance(value, list):
        return ", ".join(json_text(item) for item in value)
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
