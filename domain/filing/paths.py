"""Wiki paths. In this package every one starts and ends with a slash."""

from collections.abc import Iterable

ROOT = "/"


def segments(path: str) -> list[str]:
    return [name for name in path.split("/") if name]


def joined(names: Iterable[str]) -> str:
    return ROOT + "".join(f"{name}/" for name in names)


def tidy(path: str) -> str:
    """A path as someone typed it, with one slash at each end and between its names."""
    return joined(segments(path.strip()))


def depth(path: str) -> int:
    return path.count("/") - 1


def last_name(path: str) -> str:
    return path[:-1].rpartition("/")[2]


def parent(path: str) -> str:
    """The root is its own parent."""
    return path[:-1].rpartition("/")[0] + "/"


def levels(path: str) -> list[str]:
    """From the root down to the path itself."""
    return [path[: end + 1] for end, character in enumerate(path) if character == "/"]


def is_below(path: str, ancestor: str) -> bool:
    return path != ancestor and path.startswith(ancestor)
