"""Quotes from tables, in words: a row says little without its head."""

from goalgraph.domain.goals.quotes import is_table_row, visible_lines, visible_words
from goalgraph.domain.text import CELL_BREAK


def labelled_cells(row: str, head: str) -> list[tuple[str, str]]:
    """Each filled cell, alone and with its column's name. The first names the row, so has none."""
    cells, names = _cells(row), ["", *_cells(head)[1:]]
    if len(names) != len(cells):
        names = [""] * len(cells)
    pairs = zip(cells, names, strict=True)
    return [(cell, f"{name}: {cell}" if name else cell) for cell, name in pairs if cell]


def passage_words(quote: str, before: str) -> str:
    """Every line of a passage. The head of its table may be in the page's text `before` it."""
    above = before.rpartition("\n")[0].split("\n")
    head = ""
    while above and is_table_row(above[-1]):
        head = above.pop()
    lines, own = [], [line for line in quote.splitlines() if not line or visible_lines(line)]
    for line, following in zip(own, [*own[1:], ""], strict=False):
        if not is_table_row(line):
            head = ""
            lines.append(visible_words(line))
        elif not head and is_table_row(following):
            head = line
        else:
            lines.append(" · ".join(words for _, words in labelled_cells(line, head)))
    return "\n".join(filter(None, lines))


def _cells(row: str) -> list[str]:
    inner = row.strip(" ").removeprefix("|").removesuffix("|")
    return [visible_words(cell) for cell in CELL_BREAK.split(inner)]
