"""Plain text: comparing it, shortening it, and showing it where it could pass for markup."""

import re
import unicodedata

CJK = "\u3040-\u30ff\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff"
"""The kana and Han characters, which are written without spaces, as a regex range."""
CELL_BREAK = re.compile(r"\t|(?<!\\)\|")
"""Between two cells of a table's row. An escaped bar is part of a cell."""

# Control characters drive a terminal, and direction overrides reorder what stands near them.
_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_MARKDOWN_SIGNS = re.compile(r"[\\`*\[\]~]|(?<![^\W_])_|_(?![^\W_])")
_MARKDOWN_BLOCK_START = re.compile(r"^(\d+(?=[.)](?: |$))|(?=[#>+=-]))")
_MARKDOWN_ENTITY = re.compile(r"&(?=#?\w+;)")
_MARKUP = re.compile(
    r"<(script|style)\b[^<>]*>.*?</\1>|<!--.*?-->|</[a-z][\w-]*>|<[a-z][\w-]* ?/>|<br>"
    r"|<[a-z][\w-]*\s[^<>=]*\w=(?:\"[^\"]*\"|[^<>])*+(?:>|$)|<([a-z][\w-]*)>(?=.*</\2>)",
    re.IGNORECASE | re.DOTALL,
)


def one_line(text: str) -> str:
    """The text on one line, safe to print on a terminal."""
    return " ".join(_CONTROLS.sub(" ", text).split())


def without_tags(line: str) -> str:
    """Less its HTML. A bare tag that nothing closes is wording: `Vec<T>`, `The <table> element`."""
    bare = _MARKUP.sub(lambda tag: " " if tag[0].lower().startswith("<br") else "", line)
    return line if bare == line else " ".join(bare.split())


def fold(text: str) -> str:
    """A key under which texts that differ only in case, spacing or Unicode form are equal."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())


def shorten(text: str, limit: int) -> str:
    """At most `limit` characters, cut between words where there are any, and never in a number."""
    if len(text) <= limit:
        return text
    head = text[:limit]
    space = head.rfind(" ")
    kept = head[:space] if space > limit // 2 else head[:-1].rstrip("0123456789.,")
    return kept.rstrip(" ,;:") + "…"


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


def markdown_text(text: str) -> str:
    """The text on one line, which a Markdown reader shows as it is: no link, tag or table cell."""
    line = _MARKDOWN_SIGNS.sub(r"\\\g<0>", one_line(text))
    line = _MARKDOWN_BLOCK_START.sub(r"\1\\", line)
    return _MARKDOWN_ENTITY.sub("&amp;", line).replace("<", "&lt;").replace("|", "&#124;")


def last_row_cells(quote: str) -> list[str]:
    """The filled cells of a quote's last line. Prose has one."""
    cells = re.split(r"[\t|]", quote.rpartition("\n")[2])
    return [cell.strip() for cell in cells if cell.strip()]
