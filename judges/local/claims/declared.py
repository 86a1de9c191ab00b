"""The options that a page declares in JSON-LD."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

from goalgraph.domain.text import one_line
from goalgraph.judges.local.claims.cues import cue

MAX_NODES = 2_000
MAX_DEPTH = 6
MAX_NAME_CHARS = 100
# Other links lead to accessories, authors and publishers.
LINKS_TO_OPTIONS = ("@graph", "mainEntity", "itemListElement", "item", "itemReviewed")


def declared_names(structured: Any) -> Iterator[str]:
    for node in islice(_walk(structured, MAX_DEPTH), MAX_NODES):
        name = node.get("name")
        types = [str(kind).rpartition("/")[2] for kind in _many(node.get("@type"))]
        is_named = isinstance(name, str) and 0 < len(one_line(name)) <= MAX_NAME_CHARS
        if is_named and any(map(cue("schema_types").is_all_of, types)):
            yield one_line(str(name))


def _walk(value: Any, depth: int) -> Iterator[dict[str, Any]]:
    for node in _many(value) if depth else ():
        if isinstance(node, dict):
            yield node
            for link in LINKS_TO_OPTIONS:
                yield from _walk(node.get(link), depth - 1)


def _many(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]
