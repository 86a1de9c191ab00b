"""A wrap-up, and the matrix, laid out for a terminal with numbered citations."""

from collections.abc import Sequence

from rich.padding import Padding
from rich.table import Column as TableColumn
from rich.table import Table
from rich.text import Text

from goalgraph.cli.output import Json, plain
from goalgraph.cli.views import Parts, heading, hint, labelled_list
from goalgraph.domain.goals.conclusion import WrapUp
from goalgraph.domain.goals.report.citations import Line, Link
from goalgraph.domain.goals.report.comparison import Column, mark_name
from goalgraph.domain.goals.report.outline import Outline, outline
from goalgraph.domain.goals.session import Session

LABEL_WIDTH = 24
STYLES = {"met": "green", "for": "green", "broken": "red", "against": "red"}


def wrap_up(session: Session, written: WrapUp) -> Parts:
    report = outline(session, written)
    yield plain(report.title, "bold")
    yield plain(report.facts, "dim")
    yield from _sections(report)


def matrix(reply: Json) -> Parts:
    """What a goal's standing says of its options."""
    by_name = {candidate["name"]: candidate for candidate in reply["candidates"]}
    compared = [
        by_name[name] | {"constraints": [r for r in reply["rulings"] if r["candidate"] == name]}
        for name in reply["ranking"]
        if name in by_name
    ]
    if leading := reply["leading"]:
        label = "Your choice" if leading.get("by_person") else "Best so far"
        yield Text.assemble(heading(f"{label}: "), plain(leading["candidate"], "bold green"))
        if leading["conditions"]:
            yield labelled_list(("•", plain(text)) for text in leading["conditions"])
    shown = WrapUp.model_validate(
        {"verdict": "", "candidates_compared": compared, "matrix": reply["matrix"]}
    )
    yield from _sections(outline(Session.model_validate(reply), shown, is_working=True))
    if leading and reply["status"] != "finished":
        yield hint("`goalgraph wrap-up --draft` argues the case.")


def _sections(report: Outline) -> Parts:
    for section in report.sections:
        yield heading(report.heading(section.key))
        yield from _columns(section.columns, report)
        yield from (Padding.indent(_line(line), 2) for line in section.paragraphs)
        if section.bullets:
            yield labelled_list(("•", _line(line)) for line in section.bullets)
    if report.sources:
        yield heading(report.heading("sources"))
    for source in report.sources:
        scanned = f" ({report.frame.say('scanned')})" if source.by_ocr else ""
        yield Text.assemble((f"  [{source.number}] ", "cyan"), plain(source.title + scanned))
        if source.title != source.url:
            yield Padding.indent(plain(source.url, "dim"), 6)


def _columns(columns: Sequence[Column], report: Outline) -> Parts:
    """One option under another, since quotes do not fit side by side."""
    for column in columns:
        yield Padding.indent(plain(column.name, "bold"), 2)
        table = Table.grid(
            TableColumn(style="dim", max_width=LABEL_WIDTH, overflow="fold"),
            TableColumn(overflow="fold"),
            padding=(0, 2),
        )
        for key in report.rows([column]):
            entry = column.entries[key]
            mark = f"{mark_name(entry.mark, report.frame)} " if entry.mark else ""
            style = STYLES.get(entry.mark or "", "dim")
            table.add_row(plain(key[1]), Text.assemble((mark, style), _line(entry.words)))
        yield Padding.indent(table, 4)


def _line(line: Line) -> Text:
    text = Text()
    for piece in line:
        if isinstance(piece, Link):
            text.append(f"[{piece.number}]", "cyan")
        else:
            text += Text.assemble(
                " " * piece.startswith(" "), plain(piece), " " * piece.endswith(" ")
            )
    return text
