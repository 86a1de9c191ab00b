"""Facts of the GROWI platform: its reserved areas, and how a Vault names its files."""

import re

from goalgraph.domain.filing import paths
from goalgraph.domain.filing.wiki import Zone

USERS = "/user/"
TRASH = "/trash/"

_ESCAPED = re.compile(r"%(?:[01][0-9A-F]|7F|3[ACEF]|2[2A]|[57]C)", re.IGNORECASE)
_DEVICE = re.compile(r"_(?=(?:con|prn|aux|nul|com\d|lpt\d)(?:\.|$))", re.IGNORECASE)
_TIE_BREAKER = re.compile(r"(?<=.)__[0-9a-f]{8}$")


def growi_zone(path: str) -> Zone:
    if path.startswith(TRASH):
        return "deleted"
    return "personal" if path.startswith(USERS) else "shared"


def is_reserved(path: str) -> bool:
    """Whether GROWI refuses a page at this path, which is a slug below an existing page."""
    top = """installer register login logout admin me files trash paste comments tags share
    attachment user"""
    name = paths.last_name(path)
    return name == "edit" or (paths.depth(path) == 1 and name in top.split())


def page_name(file_name: str) -> str:
    """The page that a Vault keeps under this name. Any other percent sign is the name's own."""
    if "%" not in file_name and "_" not in file_name:
        return file_name
    name = _TIE_BREAKER.sub("", file_name)
    name = _ESCAPED.sub(lambda found: chr(int(found[0][1:], 16)), name)
    spaced = name.replace("%20", " ")
    before, after = len(spaced) - len(spaced.lstrip(" ")), len(spaced) - len(spaced.rstrip(" "))
    if before < len(spaced) and name.startswith("%20" * before) and name.endswith("%20" * after):
        name = " " * before + name[3 * before : len(name) - 3 * after] + " " * after
    return name[1:] if _DEVICE.match(name) else name
