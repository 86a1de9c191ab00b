"""The commands that change a goal as a whole."""

from typing import Annotated

import typer

from goalgraph.cli import views
from goalgraph.cli.access import GoalOption, ask, stored_goal, workspace
from goalgraph.cli.output import Json, JsonFlag, Output, plain
from goalgraph.cli.revise import asking
from goalgraph.domain.errors import InvalidInputError
from goalgraph.storage.lookup import slug_for


def edit(
    text: Annotated[str | None, typer.Option(metavar="GOAL", help="Reword the goal.")] = None,
    constraint: Annotated[
        list[str] | None,
        typer.Option("--constraint", "-c", metavar="TEXT", help="Add a limit. Repeatable."),
    ] = None,
    drop: Annotated[
        list[str] | None,
        typer.Option(metavar="OLD", help="Drop a constraint: its number, or a part of its text."),
    ] = None,
    rejudge: asking.RejudgeFlag = True,
    dry_run: asking.DryRunFlag = False,
    yes: asking.YesFlag = False,
    goal: GoalOption = None,
    as_json: JsonFlag = False,
) -> None:
    """Reword a goal, or change its constraints."""
    if text is None and not (constraint or drop):
        raise InvalidInputError("Say what to change, with --text, --constraint or --drop.")
    output, session = Output(as_json), stored_goal(goal)
    dropped = [asking.chosen(old, session.constraints, "constraint") for old in drop or ()]
    if unknown := [old for old in dropped if old not in session.constraints]:
        listed = "; ".join(session.constraints) or "none"
        raise InvalidInputError(f"{unknown[0]!r} is not a constraint. The goal has: {listed}.")
    kept = [old for old in session.constraints if old not in dropped]
    reply = asking.revise(
        output,
        "update_goal",
        session.goal_slug,
        yes=yes,
        goal_text=text,
        constraints=list(dict.fromkeys([*kept, *(constraint or ())])),
        rejudge=rejudge,
        dry_run=dry_run,
    )
    asking.report(output, reply)


def undo(goal: GoalOption = None, as_json: JsonFlag = False) -> None:
    """Take back the last change. Again, the one before."""
    asking.report(Output(as_json), ask("undo", goal_slug=goal))


def reopen(
    name: Annotated[
        str | None, typer.Argument(metavar="[GOAL]", help="By default, the last one.")
    ] = None,
    as_json: JsonFlag = False,
) -> None:
    """Go on with a finished goal. Its wrap-up is kept."""
    slug = name and slug_for(workspace(), name)
    asking.report(Output(as_json), ask("reopen_goal", goal_slug=slug))


def delete(
    name: Annotated[str, typer.Argument(metavar="GOAL", help="Its slug, or a part of its name.")],
    as_json: JsonFlag = False,
) -> None:
    """Move a goal to the workspace's bin."""
    output = Output(as_json)
    output.reply(ask("delete_goal", goal_slug=slug_for(workspace(), name)), _deleted)
    output.finish()


def _deleted(reply: Json) -> views.Parts:
    yield plain(f"Moved {reply['goal_slug']} to {reply['moved_to']}.")
    yield plain(f"`goalgraph undo --goal {reply['goal_slug']}` brings it back.", "dim")
