"""What a judge worked out from a page's text, such as passage vectors: a cache, by that text."""

import sqlite3
from collections.abc import Mapping
from contextlib import suppress

from goalgraph.storage.sqlite_files import use_or_renew
from goalgraph.storage.workspace import Workspace

MEMOS_FILE = "passages.db"

_TABLE = (
    "create table if not exists memos "
    "(text_hash text, key text, value blob, primary key (text_hash, key))"
)


def recall(workspace: Workspace, text_hash: str) -> dict[str, bytes]:
    def read(db: sqlite3.Connection) -> dict[str, bytes]:
        db.execute(_TABLE)
        return dict(db.execute("select key, value from memos where text_hash = ?", [text_hash]))

    with suppress(OSError, sqlite3.DatabaseError):  # a miss only costs time
        return use_or_renew(workspace.cache_file(MEMOS_FILE), read)
    return {}


def keep(workspace: Workspace, text_hash: str, memo: Mapping[str, bytes]) -> None:
    def write(db: sqlite3.Connection) -> None:
        db.execute("pragma synchronous = off")
        db.execute(_TABLE)
        with db:
            rows = ((text_hash, key, value) for key, value in memo.items())
            db.executemany("insert or replace into memos values (?, ?, ?)", rows)

    with suppress(OSError, sqlite3.DatabaseError):
        use_or_renew(workspace.cache_file(MEMOS_FILE), write)


def erase(workspace: Workspace, text_hashes: set[str]) -> None:
    def delete(db: sqlite3.Connection) -> None:
        db.execute("pragma secure_delete = on")
        db.execute(_TABLE)
        with db:
            db.executemany("delete from memos where text_hash = ?", zip(text_hashes))

    use_or_renew(workspace.cache_file(MEMOS_FILE), delete)
