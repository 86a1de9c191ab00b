"""`goalgraph search`: finds words in what was read."""

from dataclasses import asdict
from typing import Annotated

import typer
from rich.text import Text

from goalgraph.cli import views
from goalgraph.cli.access import stored_goal, stored_goals, workspace
from goalgraph.cli.output import JsonFlag, Output


def search(
    words: Annotated[list[str], typer.Argument(metavar="WORD...", help="Each must occur.")],
    goal: Annotated[
        str | None,
        typer.Option("--goal", "-g", metavar="SLUG", help="Search one goal. By default, all."),
    ] = None,
    limit: Annotated[int, typer.Option(min=1, max=10_000, help="The most results.")] = 10,
    as_json: JsonFlag = False,
) -> None:
    """Search the findings and pages that you have read."""
    from goalgraph.storage import index

    output = Output(as_json)
    sessions = [stored_goal(goal)] if goal else stored_goals(output)
    hits = index.search(workspace(), sessions, " ".join(words), limit)
    for hit in hits:
        output.reply(asdict(hit), views.search_hit)
    if not hits:
        output.show([Text("Nothing that you have read matches.")])
