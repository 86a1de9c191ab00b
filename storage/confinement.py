"""Keeps a path under its root, wherever the links on the way may lead."""

import errno
import os
from pathlib import Path


def confined(root: Path, relative: str) -> Path:
    """The real path under `root`, itself a real path. Raises OSError if it lies outside."""
    path = Path(os.path.realpath(root / relative))
    if not path.is_relative_to(root):
        raise PermissionError(errno.EACCES, "a link leads out of the root")
    return path
