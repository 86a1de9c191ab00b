"""What a Markdown page says, without its markup."""

import re

from goalgraph.domain.text import one_line, shorten

READ_CHARS = 30_000
"""How much of a page or a document is judged."""
MAX_TITLE_CHARS = 120
SNIPPET_CHARS = 240

_PAGE_LIST = re.compile(r"\$lsx?\([^()\n]{0,500}\)")
# Where a link leads is left out: a document that is yet to be filed has no links to itself.
_UNREAD = re.compile(
    r"\]\([^()\s]{0,500}\)|https?://\S+|</?[a-zA-Z][^<>\n]{0,500}>|^\[[^\]\n]{1,200}\]:.*",
    re.MULTILINE,
)
_TITLE = re.compile(r"^(?:title:|#{1,6} )(.+)", re.MULTILINE)
_OUTLINE = re.compile(
    r"^#{1,6} (.+)|^[-* ]{0,6}([^\W\d][^\n:：*.]{1,24})\*{0,2}[:：]", re.MULTILINE
)
_FRONT_MATTER = re.compile(r"---\n[\w-]+:.*?\n---\n", re.DOTALL)
_SIGNS = re.compile(r"[#*`|>\[\]]+|[-=_:~]{2,}")
_LETTER = re.compile(r"\w")


def judged_part(body: str) -> str:
    return body.lstrip()[:READ_CHARS]


def prose(body: str) -> str:
    """The start of a body, less its comments, tags, link targets and page lists."""
    first, *commented = judged_part(body).replace("\r\n", "\n").split("<!--")
    text = first + "".join(part.partition("-->")[2] for part in commented)
    return _UNREAD.sub(" ", _PAGE_LIST.sub(" ", text))


def is_box(body: str) -> bool:
    """Whether a page says nothing itself, so that only its children can."""
    return not _LETTER.search(prose(body))


def heading(text: str) -> str:
    """The title that a page gives itself near its top, if any."""
    found = _TITLE.search(text[:1500])
    return shorten(unmarked(found[1]).strip("\"'"), MAX_TITLE_CHARS) if found else ""


def first_line(text: str) -> str:
    line = next(filter(_LETTER.search, _without_front_matter(text).splitlines()), "")
    return shorten(unmarked(line), MAX_TITLE_CHARS)


def snippet(text: str) -> str:
    return shorten(unmarked(_without_front_matter(text)[: 10 * SNIPPET_CHARS]), SNIPPET_CHARS)


def outline(text: str) -> list[str]:
    """The headings, and labels such as "Attendees:". They show what kind of document it is."""
    return [unmarked(found[1] or found[2]) for found in _OUTLINE.finditer(text)]


def unmarked(text: str) -> str:
    return one_line(_SIGNS.sub(" ", text))


def _without_front_matter(text: str) -> str:
    found = _FRONT_MATTER.match(text)
    return (text[found.end() :].strip() or text) if found else text
