"""Cuts a JSON object down to a size, so that it stays valid and keeps a little of everything."""

import json
from itertools import islice
from typing import Any

LEAST_ROOM = 200
"""An entry with less says nothing, so it is better to keep fewer entries."""
_SEPARATOR_BYTES = len(", ")


def json_bytes(value: Any) -> int:
    """Its size with spaces and escapes, which no way of writing it on one line exceeds."""
    return len(json.dumps(value))


def shortened(value: Any, room: int) -> Any:
    """`value` in at most `room` bytes. Small entries stay whole, and large ones share the rest."""
    if json_bytes(value) <= room:
        return value
    if isinstance(value, str):
        return _head(value, room)
    if isinstance(value, list):
        kept = _share(dict(enumerate(_first_entries(value, room))), room)
        return list(kept.values())
    return _share(value, room) if isinstance(value, dict) else None


def _head(text: str, room: int) -> str:
    head = text[:room]
    while (size := json_bytes(f"{head}…")) > room and head:
        head = head[: len(head) * room // size]
    return f"{head}…" if head else ""


def _first_entries(entries: list[Any], room: int) -> list[Any]:
    for count, entry in enumerate(entries):
        room -= min(json_bytes(entry), LEAST_ROOM) + _SEPARATOR_BYTES
        if room < 0:
            return entries[: max(count, 1)]
    return entries


def _share(entries: dict[Any, Any], room: int) -> dict[Any, Any]:
    entries = dict(islice(entries.items(), room))
    room -= len("{}")
    kept = {}
    smallest_first = sorted(entries, key=lambda key: json_bytes(entries[key]))
    for place, key in enumerate(smallest_first):
        label = json_bytes(key) + len(": ") if isinstance(key, str) else 0
        fair = min(room, max(room // (len(entries) - place), LEAST_ROOM))
        if (allowed := fair - label - _SEPARATOR_BYTES) >= len("null"):
            kept[key] = shortened(entries[key], allowed)
            room -= label + json_bytes(kept[key]) + _SEPARATOR_BYTES
    return {key: kept[key] for key in entries if key in kept}
