"""The workspace's own checkpointer."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from langgraph.checkpoint.sqlite import SqliteSaver

from goalgraph.storage.locks import locked
from goalgraph.storage.sqlite_files import connect, use_or_renew
from goalgraph.storage.workspace import Workspace


class WorkspaceSaver(SqliteSaver):
    """Treats a checkpoint like any other write: one that fails is a warning, not a lost page."""

    def __init__(self, connection: sqlite3.Connection, path: Path) -> None:
        super().__init__(connection)
        self.path = path
        self.warnings: list[str] = []

    @contextmanager
    def cursor(self, transaction: bool = True) -> Iterator[sqlite3.Cursor]:
        try:
            with super().cursor(transaction) as cursor:
                yield cursor
        except sqlite3.DatabaseError as error:
            self.warn(error)

    def delete_threads(self, prefix: str) -> None:
        with self.cursor() as cursor:
            for table in ("checkpoints", "writes"):
                cursor.execute(f"DELETE FROM {table} WHERE instr(thread_id, ?) = 1", (prefix,))

    def warn(self, error: Exception) -> None:
        self.warnings[:] = [f"Could not write {self.path}: {error}."]


@contextmanager
def open_checkpointer(workspace: Workspace) -> Iterator[WorkspaceSaver]:
    path = workspace.private_file("checkpoints.db")
    try:
        # Turning on WAL does not wait for other processes as SQLite's other statements do.
        with locked(workspace):
            saver = use_or_renew(path, lambda first: _prepare(first, path))
    except (OSError, sqlite3.DatabaseError) as error:
        saver = WorkspaceSaver(sqlite3.connect(":memory:", check_same_thread=False), path)
        saver.warn(error)
    with closing(saver.conn):
        yield saver


def _prepare(first: sqlite3.Connection, path: Path) -> WorkspaceSaver:
    SqliteSaver(first).setup()
    saver = WorkspaceSaver(connect(path), path)
    saver.setup()
    return saver
