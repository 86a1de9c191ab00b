"""Reads plain text and Markdown."""

import re
from pathlib import PurePath

from goalgraph.domain.text import one_line
from goalgraph.sources.document import MAX_EXCERPT_CHARS, MAX_TITLE_CHARS, Content, Document

LONGEST_WALL_CHARS = 1_500

_FRONT_MATTER = re.compile(r"---[ \t]*\n(?P<fields>[\w-]+:.*?)\n---[ \t]*\n", re.DOTALL)
_TITLE_FIELD = re.compile(r"^title:(.+)$", re.MULTILINE)


def read_text(text: str, content: Content) -> Document:
    title = ""
    if front_matter := _FRONT_MATTER.match(text):
        text = text[front_matter.end() :].lstrip("\n")
        if field := _TITLE_FIELD.search(front_matter["fields"]):
            title = field[1].strip(" \"'")
    return Document(
        url=content.url,
        title=title_of(title or text, content),
        text=text,
        facts={
            "content_type": "text/plain",
            "text_density": {"prose_chars": len(text.strip())},
            "text_excerpt": text.strip()[:MAX_EXCERPT_CHARS],
        },
        could_be_wall=len(text) <= LONGEST_WALL_CHARS,
    )


def title_of(text: str, content: Content) -> str:
    """The first line, or the source's name where that is too long for a title."""
    line = one_line(text.lstrip().partition("\n")[0][: 2 * MAX_TITLE_CHARS]).strip("# ")
    return line if 0 < len(line) <= MAX_TITLE_CHARS else one_line(PurePath(content.name).stem)
