"""The report in Markdown."""

from collections.abc import Iterator, Sequence
from math import ceil

from goalgraph.domain.goals.conclusion import WrapUp
from goalgraph.domain.goals.report.citations import Line, Link
from goalgraph.domain.goals.report.comparison import Column, Entry, mark_name
from goalgraph.domain.goals.report.outline import Outline, Section, Source, outline
from goalgraph.domain.goals.session import Session
from goalgraph.domain.text import markdown_text as text
from goalgraph.domain.urls import source_name

COLUMNS_IN_A_TABLE = 3
NOTHING = "–"


def markdown_report(session: Session, wrap_up: WrapUp) -> str:
    report = outline(session, wrap_up)
    blocks = [f"# {text(report.title)}", text(report.facts)]
    for section in report.sections:
        blocks += [f"## {report.heading(section.key)}", *_blocks(section, report)]
    if report.sources:
        listed = "\n".join(_source(source, report) for source in report.sources)
        blocks += [f"## {report.heading('sources')}", listed]
    return "\n\n".join(blocks) + "\n"


def _blocks(section: Section, report: Outline) -> Iterator[str]:
    if count := len(section.columns):
        width = ceil(count / ceil(count / COLUMNS_IN_A_TABLE))
        for first in range(0, count, width):
            yield _table(section.columns[first : first + width], report)
    yield from map(_line, section.paragraphs)
    if section.bullets:
        yield "\n".join(f"- {_line(line)}" for line in section.bullets)


def _table(columns: Sequence[Column], report: Outline) -> str:
    rows = [
        ["", *(text(column.name) for column in columns)],
        ["---"] * (len(columns) + 1),
        *(
            [f"**{text(key[1])}**", *(_entry(c.entries.get(key), report) for c in columns)]
            for key in report.rows(columns)
        ),
    ]
    return "\n".join(f"| {' | '.join(cells)} |" for cells in rows)


def _entry(entry: Entry | None, report: Outline) -> str:
    if entry is None:
        return NOTHING
    mark = f"**{mark_name(entry.mark, report.frame)}**" if entry.mark else ""
    return f"{mark} {_line(entry.words)}".strip()


def _line(line: Line) -> str:
    pieces = (
        _link(rf"\[{piece.number}\]", piece.target) if isinstance(piece, Link) else _words(piece)
        for piece in line
    )
    return "".join(pieces).strip()


def _words(piece: str) -> str:
    """Like `markdown_text`, but keeping the spaces that join it to its neighbours."""
    return " " * piece.startswith(" ") + text(piece) + " " * piece.endswith(" ")


def _source(source: Source, report: Outline) -> str:
    is_alike = sum(other.title == source.title for other in report.sources) > 1
    place = source.url.partition("://")[2] if is_alike else ""
    notes = [
        place or source_name(source.url),
        *([report.frame.say("scanned")] if source.by_ocr else []),
    ]
    return f"{source.number}. {_link(text(source.title), source.target)} ({text(', '.join(notes))})"


def _link(label: str, target: str | None) -> str:
    return f"[{label}]({target.replace('&', '&amp;')})" if target else label
