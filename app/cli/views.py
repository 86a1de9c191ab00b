"""Replies, laid out for a terminal. Text from outside always passes through `plain`."""

import shutil
from collections.abc import Iterable, Iterator, Sequence

from rich.console import RenderableType
from rich.padding import Padding
from rich.table import Column, Table
from rich.text import Text

from goalgraph.cli.output import Json, plain
from goalgraph.domain import clock
from goalgraph.domain.goals.coverage import COVERING_SCORE, SOURCE_SCORE
from goalgraph.domain.text import counted

Parts = Iterator[RenderableType]

BAR_CELLS = 10
FEWEST_COLUMNS_FOR_BARS = 60
"""In fewer, a bar would leave a criterion so little room that its words break."""
RELEVANCE_STYLES = {"high": "bold green", "medium": "bold yellow", "low": "dim"}


def started(reply: Json) -> Parts:
    yield Text.assemble("Checklist for ", plain(reply["goal_slug"], "bold"))
    yield labelled_list(
        (f"{number}.", plain(text)) for number, text in enumerate(reply["criteria"], 1)
    )
    yield hint("Add pages with `goalgraph read`, or edit the list with `goalgraph criteria`.")


def checklist(reply: Json) -> Parts:
    criteria = reply["criteria"]
    table = _grid(
        Column(justify="right", style="dim"),
        Column(),
        Column(overflow="fold"),
        Column(no_wrap=True),
        Column(style="dim", no_wrap=True),
    )
    for number, criterion in enumerate(criteria, 1):
        covered = criterion["covered"]
        table.add_row(
            str(number),
            Text("✓", "bold green") if covered else Text("·", "dim"),
            Text.assemble(plain(criterion["text"]), (_own_marks(criterion), "dim")),
            _bar(criterion["best_relevance"], "green" if covered else "yellow"),
            counted(criterion["sources"], "source"),
        )
    covered_count = sum(criterion["covered"] for criterion in criteria)
    yield Text(f"{covered_count}/{len(criteria)} criteria covered", "bold")
    yield Padding.indent(table, 2)


def status(reply: Json) -> Parts:
    yield plain(reply["goal_text"], "bold")
    if reply["constraints"]:
        yield plain(f"Constraints: {'; '.join(reply['constraints'])}")
    pages = counted(reply["pages_evaluated"], "page")
    findings = counted(reply["findings_count"], "finding")
    yield plain(f"{reply['goal_slug']} · {reply['status']} · {pages} · {findings}", "dim")
    for judge, use in reply.get("token_use", {}).items():
        tokens = f"{use['input_tokens']:,} tokens in, {use['output_tokens']:,} out"
        yield plain(f"{judge} · {counted(use['calls'], 'call')} · {tokens}", "dim")
    yield ""
    yield from checklist(reply)
    if reply["candidates"] and "matrix" in reply:
        from goalgraph.cli.report_view import matrix  # at need, so that a bare status starts fast

        yield from matrix(reply)
    if corrections := reply.get("corrections"):
        from goalgraph.domain.goals.corrections import Corrections
        from goalgraph.domain.goals.descriptions import correction_lines

        if lines := list(correction_lines(Corrections.model_validate(corrections))):
            yield heading("Your corrections")
            yield labelled_list(("•", plain(line)) for line in lines)
    if waiting := reply.get("pages_to_judge"):
        yield hint(f"Still to be judged again: {counted(waiting, 'page')}. Run `goalgraph resume`.")
    elif unread := reply.get("pages_without_claims"):
        steps = "`goalgraph rejudge`"
        if reply["status"] == "finished":
            steps = f"`goalgraph reopen` and then {steps}"
        yield hint(
            f"The comparison leaves out {counted(unread, 'page')} that an earlier version or "
            f"another client judged. A wrap-up weighs their findings; {steps} brings in those "
            "whose text is stored."
        )


def evaluation(reply: Json, title: str) -> Parts:
    if reply.get("skipped"):
        read_on = clock.display(reply["previous_evaluated_at"], "%Y-%m-%d")
        original = f"a copy of {reply['copy_of']}, " if reply.get("copy_of") else "already "
        yield _titled(title, plain(f"skipped: {original}read {read_on}", "dim"))
        yield ""
        return
    relevance = reply["relevance"]
    again = ", read again" if reply.get("replaced") else ""
    yield _titled(title, Text(f"{relevance} relevance{again}", RELEVANCE_STYLES[relevance]))
    yield Padding.indent(plain(reply["reasoning"], "dim"), 2)
    scores = _grid(Column(no_wrap=True), Column(overflow="fold"))
    for score in reply["criteria_relevance"]:
        if score["relevance"] >= SOURCE_SCORE:
            style = "green" if score["relevance"] >= COVERING_SCORE else "yellow"
            scores.add_row(_bar(score["relevance"], style), plain(score["criterion"]))
    if scores.row_count:
        yield Padding.indent(scores, 2)
    if reply["findings"]:
        yield labelled_list(
            (finding["type"], plain(finding["text"])) for finding in reply["findings"]
        )
    if names := [candidate["name"] for candidate in reply["candidates"]]:
        yield Padding.indent(plain(f"Candidates: {', '.join(names)}"), 2)
    yield ""


def goal_list(rows: Sequence[Json]) -> Parts:
    if not rows:
        yield Text("No goals yet. Start one with `goalgraph start GOAL`.")
    for row in rows:
        marker = Text("* ", "bold green") if row["active"] else Text("  ")
        yield Text.assemble(marker, plain(row["goal_slug"], "bold"))
        facts = (
            row["status"],
            f"{row['progress']:.0%} covered",
            counted(row["pages_evaluated"], "page"),
            clock.display(row["updated_at"], "%Y-%m-%d"),
        )
        yield Padding.indent(plain(row["goal_text"]), 4)
        yield Padding.indent(plain(" · ".join(filter(None, facts)), "dim"), 4)


def search_hit(hit: Json) -> Parts:
    yield _titled(hit["title"] or hit["url"], plain(f"{hit['kind']} in {hit['goal_slug']}", "dim"))
    yield Padding.indent(plain(hit["text"]), 2)
    yield Padding.indent(plain(hit["url"], "dim"), 2)
    yield ""


def _own_marks(criterion: Json) -> str:
    marks = [f"weight {criterion['weight']:g}"] if "weight" in criterion else []
    if criterion.get("by_person"):
        marks.append("ticked by you" if criterion["covered"] else "unticked by you")
    return f" ({', '.join(marks)})" if marks else ""


def _titled(title: str, note: Text) -> Text:
    return Text.assemble(plain(title, "bold"), "  ", note)


def heading(text: str) -> Text:
    return Text(f"\n{text}", "bold")


def hint(text: str) -> Text:
    return Text(f"\n{text}", "dim")


def labelled_list(entries: Iterable[tuple[str, Text]]) -> Padding:
    table = _grid(Column(style="cyan", justify="right", no_wrap=True), Column(overflow="fold"))
    for label, text in entries:
        table.add_row(plain(label), text)
    return Padding.indent(table, 2)


def _grid(*columns: Column) -> Table:
    return Table.grid(*columns, padding=(0, 1))


def _bar(score: float, style: str) -> Text:
    if shutil.get_terminal_size().columns < FEWEST_COLUMNS_FOR_BARS:
        return Text(f"{score:.2f}", style)
    filled = round(score * BAR_CELLS)
    return Text.assemble(
        ("█" * filled, style), ("░" * (BAR_CELLS - filled), "dim"), f" {score:.2f}"
    )
