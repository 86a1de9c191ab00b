"""A page's text in blocks: plain, but for Markdown's headings, lists, tables and code.

It has no emphasis and no escapes, which would end up in quotes.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal

from lxml.html import HtmlElement

from goalgraph.sources.html.tables import Grid, Tables
from goalgraph.sources.html.tree import INLINE_TAGS, UNSEEN_TAGS, label, walk

MOST_INDENTS = 6

_UNREAD_TAGS = UNSEEN_TAGS | {"select", "textarea", "rt", "rp", "iframe", "video", "audio"}
_FLOWING_TAGS = INLINE_TAGS | {"img", "br", "strike", "nobr", "acronym", "picture", "source"}
_CONTROL_TAGS = frozenset({"a", "button", "label"})
_HEADINGS = {f"h{level}": "#" * level + " " for level in range(1, 7)}
# Soft hyphens, spaces of no width, and the tag characters that can spell a hidden message.
_INVISIBLE = re.compile("[\u00ad\u200b\u2060\ufeff\U000e0000-\U000e007f]")

Kind = Literal["heading", "item", "table", "code", "paragraph"]


@dataclass(eq=False)
class Block:
    text: str
    element: HtmlElement
    """The smallest box that holds all of it."""
    kind: Kind = "paragraph"
    mark: str = ""
    linked_chars: int = 0
    """How much of it is a link, a button or a field's label."""
    opener: HtmlElement | None = None
    """Where its first words stand."""

    @property
    def is_free(self) -> bool:
        return 2 * self.linked_chars < len(self.text)


def markdown(root: HtmlElement) -> str:
    """All of the text, with no guess at what is the main part."""
    return joined(read_blocks(root, Tables()))


def joined(blocks: Iterable[Block]) -> str:
    pieces, last = [], None
    for block in blocks:
        pieces += ["\n" if block.kind == last == "item" else "\n\n", block.mark, block.text]
        last = block.kind
    return _INVISIBLE.sub("", "".join(pieces[1:]))


@dataclass
class _Writer:
    boxes: list[HtmlElement]
    blocks: list[Block] = field(default_factory=list)
    pieces: list[str] = field(default_factory=list)
    counters: list[int | None] = field(default_factory=list)
    """One for each open list: None for bullets."""
    mark: str = ""
    controls: int = 0
    linked_chars: int = 0
    opener: HtmlElement | None = None

    def write(self, text: str | None, holder: HtmlElement | None) -> None:
        if text:
            self.pieces.append(text)
            if self.controls:
                self.linked_chars += len(text.strip())
            if self.opener is None and not text.isspace():
                self.opener = holder

    def flush(self) -> None:
        if self.opener is not None:
            text = "\n".join(" ".join(line.split()) for line in "".join(self.pieces).split("\0"))
            kind: Kind = "heading" if "#" in self.mark else "item" if self.mark else "paragraph"
            text = " ".join(text.split()) if self.mark else re.sub(r"\n{3,}", "\n\n", text).strip()
            box = self.boxes[-1]
            self.blocks.append(Block(text, box, kind, self.mark, self.linked_chars, self.opener))
            self.mark = ""
        self.pieces, self.linked_chars, self.opener = [], 0, None

    def is_box(self, element: HtmlElement) -> bool:
        """A site's own element, such as <price-tag>, flows with the sentence that it stands in."""
        if "-" in str(element.tag):
            return self.opener is None and self.boxes[-1].tag != "p"
        return element.tag not in _FLOWING_TAGS

    def open(self, box: HtmlElement) -> None:
        self.flush()
        self.boxes.append(box)
        if box.tag in ("ul", "ol"):
            self.counters.append(0 if box.tag == "ol" else None)
        elif box.tag == "li":
            count = self.counters[-1] if self.counters else None
            if count is not None:
                self.counters[-1] = count = count + 1
            indent = "  " * min(len(self.counters) - 1, MOST_INDENTS)
            self.mark = f"{indent}{count}. " if count else f"{indent}- "
        elif box.tag in _HEADINGS:
            self.mark = _HEADINGS[str(box.tag)]

    def close(self, box: HtmlElement) -> None:
        self.flush()
        self.boxes.pop()
        if box.tag in ("ul", "ol"):
            self.counters.pop()
        elif box.tag == "li" or box.tag in _HEADINGS:
            self.mark = ""


def read_blocks(root: HtmlElement, tables: Tables) -> list[Block]:
    writer = _Writer([root])

    def is_read_whole(element: HtmlElement) -> bool:
        if element.tag in ("table", "dl", "pre") and (whole := _whole(element, tables)):
            writer.flush()
            writer.blocks += whole
            return True
        return element.tag in _UNREAD_TAGS

    for event, element in walk(root, is_read_whole):
        tag = element.tag
        if event == "start":
            if writer.is_box(element):
                writer.open(element)
            writer.controls += tag in _CONTROL_TAGS
            writer.write("\0" if tag == "br" else element.text, element)
            continue
        if event == "end":
            writer.controls -= tag in _CONTROL_TAGS
            if element is writer.boxes[-1]:
                writer.close(element)
        writer.write(element.tail, element.getparent())
    return [block for block in writer.blocks if block.text]


def _whole(element: HtmlElement, tables: Tables) -> list[Block]:
    if element.tag == "pre":
        for line_break in element.iter("br"):
            line_break.tail = f"\n{line_break.tail or ''}"
        code = element.text_content().strip("\n")
        return [Block(f"```\n{code}\n```", element, "code")] if "\n" in code.strip() else []
    if not (grid := tables.grid(element)):
        return []
    linked = sum(len(label(link)) for link in element.iter("a"))
    captions = [Block(label(one, 1_000), element) for one in element.findall("caption")]
    return [*captions, Block(_table(grid), element, "table", linked_chars=linked)]


def _table(grid: Grid) -> str:
    rows = (grid[0], ["---"] * len(grid[0]), *grid[1:])
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)
