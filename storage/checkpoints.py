"""The workspace's own checkpointer: SQLite, or PostgreSQL where the settings name a database."""

import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

from langgraph.checkpoint.sqlite import SqliteSaver

from goalgraph.storage.saver import WorkspaceSaver
from goalgraph.storage.sqlite_files import discard, is_damage, open_or_renew
from goalgraph.storage.workspace import Workspace

__all__ = ["WorkspaceSaver", "open_checkpointer"]


@contextmanager
def open_checkpointer(workspace: Workspace, *, resumable: bool = True) -> Iterator[WorkspaceSaver]:
    """One that cannot be opened gives way to one in memory, which holds a warning.

    Unless `resumable`, SQLite commits each checkpoint without waiting for the disk. A power cut
    can then lose those checkpoints, and nothing else in the file.
    """
    path = workspace.private_file("checkpoints.db")
    with ExitStack() as stack:
        try:
            if workspace.database_url:
                from goalgraph.storage.postgres import open_postgres_saver

                saver = stack.enter_context(open_postgres_saver(workspace.database_url))
            else:
                saver = stack.enter_context(_open_file(path, resumable))
        except (OSError, ImportError, sqlite3.DatabaseError) as error:
            memory = sqlite3.connect(":memory:", check_same_thread=False)
            saver = _SqliteSaver(stack.enter_context(closing(memory)))
            saver.place = "PostgreSQL" if workspace.database_url else str(path)
            saver.warn(error)
        yield saver


@contextmanager
def _open_file(path: Path, resumable: bool) -> Iterator[WorkspaceSaver]:
    def prepare(db: sqlite3.Connection) -> _SqliteSaver:
        if not db.execute("select 1 from sqlite_master").fetchall():
            db.execute("pragma auto_vacuum = full")  # or one huge page would size it for good
        saver = _SqliteSaver(db)
        saver.setup()
        db.execute(f"pragma synchronous = {'full' if resumable else 'normal'}")
        return saver

    saver = open_or_renew(path, prepare)
    saver.place = str(path)
    with closing(saver.conn):
        yield saver
    if saver.is_damaged:
        with suppress(OSError):
            discard(path)


class _SqliteSaver(WorkspaceSaver, SqliteSaver):
    failure = sqlite3.DatabaseError
    is_damaged = False

    def warn(self, error: Exception) -> None:
        self.is_damaged |= is_damage(error)
        super().warn(error)

    def _thread_ids(self, prefix: str) -> list[str]:
        with self.cursor(transaction=False) as cursor:
            cursor.execute(
                "select thread_id from checkpoints where thread_id between :low and :high "
                "union select thread_id from writes where thread_id between :low and :high",
                {"low": prefix, "high": f"{prefix}\U0010ffff"},
            )
            return [thread for (thread,) in cursor]

    def _keep_latest(self, thread: str) -> None:
        with self.cursor() as cursor:
            for table in ("writes", "checkpoints"):
                cursor.execute(
                    f"delete from {table} where thread_id = :thread and checkpoint_id < "
                    "(select max(checkpoint_id) from checkpoints where thread_id = :thread)",
                    {"thread": thread},
                )
