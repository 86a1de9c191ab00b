"""The commands that start, show and resume a goal."""

from typing import Annotated

import typer

from goalgraph.cli import views
from goalgraph.cli.access import GoalOption, ask, stored_goal, stored_goals, workspace
from goalgraph.cli.output import JsonFlag, Output
from goalgraph.cli.read import finish_reading
from goalgraph.cli.revise.asking import revise
from goalgraph.cli.wiki.evaluate import finish_evaluating
from goalgraph.storage.lookup import slug_for
from goalgraph.storage.overview import goal_rows


def start(
    goal: Annotated[str, typer.Argument(help="What you want to decide, plan or learn.")],
    constraint: Annotated[
        list[str] | None,
        typer.Option("--constraint", "-c", metavar="TEXT", help="A limit to keep. Repeatable."),
    ] = None,
    criterion: Annotated[
        list[str] | None,
        typer.Option(metavar="TEXT", help="Give 4-10 of these to use your own checklist."),
    ] = None,
    as_json: JsonFlag = False,
) -> None:
    """Start a goal, and get its checklist."""
    output = Output(as_json)
    reply = ask("generate_criteria", goal_text=goal, constraints=constraint, criteria=criterion)
    output.reply(reply, views.started)
    output.finish()


def status(goal: GoalOption = None, as_json: JsonFlag = False) -> None:
    """Show what is settled and what is still open."""
    Output(as_json).reply(workspace().standing(stored_goal(goal).goal_slug), views.status)


def goals(as_json: JsonFlag = False) -> None:
    """List your goals, latest first."""
    output = Output(as_json)
    rows, warnings = goal_rows(workspace())
    output.warn(warnings)
    for row in rows:
        output.reply(row)
    output.show(views.goal_list(rows))


def resume(
    slug: Annotated[
        str | None, typer.Argument(help="The goal, from `goalgraph goals`. By default, the last.")
    ] = None,
    as_json: JsonFlag = False,
) -> None:
    """Make a goal the active one, finish any work that was cut off, and show where it stands."""
    output = Output(as_json)
    if slug is None and finish_evaluating(output) and all(s.finished for s in stored_goals(output)):
        output.finish()  # there was only a wiki batch to go on with
        return
    reply = ask("resume_goal", goal_slug=slug and slug_for(workspace(), slug))
    if "error" not in reply and finish_reading(reply["goal_slug"], output):
        reply |= workspace().standing(reply["goal_slug"])
    if reply.get("pages_to_judge"):
        reply = revise(output, "rejudge", reply["goal_slug"], yes=True, unfinished=True)
    output.reply(reply, views.status)
    output.finish()
