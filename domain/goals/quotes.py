"""A quote as a reader sees it on the page, without the marks of the stored Markdown."""

import re
from functools import cache, lru_cache
from typing import TYPE_CHECKING

from goalgraph.domain.text import last_row_cells, one_line

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

_BLOCK_MARKS = re.compile(r"^\s*(?:(?:#{1,6}|>|[-*+•]|\d{1,3}[.)])\s+)+")
_RULE = re.compile(r"[-=|: \t]*|```.*")
_INLINE_MARKS = re.compile(r"[*_`\[\\&]")
FOOTNOTE = re.compile(r"^\[\^[\w-]+\]:|(?<=[^\s`])\[\^[\w-]+\]", re.MULTILINE)
_TYPE_STYLE = re.compile(r"<(b|i|u|em|strong|mark|small|kbd|code|sub|sup)>([^<>`]+)</\1>")


def is_table_row(quote: str) -> bool:
    return len(last_row_cells(quote)) > 1


@lru_cache(maxsize=4_096)
def visible_words(quote: str) -> str:
    return " ".join(visible_lines(quote)).strip("| ")


def row_words(quote: str, option: str | None) -> str:
    """A table's row without its bars, and without the cell that only names the option."""
    cells = [visible_words(cell) for cell in last_row_cells(quote)]
    return " · ".join(cell for cell in cells if cell and cell != option)


def visible_lines(quote: str) -> list[str]:
    bare = _TYPE_STYLE.sub(r"\2", FOOTNOTE.sub("", quote))
    lines = (_BLOCK_MARKS.sub("", line) for line in bare.splitlines() if not _RULE.fullmatch(line))
    return [shown for line in lines if (shown := one_line(_without_inline_marks(line)))]


def _without_inline_marks(line: str) -> str:
    if not _INLINE_MARKS.search(line):
        return line
    pieces = _markdown().parseInline(line)[0].children or []
    # A quote may begin inside bold type, and so hold half of a pair of marks.
    return "".join(p.content for p in pieces if p.type in ("text", "code_inline")).replace("**", "")


@cache
def _markdown() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    return MarkdownIt("js-default")
