"""Reads plain text and Markdown, and makes a document of the text from any other format."""

import re
from dataclasses import replace
from pathlib import PurePath
from typing import Any

from goalgraph.domain.text import one_line
from goalgraph.domain.urls import without_credentials
from goalgraph.sources.document import MAX_EXCERPT_CHARS, MAX_TITLE_CHARS, Content, Document

LONGEST_WALL_CHARS = 1_500
MOST_HEADER_CHARS = 200
ADDRESS_FIELDS = ("source", "url", "sourceurl", "originalurl", "link", "original", "canonicalurl")
"""What web clippers call a page's address, less any separator, with the likeliest first."""

_FRONT_MATTER = re.compile(
    r"\s*(?P<fence>---|\+\+\+)[ \t]*\n\s*"
    r"(?P<fields>[\w-][\w -]*[:=].*?)\n(?P=fence)[ \t]*(?:\n|\Z)",
    re.DOTALL,
)
_FIELD = re.compile(r"^([\w-][\w -]*)[:=][ \t]*(?:\n[ \t]+-?[ \t]*)?(.+)$", re.MULTILINE)
_ADDRESS = re.compile(r"(?:\[[^\]]*\]\((?=.*\)$)|[\[<\"']*)(https?://[^\s\"<>]+?)['\">\]]*")
_CREDIT = re.compile(
    r"^[>*_ -]{0,4}(?:source(?: url)?|url(?: source)?|original(?: url)?|(?:clipped|saved) from)"
    r"[*_]{0,2}::?[*_ ]+(.+)$",
    re.IGNORECASE | re.MULTILINE,
)


def read_text(text: str, content: Content) -> Document:
    fields, text = front_matter(text)
    address = (clipped_from(fields) or _credited_source(text)) if content.status is None else None
    return text_document(
        text,
        content,
        title=fields.get("title", ""),
        url=address or content.url,
        could_be_wall=len(text) <= LONGEST_WALL_CHARS,
    )


def text_document(text: str, content: Content, title: str = "", **fields: Any) -> Document:
    document = Document(
        url=content.url,
        title=title_of(title or text, content),
        text=text,
        facts={
            "content_type": "text/plain",
            "text_density": {"prose_chars": len(text.strip())},
            "text_excerpt": text.strip()[:MAX_EXCERPT_CHARS],
        },
        could_be_wall=False,
    )
    return replace(document, **fields)


def front_matter(text: str) -> tuple[dict[str, str], str]:
    """A note's one-line fields, and the rest of it. Clippers often write what is not quite YAML."""
    block = _FRONT_MATTER.match(text)
    if block is None:
        return {}, text
    pairs = _FIELD.findall(block["fields"])
    fields = {re.sub("[ _-]", "", key.lower()): value.strip(" \t\"'") for key, value in pairs}
    return fields, text[block.end() :].lstrip("\n")


def clipped_from(fields: dict[str, str]) -> str | None:
    for name in ADDRESS_FIELDS:
        if address := _ADDRESS.fullmatch(value := fields.get(name, "")[:4_000]):
            return without_credentials(address[1][:-1] if "](" in value else address[1])
    return None


def _credited_source(text: str) -> str | None:
    """A clipper may put `Source: URL` under the title. Notes on several sources are no clipping."""
    credit = _CREDIT.search(text)
    if not credit or credit.start() > MOST_HEADER_CHARS or _CREDIT.search(text, credit.end()):
        return None
    return clipped_from({"source": credit[1].strip()})


def title_of(text: str, content: Content) -> str:
    """The first line with words, or the source's name if that is a table's or too long."""
    lines = text.lstrip()[:MAX_EXCERPT_CHARS].split("\n")
    line = next(filter(None, (one_line(_without_markup(one)).strip("# ") for one in lines)), "")
    is_title = 0 < len(line) <= MAX_TITLE_CHARS and not line.startswith("|")
    return line if is_title else one_line(PurePath(content.name).stem)


def _without_markup(line: str) -> str:
    """A README often begins with a logo or a row of badges."""
    if "<" not in line and "](" not in line:
        return line
    from markdown_it import MarkdownIt

    parts = MarkdownIt().parseInline(line)[0].children or ()
    return "".join(part.content for part in parts if part.type in ("text", "code_inline"))
