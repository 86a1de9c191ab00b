"""session.json, which is drawn from the log and carries a checksum that shows any edit."""

import re
import shlex
import zlib
from collections.abc import Sequence
from operator import is_
from pathlib import Path

from pydantic import BaseModel

from goalgraph.domain.errors import CorruptWorkspaceError, GoalGraphError
from goalgraph.domain.goals.session import SCHEMA_VERSION, Session
from goalgraph.storage.files import json_bytes, parse_model, read_beginning

_LONG_LISTS = ("pages", "findings", "candidates")
_EVENT_COUNT = re.compile(rb'\n  "event_count": (\d{1,12})')
_CHECKSUM = re.compile(rb'\n  "checksum": "([0-9a-f]{8})"')


class NewerFormatError(GoalGraphError):
    """Unlike damage, this is neither worked around nor repaired."""

    code = CorruptWorkspaceError.code


class SessionDrawer:
    """Gives the bytes of `json_bytes`, but serialises only the entries that are new since last."""

    def __init__(self) -> None:
        self._lists = {name: _DrawnList() for name in _LONG_LISTS}

    def drawn(self, session: Session, event_count: int) -> bytes:
        marks = {"event_count": event_count, "checksum": "0" * 8}
        rest = json_bytes(session.model_copy(update=marks | {name: [] for name in _LONG_LISTS}))
        parts = []
        for name, drawn in self._lists.items():
            head, empty, rest = rest.partition(b'\n  "%s": []' % name.encode())
            items = drawn.items(getattr(session, name))
            parts += [head, empty[:-1], items, b"\n  ]" if items else b"]"]
        data = bytearray().join((*parts, rest))
        found = _CHECKSUM.search(parts[0])
        assert found
        data[found.start(1) : found.end(1)] = _checksum(data, found)
        return bytes(data)


class _DrawnList:
    def __init__(self) -> None:
        self._entries: Sequence[BaseModel] = ()
        self._items: list[bytes] = []

    def items(self, entries: Sequence[BaseModel]) -> bytes:
        done = len(self._entries)
        if len(entries) >= done and all(map(is_, entries, self._entries)):
            self._items += map(_item, entries[done:])
        else:
            known = dict(zip(map(id, self._entries), self._items, strict=True))
            self._items = [known.get(id(entry)) or _item(entry) for entry in entries]
        self._entries = entries
        return b",".join(self._items)


def _item(entry: BaseModel) -> bytes:
    return (b"\n" + json_bytes(entry)[:-1]).replace(b"\n", b"\n    ")


def is_as_drawn(data: bytes) -> bool:
    found = _CHECKSUM.search(data)
    return found is not None and found[1] == _checksum(data, found)


def drawn_count(data: bytes) -> int | None:
    """How many event files there were when it was drawn, without parsing it."""
    found = _EVENT_COUNT.search(data)
    return int(found[1]) if found else None


def _checksum(data: bytes | bytearray, found: re.Match[bytes]) -> bytes:
    return b"%08x" % zlib.crc32(memoryview(data)[found.end() :], zlib.crc32(data[: found.start()]))


def remedy(path: Path) -> str:
    return f"run `goalgraph repair {shlex.quote(path.parent.name)}`"


def parse_session(data: bytes, path: Path) -> Session:
    try:
        session = parse_model(data, path, Session, remedy(path))
    except CorruptWorkspaceError:
        _check_version(read_beginning(path).get("schema_version"), path)
        raise
    _check_version(session.schema_version, path)
    session.goal_slug = path.parent.name  # a folder that was copied or renamed is its own goal
    return session


def _check_version(version: object, path: Path) -> None:
    if isinstance(version, int | float) and version > SCHEMA_VERSION:
        raise NewerFormatError(
            f"{path} has schema_version {version}, and this goalgraph reads up to "
            f"{SCHEMA_VERSION}. Upgrade goalgraph."
        )
