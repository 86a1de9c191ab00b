"""The files under a root. Each folder is listed once, however many globs look into it."""

import os
import re
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass, field
from fnmatch import translate
from pathlib import Path
from posixpath import join

from goalgraph.domain.evals.evaluation import UnreadableFileError
from goalgraph.storage.confinement import confined

_TOOL_FOLDERS = frozenset({".git", ".venv", "__pycache__", "node_modules"})
_WILDCARD = re.compile(r"[*?]|\[.*")


@dataclass
class _Listing:
    files: list[str] = field(default_factory=list)
    folders: list[str] = field(default_factory=list)
    links: set[str] = field(default_factory=set)


class FileTree:
    """Paths are relative to the root, with forward slashes."""

    def __init__(self, root: Path) -> None:
        self._root = root
        self._listings: dict[str, _Listing] = {}

    def glob(self, pattern: str) -> list[str]:
        """The files that match as in a shell, from the last by file name to the first."""
        *steps, name = (pattern + "/*" if pattern.split("/")[-1] == "**" else pattern).split("/")
        folders = {""}
        for step in steps:
            folders = {found for folder in folders for found in self._step(folder, step)}
        matches = [
            (file, folder)
            for folder in sorted(folders)
            for file in _matching(self._list(folder).files, name)
        ]
        return [join(folder, file) for file, folder in sorted(matches, reverse=True)]

    def files(self) -> Iterator[str]:
        """Every file that can be listed, but for those of version control and package managers."""
        waiting = [""]
        while waiting:
            folder = waiting.pop()
            try:
                listing = self._list(folder)
            except UnreadableFileError:
                continue
            yield from (join(folder, file) for file in listing.files)
            below = set(listing.folders) - listing.links - _TOOL_FOLDERS
            waiting.extend(join(folder, name) for name in sorted(below))

    def _step(self, folder: str, step: str) -> list[str]:
        if step != "**":
            return [join(folder, name) for name in _matching(self._list(folder).folders, step)]
        found = [folder]
        for parent in found:
            listing = self._list(parent)
            below = _matching(listing.folders, "*")
            found.extend(join(parent, name) for name in below if name not in listing.links)
        return found

    def _list(self, folder: str) -> _Listing:
        if folder in self._listings:
            return self._listings[folder]
        listing = _Listing()
        try:
            with os.scandir(confined(self._root, folder)) as entries:
                for entry in entries:
                    if entry.is_symlink():
                        listing.links.add(entry.name)
                    (listing.folders if _is_folder(entry) else listing.files).append(entry.name)
        except OSError as error:
            raise UnreadableFileError(folder or ".", error.strerror or str(error)) from error
        listing.files.sort()
        listing.folders.sort()
        self._listings[folder] = listing
        return listing


def _is_folder(entry: os.DirEntry[str]) -> bool:
    try:
        return entry.is_dir()
    except OSError:
        return False  # a link in a loop: the fault is shown to the skill that tries to read it


def _matching(names: list[str], pattern: str) -> list[str]:
    """`names` is sorted. One folder may hold every skill's files, so the literal parts go first."""
    literals = _WILDCARD.split(pattern)
    prefix, longest = literals[0], max(literals, key=len)
    span = names[bisect_left(names, prefix) : bisect_left(names, prefix + "\U0010ffff")]
    candidates = [name for name in span if longest in name]
    if not candidates:
        return []
    visible = "" if prefix.startswith(".") else r"(?!\.)"
    return list(filter(re.compile(visible + translate(pattern)).match, candidates))
