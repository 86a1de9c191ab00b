"""Finds the nodes of a folder of Markdown, without reading a page."""

import os
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from goalgraph.domain.errors import SourceError
from goalgraph.domain.filing import paths
from goalgraph.domain.json_values import plain_json
from goalgraph.sources.wiki.platform import USERS, page_name

SUFFIXES = ("md", "markdown", "mdx")
FOLDER_PAGES = ("readme", "index", "_index")
VAULT_ROOT_PAGE = ".md"


@dataclass
class Node:
    directory: str | None = None
    """Like `file`, relative to the wiki's folder."""
    file: str | None = None
    children: list[str] = field(default_factory=list)
    descendants: int = 0
    has_other_files: bool = False


@dataclass
class Tree:
    nodes: dict[str, Node] = field(default_factory=dict)
    """By path. A parent comes before its children."""
    stamps: dict[str, str] = field(default_factory=dict)
    """For each page's file, something that changes when the file does."""
    unreadable: list[str] = field(default_factory=list)


def markdown_stem(file_name: str) -> str | None:
    stem, dot, suffix = file_name.rpartition(".")
    return stem if dot and suffix.lower() in SUFFIXES else None


def scan(root: Path) -> Tree:
    """Hidden entries are skipped. So are links, which may loop or lead out of the wiki."""
    tree = Tree({paths.ROOT: Node(directory="")})
    waiting = [paths.ROOT]
    while waiting:
        path = waiting.pop()
        directory = tree.nodes[path].directory or ""
        try:
            with os.scandir(root / directory) as found:
                entries = sorted(found, key=lambda entry: entry.name)
        except OSError as error:
            if path == paths.ROOT:
                raise SourceError(
                    f"The wiki {root} cannot be read: {error.strerror}. "
                    "Give a folder of Markdown, or a GROWI address that starts with https://."
                ) from error
            tree.unreadable.append(directory)
            tree.nodes[path].has_other_files = True
            continue
        waiting += _add_entries(tree, path, entries)
    _count_and_prune(tree)
    return tree


def _add_entries(tree: Tree, path: str, entries: list[os.DirEntry[str]]) -> list[str]:
    """Returns the paths of the new folders."""
    node = tree.nodes[path]
    shown = [e for e in entries if not e.name.startswith(".") or e.name == VAULT_ROOT_PAGE]
    folders = {}
    for entry in shown:
        if entry.is_dir(follow_symlinks=False) and entry.name != VAULT_ROOT_PAGE:
            folder = Node(directory=f"{node.directory}{entry.name}/")
            folders[entry.name] = _add(tree, path, entry.name, folder)
    for entry in shown:
        stem = markdown_stem(entry.name)
        if stem is None or not entry.is_file(follow_symlinks=False):
            node.has_other_files |= entry.name not in folders
            continue
        file = f"{node.directory}{entry.name}"
        with suppress(OSError):  # deleted since it was listed
            status = entry.stat()
            tree.stamps[file] = f"{status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}"
            beside = tree.nodes.get(folders.get(stem) or f"{path}{page_name(stem)}/")
            if beside and beside.file is None:
                beside.file = file
            elif node.file is None and stem.lower() in ("", *FOLDER_PAGES):
                node.file = file
            else:
                _add(tree, path, stem or entry.name, Node(file=file))
    return list(folders.values())


def _add(tree: Tree, parent: str, name: str, node: Node) -> str:
    text = str(plain_json(name))
    path = f"{parent}{page_name(text)}/"
    if path in tree.nodes:
        path = f"{parent}{text}/"
    while path in tree.nodes:
        path = f"{path[:-1]}_/"
    tree.nodes[path] = node
    tree.nodes[parent].children.append(path)
    return path


def _count_and_prune(tree: Tree) -> None:
    """A folder of pictures or code is no place for a page, though an empty folder is."""
    for path, node in reversed(list(tree.nodes.items())):
        kept = sorted(child for child in node.children if child in tree.nodes)
        node.has_other_files |= len(kept) < len(node.children)
        node.children = kept
        node.descendants = sum(1 + tree.nodes[child].descendants for child in kept)
        if node.has_other_files and not (kept or node.file or path == paths.ROOT):
            del tree.nodes[path]


def mirrors_growi(root: Path, tree: Tree) -> bool:
    """Whether the folder is a copy of a GROWI. Elsewhere, `user/` may well be a user guide."""
    if VAULT_ROOT_PAGE in tree.stamps:
        return True
    with suppress(OSError):
        config = root / ".git" / "config"
        if config.is_file() and b"/vault.git" in config.read_bytes():
            return True
    # An export has neither sign. But in GROWI `/user` has no page, and holds people's folders.
    users = tree.nodes.get(USERS)
    if users is None or users.file or not users.children:
        return False
    homes = [tree.nodes[child] for child in users.children]
    if any(home.file and home.directory and home.file.startswith(home.directory) for home in homes):
        return False
    return 2 * sum(home.directory is not None for home in homes) >= len(homes)
