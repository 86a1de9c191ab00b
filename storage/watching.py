"""Notices that goals have changed, whichever process or machine changed them."""

import os
from contextlib import suppress

from goalgraph.storage.workspace import Workspace

Stamps = dict[str | None, tuple[int, int, int]]
"""By slug, and under None for the choice of the active goal."""


def stamps(workspace: Workspace) -> Stamps:
    """Polled, since file events do not cross a shared volume. It costs one stat for each goal."""
    files: dict[str | None, str] = {None: str(workspace.active_goal_file)}
    with suppress(OSError), os.scandir(workspace.goals_dir) as entries:
        files |= {entry.name: f"{entry.path}{os.sep}session.json" for entry in entries}
    found: Stamps = {}
    for slug, file in files.items():
        with suppress(OSError):
            status = os.stat(file)  # noqa: PTH116 (Path objects cost more)
            found[slug] = (status.st_ino, status.st_size, status.st_mtime_ns)
    return found


def changed(before: Stamps, after: Stamps) -> list[str | None]:
    return [slug for slug in before | after if before.get(slug) != after.get(slug)]
