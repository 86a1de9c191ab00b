"""Restates what browser tools record, where a value and not its key says what a thing is."""

import re
from typing import Any

from goalgraph.judges.local.page_kind.signs import as_words, shows

_SNAPSHOT_LINE = re.compile(r'^ {0,80}- ([a-z]{3,20}) "([^"\n]{1,300})"', re.MULTILINE)
_KEY_FOR_ROLE = {
    "web area": "title",
    "root web area": "title",
    "heading": "heading",
    "button": "button",
    "link": "link",
    "text": "text",
    "static text": "text",
    "paragraph": "text",
}


def restated_node(entries: dict[str, Any]) -> dict[str, Any] | None:
    """A node of an accessibility tree, whose `name` is what it says. Its children are left out."""
    role, name = entries.get("role"), entries.get("name")
    if not isinstance(role, str) or not isinstance(name, str):
        return None
    if key := _KEY_FOR_ROLE.get(as_words(role)):
        return {key: name}
    if role == "textbox":
        kind = "password" if shows("names.password", as_words(name)) else "text"
        return {f"{kind} input": 1}
    return None


def snapshot_nodes(text: str) -> list[dict[str, str]]:
    """The nodes of an accessibility tree that is written as lines, such as `- button "Go"`."""
    return [{"role": role, "name": name} for role, name in _SNAPSHOT_LINE.findall(text)]


def is_data_request(entries: dict[str, Any]) -> bool:
    kinds = (entries.get(key) for key in ("type", "resource type", "initiator type"))
    return any(str(kind).lower() in ("xhr", "fetch", "xmlhttprequest") for kind in kinds)
