"""The lock that writers of one workspace share. It dies with its holder."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from goalgraph.storage.files import cause_of
from goalgraph.storage.workspace import Workspace

POLL_SECONDS = 0.005
CROWDED_POLL_SECONDS = 0.1


@contextmanager
def locked(workspace: Workspace) -> Iterator[list[str]]:
    """Yields a warning if no lock can be had, as in a read-only workspace.

    One lock serves all goals: they share active-goal.json and history.md and compete for slugs,
    and no model runs while it is held.
    """
    path = workspace.private_file("workspace.lock")
    warnings = []
    with ExitStack() as stack:
        try:
            if workspace.database_url:
                from goalgraph.storage.postgres import advisory_lock

                stack.enter_context(advisory_lock(workspace.database_url))
            else:
                stack.enter_context(file_lock(path))
        except (OSError, ImportError) as error:
            warnings.append(
                f"Nothing is stored while the workspace cannot be locked: {error}."
                if workspace.database_url
                else f"Could not lock {path}: {cause_of(error)}."
            )
        yield warnings


@contextmanager
def file_lock(path: Path) -> Iterator[None]:
    path.parent.mkdir(parents=True, exist_ok=True)
    lock = FileLock(path)
    try:
        held = lock.acquire(timeout=CROWDED_POLL_SECONDS, poll_interval=POLL_SECONDS)
    except Timeout:  # a crowd that polled so often would starve the holder
        held = lock.acquire(poll_interval=CROWDED_POLL_SECONDS)
    with held:
        yield
