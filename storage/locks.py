"""The lock that writers of one workspace share. It dies with its holder."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from filelock import FileLock

from goalgraph.storage.workspace import Workspace

POLL_SECONDS = 0.005


@contextmanager
def locked(workspace: Workspace) -> Iterator[list[str]]:
    """Yields a warning if no lock can be had, as in a read-only workspace; the work goes on.

    One lock serves all goals: they share active-goal.json and history.md and compete for slugs,
    and no model runs while it is held.
    """
    path = workspace.private_file("workspace.lock")
    warnings = []
    with ExitStack() as stack:
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            stack.enter_context(FileLock(path).acquire(poll_interval=POLL_SECONDS))
        except OSError as error:
            warnings.append(f"Could not lock {path}: {error.strerror or error}.")
        yield warnings
