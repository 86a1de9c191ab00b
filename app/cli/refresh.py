"""`goalgraph refresh`: says what has changed in a goal's sources. It suits cron."""

from typing import Annotated

import typer
from rich.padding import Padding
from rich.text import Text

from goalgraph.cli import views
from goalgraph.cli.access import GoalOption, ask, stored_goal, stored_goals
from goalgraph.cli.output import Json, JsonFlag, Output, plain
from goalgraph.domain.text import counted

DECISION_CHANGED = 3


def refresh(
    goal: GoalOption = None,
    every_goal: Annotated[bool, typer.Option("--all", help="Every goal, finished too.")] = False,
    as_json: JsonFlag = False,
) -> None:
    """Fetch a goal's web pages again. Exits with 3 if the decision would change."""
    output, stands = Output(as_json), True
    for session in stored_goals(output) if every_goal else [stored_goal(goal)]:
        reply = ask("refresh", goal_slug=session.goal_slug)
        output.reply(reply, _changes)
        stands &= reply.get("decision_stands", True)
        if "error" in reply or as_json:
            continue
        is_blind = bool(reply["unchecked"]) and not reply["checked"]
        output.failed |= is_blind
        if is_blind or output.console.is_terminal:
            output.warn(f"Not checked: {page['reason']}" for page in reply["unchecked"])
        if output.console.is_terminal and not is_blind and not reply["changes"]:
            pages = counted(reply["checked"], "web page")
            output.show([plain(f"{session.goal_slug}: no change that matters in {pages}.")])
    if not stands:
        raise typer.Exit(DECISION_CHANGED)
    output.finish()


def _changes(reply: Json) -> views.Parts:
    if not reply["changes"]:
        return
    yield plain(reply["goal_slug"], "bold")
    for change in reply["changes"]:
        yield Text.assemble(plain(change["url"]), "  ", (change["status"], "yellow"))
        for quote in change["quotes"] if change["status"] == "changed" else ():
            yield Padding.indent(plain(f"- {quote['was']}", "red"), 2)
            if quote["now"]:
                yield Padding.indent(plain(f"+ {quote['now']}", "green"), 2)
        for quote in change["new_quotes"]:
            yield Padding.indent(plain(f"+ {quote}", "green"), 2)
    for ruling in reply["rulings"]:
        yield plain("{candidate}, {constraint}: was {was}, now {now}".format(**ruling))
    was, now = (reply["leading"][when] or "no option" for when in ("was", "now"))
    if reply["decision_stands"]:
        yield Text("The decision stands.", "bold green")
    elif was != now:
        yield plain(f"The decision would change: {now} leads, where {was} did.", "bold red")
    else:
        yield plain(f"The decision is in doubt: the case for {was} has changed.", "bold red")
    yield views.hint("Nothing was stored. `goalgraph read --again URL` takes a change in.")
