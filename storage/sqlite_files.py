"""Opens our SQLite files. They hold nothing that the workspace lacks, so damage means a new one."""

import sqlite3
from collections.abc import Callable
from contextlib import AbstractContextManager
from functools import cache
from pathlib import Path
from typing import TypeVar

from goalgraph.storage.locks import file_lock

BUSY_SECONDS = 60
# Our statements are fixed, so a plain error, such as "no such column", is the file's fault too.
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)
_NETWORK_FILE_SYSTEMS = """nfs nfs4 cifs smb3 smbfs afpfs afs webdav davfs 9p ceph glusterfs lustre
gpfs sshfs rclone vboxsf"""

Result = TypeVar("Result")


def use_or_renew(path: Path, work: Callable[[sqlite3.Connection], Result]) -> Result:
    """Run `work`, and once more on an empty file if this one is damaged."""
    with _alone(path):
        result, connection = _renewing(path, work)
        connection.close()
        return result


def open_or_renew(path: Path, prepare: Callable[[sqlite3.Connection], Result]) -> Result:
    """The same, but the connection stays open, for the caller to close."""
    with _alone(path):
        return _renewing(path, prepare)[0]


def _renewing(
    path: Path, work: Callable[[sqlite3.Connection], Result]
) -> tuple[Result, sqlite3.Connection]:
    def attempt() -> tuple[Result, sqlite3.Connection]:
        connection = _connect(path)
        try:
            connection.execute("pragma fullfsync = on")  # only macOS needs it
            if _is_on_a_network(path.parent):
                _keep_from_wal(connection)
            return work(connection), connection
        except BaseException:
            connection.close()
            raise

    try:
        return attempt()
    except Exception as error:
        if not is_damage(error):
            raise
    _remove(path)
    return attempt()


def is_damage(error: Exception) -> bool:
    """SQLite has no checksums: garbled names and text get past it, and fail in Python instead."""
    if code := getattr(error, "sqlite_errorcode", None):
        return code & 0xFF in _DAMAGE
    return isinstance(error, sqlite3.OperationalError | UnicodeDecodeError | LookupError)


def discard(path: Path) -> None:
    with _alone(path):
        _remove(path)


def _connect(path: Path) -> sqlite3.Connection:
    # LangGraph saves checkpoints from worker threads, under a lock of its own.
    return sqlite3.connect(path, timeout=BUSY_SECONDS, check_same_thread=False)


def _keep_from_wal(connection: sqlite3.Connection) -> None:
    """WAL needs memory that machines cannot share, and LangGraph's saver always asks for it."""

    def authorize(action: int, name: str | None, *_: str | None) -> int:
        is_mode = action == sqlite3.SQLITE_PRAGMA and (name or "").lower() == "journal_mode"
        return sqlite3.SQLITE_IGNORE if is_mode else sqlite3.SQLITE_OK

    connection.execute("pragma journal_mode = delete")
    connection.set_authorizer(authorize)


@cache
def _is_on_a_network(folder: Path) -> bool:
    from psutil import disk_partitions

    real = folder.resolve()
    if real.drive.startswith("\\\\"):  # a share on Windows, to which a mapped drive resolves
        return True
    try:
        mounts = {Path(mount.mountpoint): mount.fstype for mount in disk_partitions(all=True)}
    except OSError:  # a sandbox may hide them
        return False
    kind = next((mounts[place] for place in (real, *real.parents) if place in mounts), "")
    return kind.removeprefix("fuse.") in _NETWORK_FILE_SYSTEMS.split()


def _alone(path: Path) -> AbstractContextManager[None]:
    """Neither migrating nor turning on WAL waits for other processes, as plain statements do."""
    return file_lock(path.with_name(f"{path.name}.lock"))


def _remove(path: Path) -> None:
    for suffix in ("-wal", "-shm", "-journal", ""):
        path.with_name(path.name + suffix).unlink(missing_ok=True)
