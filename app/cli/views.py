"""Replies, laid out for a terminal. Text from outside always passes through `plain`."""

from collections.abc import Iterable, Iterator, Sequence

from pydantic import ValidationError
from rich.console import RenderableType
from rich.padding import Padding
from rich.table import Column, Table
from rich.text import Text

from goalgraph.cli.output import Json, plain
from goalgraph.domain import clock
from goalgraph.domain.goals.coverage import COVERING_SCORE, SOURCE_SCORE
from goalgraph.domain.goals.session import Candidate
from goalgraph.domain.goals.values import sourced_values
from goalgraph.domain.json_values import json_text
from goalgraph.domain.text import counted
from goalgraph.domain.urls import source_name

Parts = Iterator[RenderableType]

BAR_CELLS = 10
MOST_CANDIDATES_IN_STATUS = 12
RELEVANCE_STYLES = {"high": "bold green", "medium": "bold yellow", "low": "dim"}
CHECK_STYLES = {"met": "green", "broken": "red"}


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
            plain(criterion["text"]),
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
    yield from _candidates(reply["candidates"][:MOST_CANDIDATES_IN_STATUS])
    if (hidden := len(reply["candidates"]) - MOST_CANDIDATES_IN_STATUS) > 0:
        yield Text(f"  and {hidden} more; --json lists them all", "dim")


def evaluation(reply: Json, title: str) -> Parts:
    if reply.get("skipped"):
        read_on = clock.display(reply["previous_evaluated_at"], "%Y-%m-%d")
        yield _titled(title, plain(f"skipped: already read {read_on}", "dim"))
        yield ""
        return
    relevance = reply["relevance"]
    yield _titled(title, Text(f"{relevance} relevance", RELEVANCE_STYLES[relevance]))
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


def wrap_up(reply: Json) -> Parts:
    """Every key is optional here: a stored wrap-up may be another client's."""
    choice = reply.get("recommendation")
    if isinstance(choice, dict):
        yield plain(f"Recommendation: {choice.get('candidate')}", "bold green")
        yield plain(f"{choice.get('reasoning', '')} (confidence {choice.get('confidence')})")
    else:
        yield Text("No recommendation", "bold yellow")
    yield heading("Verdict")
    yield Padding.indent(plain(json_text(reply.get("verdict", ""))), 2)
    yield from _section("Key learnings", reply.get("key_learnings"))
    yield from _candidates(reply.get("candidates_compared") or [])
    yield from _section("Trade-offs", reply.get("trade_offs"))
    yield from _section("Unresolved conflicts", reply.get("unresolved_conflicts"))
    yield from _section("Gaps", reply.get("gaps"))
    yield from _section("What to do now", reply.get("suggested_final_actions"))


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


def _candidates(candidates: Sequence[Json]) -> Parts:
    if not candidates:
        return
    yield heading("Candidates")
    table = _grid(Column(style="bold", overflow="fold", max_width=30), Column(overflow="fold"))
    checks = (check for candidate in candidates for check in _checks(candidate))
    settled = {text for text, status in checks if status in CHECK_STYLES}
    for candidate in candidates:
        lines = list(_attributes(candidate))
        lines += [
            plain(f"{text}: {status}", CHECK_STYLES.get(status, "dim"))
            for text, status in _checks(candidate)
            if text in settled
        ]
        table.add_row(plain(candidate.get("name", "")), Text("\n").join(lines))
    yield Padding.indent(table, 2)


def _attributes(listed: Json) -> Iterator[Text]:
    """Where pages give different values, each is shown with its source."""
    try:
        candidate = Candidate.model_validate(listed)
    except ValidationError:  # another client's
        candidate = Candidate.model_construct(name="", attributes=listed.get("attributes") or {})
    for key in candidate.attributes:
        values = sourced_values(candidate, key)
        shown = (
            f"{value} ({', '.join(map(source_name, urls))})" if urls and len(values) > 1 else value
            for value, urls in values.items()
        )
        if values:
            yield plain(f"{key}: {'; '.join(shown)}")


def _checks(candidate: Json) -> list[tuple[str, str]]:
    rows = (row for row in candidate.get("constraints") or () if isinstance(row, dict))
    return [(str(row.get("constraint")), str(row.get("status"))) for row in rows]


def _section(title: str, entries: Sequence[str] | None) -> Parts:
    if entries:
        yield heading(title)
        yield labelled_list(("•", plain(json_text(entry))) for entry in entries)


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
    filled = round(score * BAR_CELLS)
    return Text.assemble(
        ("█" * filled, style), ("░" * (BAR_CELLS - filled), "dim"), f" {score:.2f}"
    )
