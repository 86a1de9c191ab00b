"""The commands that start, show, edit and resume a goal."""

from typing import Annotated

import typer

from goalgraph.cli import views
from goalgraph.cli.access import GoalOption, ask, stored_goal, stored_goals, workspace
from goalgraph.cli.output import JsonFlag, Output
from goalgraph.cli.read import finish_reading
from goalgraph.cli.wiki.evaluate import finish_evaluating
from goalgraph.domain.errors import InvalidInputError
from goalgraph.domain.goals.session import progress
from goalgraph.domain.goals.standing import standing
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
    Output(as_json).reply(standing(stored_goal(goal)), views.status)


def criteria(
    add: Annotated[list[str] | None, typer.Option(metavar="TEXT", help="Add a criterion.")] = None,
    remove: Annotated[
        list[str] | None,
        typer.Option(metavar="OLD", help="Remove a criterion, given by its number or its text."),
    ] = None,
    replace: Annotated[
        tuple[str, str] | None,
        typer.Option(metavar="OLD NEW", help="Replace a criterion. The new one starts from zero."),
    ] = None,
    goal: GoalOption = None,
    as_json: JsonFlag = False,
) -> None:
    """Show the checklist, or edit it."""
    output = Output(as_json)
    session = stored_goal(goal)
    texts = [criterion.text for criterion in session.criteria]
    if add or remove or replace:
        reply = ask(
            "update_criteria",
            goal_slug=session.goal_slug,
            add=add,
            remove=[_criterion_text(old, texts) for old in remove or ()],
            replace=replace and [{"old": _criterion_text(replace[0], texts), "new": replace[1]}],
        )
    else:
        reply = session.model_dump(include={"criteria"}) | {"progress": progress(session.criteria)}
    output.reply(reply, views.checklist)
    output.finish()


def _criterion_text(given: str, texts: list[str]) -> str:
    if given in texts or not given.isdecimal():
        return given
    by_number = {str(number): text for number, text in enumerate(texts, 1)}
    if given not in by_number:
        raise InvalidInputError(f"There is no criterion {given}. Give a number up to {len(texts)}.")
    return by_number[given]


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
    """Make a goal the active one, finish any read that was cut off, and show where it stands."""
    output = Output(as_json)
    if slug is None and finish_evaluating(output) and all(s.finished for s in stored_goals(output)):
        output.finish()  # there was only a wiki batch to go on with
        return
    reply = ask("resume_goal", goal_slug=slug)
    if "error" not in reply and finish_reading(reply["goal_slug"], output):
        reply |= standing(stored_goal(reply["goal_slug"]))
    output.reply(reply, views.status)
    output.finish()
