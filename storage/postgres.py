"""The lock and the checkpoints of a workspace that several machines share."""

import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress

from goalgraph.storage.saver import WorkspaceSaver

try:
    import psycopg
    from langgraph.checkpoint.postgres import PostgresSaver
    from psycopg.rows import DictRow, dict_row
except ImportError as error:
    raise ImportError(
        "GOALGRAPH_DATABASE_URL is set, but the `postgres` extra of goalgraph is not installed"
    ) from error

# The same for every worker, wherever each has mounted the workspace.
WORKSPACE_LOCK = int.from_bytes(b"goalgr:w")
SETUP_LOCK = int.from_bytes(b"goalgr:s")
CONNECT_SECONDS = 10
POLL_SECONDS = 0.01

# With these the server notices within a minute that a lock's holder has lost power.
_KEEPALIVES = (
    "set tcp_keepalives_idle=30; set tcp_keepalives_interval=10; set tcp_keepalives_count=3"
)
_CAUSES = (
    "connection refused",
    "authentication failed",
    "no password supplied",
    "does not exist",
    "timeout expired",
    "failed to resolve host",
    "too many clients",
)


@contextmanager
def advisory_lock(url: str) -> Iterator[None]:
    """It belongs to its connection, and so dies with its holder. Raises ConnectionError."""
    with closing(_connect(url)) as connection:
        with _as_connection_error():
            connection.execute(_KEEPALIVES)
            connection.execute("select pg_advisory_lock(%s)", [WORKSPACE_LOCK])
        yield


@contextmanager
def open_postgres_saver(url: str) -> Iterator[WorkspaceSaver]:
    """Raises ConnectionError."""
    with closing(_connect(url)) as connection:
        saver = _PostgresSaver(connection)
        with _as_connection_error():
            # Polled: setup builds indexes concurrently, which waits for any statement that waits.
            attempt = "select 1 where pg_try_advisory_lock(%s)"
            while not connection.execute(attempt, [SETUP_LOCK]).fetchone():
                time.sleep(POLL_SECONDS)
            saver.setup()
            connection.execute("select pg_advisory_unlock(%s)", [SETUP_LOCK])
        yield saver


def erase_checkpoints(url: str, marks: list[bytes]) -> None:
    """Deletes the threads that hold any of these words. Raises ConnectionError."""
    holders = " union ".join(
        f"select thread_id from {table}, unnest(%(marks)s::bytea[]) mark "
        "where position(mark in blob) > 0"
        for table in ("checkpoint_blobs", "checkpoint_writes")
    )
    with closing(_connect(url)) as connection, _as_connection_error():
        for row in connection.execute(holders, {"marks": marks}).fetchall():
            PostgresSaver(connection).delete_thread(row["thread_id"])


class _PostgresSaver(WorkspaceSaver, PostgresSaver):
    failure = psycopg.Error
    place = "PostgreSQL"

    def warn(self, error: Exception) -> None:
        super().warn(ConnectionError(_cause(error)) if isinstance(error, self.failure) else error)

    def _thread_ids(self, prefix: str) -> list[str]:
        with self._cursor() as cursor:
            cursor.execute(
                "select thread_id from checkpoints where starts_with(thread_id, %(prefix)s) union "
                "select thread_id from checkpoint_writes where starts_with(thread_id, %(prefix)s)",
                {"prefix": prefix},
            )
            return [row["thread_id"] for row in cursor]

    def _keep_latest(self, thread: str) -> None:
        # Either means that another worker is pruning this thread.
        with suppress(psycopg.errors.SerializationFailure, psycopg.errors.DeadlockDetected):
            self.prune([thread])


def _connect(url: str) -> psycopg.Connection[DictRow]:
    with _as_connection_error():
        return psycopg.connect(
            url, autocommit=True, row_factory=dict_row, connect_timeout=CONNECT_SECONDS
        )


@contextmanager
def _as_connection_error() -> Iterator[None]:
    try:
        yield
    except (psycopg.Error, UnicodeError) as error:
        message = f"the database of GOALGRAPH_DATABASE_URL cannot be used ({_cause(error)})"
        raise ConnectionError(message) from None


def _cause(error: Exception) -> str:
    """Never the driver's own words: of a URL that it misreads, it quotes pieces of the password."""
    if isinstance(error, psycopg.Error) and error.sqlstate:
        return f"{type(error).__name__}, SQLSTATE {error.sqlstate}"
    known = (cause for cause in _CAUSES if cause in str(error).lower())
    return next(known, "the connection failed, or the URL is malformed")
