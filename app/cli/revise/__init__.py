"""The commands that change a goal, each of which `goalgraph undo` takes back."""

import typer

from goalgraph.cli.revise import candidates, checklist, claims, goals, pages

PANEL = "Changing your mind"


def register(app: typer.Typer) -> None:
    app.command(cls=checklist.CriteriaCommand, rich_help_panel=PANEL)(checklist.criteria)
    for command in (
        goals.edit,
        pages.pages,
        pages.remove,
        pages.rejudge,
        candidates.candidate,
        claims.claims,
        claims.pin,
        claims.note,
        goals.undo,
        goals.reopen,
        goals.delete,
    ):
        app.command(rich_help_panel=PANEL)(command)
