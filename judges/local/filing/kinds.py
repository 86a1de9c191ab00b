"""What kind of document a page is: minutes, a manual, a spec and so on."""

import re
import tomllib
from functools import cache
from importlib.resources import files

from goalgraph.domain.filing.profile import Profile
from goalgraph.domain.text import fold

UNKNOWN = ""
PERSONAL = "personal note"


def kind_of(page: Profile) -> str:
    title, outline = fold(page.title), fold(page.outline)
    signs = {
        kind: 2 * bool(in_title.search(title)) + len(set(in_outline.findall(outline)))
        for kind, (in_title, in_outline) in _cues().items()
    }
    kind = max(signs, key=signs.__getitem__)
    return kind if signs[kind] >= 2 else UNKNOWN


@cache
def _cues() -> dict[str, tuple[re.Pattern[str], re.Pattern[str]]]:
    source = files(__package__).joinpath("data/kinds.toml").read_text("utf-8")
    return {
        kind: (_any_of(cues["title"]), _any_of(cues["outline"]))
        for kind, cues in tomllib.loads(source).items()
    }


def _any_of(cues: list[str]) -> re.Pattern[str]:
    """Whole words, in the scripts that have spaces between them."""
    spaced = "|".join(re.escape(cue) for cue in cues if cue.isascii()) or "(?!)"
    return re.compile("|".join([rf"\b(?:{spaced})\b", *(cue for cue in cues if not cue.isascii())]))
