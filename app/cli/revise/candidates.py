"""`goalgraph candidate`: the person's word on one option."""

from typing import Annotated, Any

import typer

from goalgraph.cli.access import GoalOption, stored_goal
from goalgraph.cli.output import JsonFlag, Output
from goalgraph.cli.revise import asking
from goalgraph.domain.errors import InvalidInputError


def _constraint(help_text: str) -> Any:
    return typer.Option(metavar="CONSTRAINT", help=help_text)


def candidate(
    name: Annotated[str, typer.Argument(help="Its name, or a part of it.")],
    add: Annotated[bool, typer.Option("--add", help="Add it, and look for it in pages.")] = False,
    alias: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="With --add, another name of it.")
    ] = None,
    dismiss: Annotated[bool, typer.Option("--dismiss", help="It is no option.")] = False,
    merge_into: Annotated[
        str | None, typer.Option(metavar="NAME", help="It is the same as this candidate.")
    ] = None,
    rename: Annotated[str | None, typer.Option(metavar="NAME", help="Its new name.")] = None,
    meets: Annotated[str | None, _constraint("Rule that it meets this constraint.")] = None,
    breaks: Annotated[str | None, _constraint("Rule that it breaks this one.")] = None,
    unknown: Annotated[str | None, _constraint("Rule that this one is not settled.")] = None,
    choose: Annotated[
        bool | None, typer.Option("--choose/--unchoose", help="It is your choice, or no longer.")
    ] = None,
    note: Annotated[str | None, typer.Option(metavar="TEXT", help="With --choose, why.")] = None,
    rejudge: asking.RejudgeFlag = True,
    dry_run: asking.DryRunFlag = False,
    yes: asking.YesFlag = False,
    goal: GoalOption = None,
    as_json: JsonFlag = False,
) -> None:
    """Add, dismiss, merge, rename or choose a candidate, or rule on a constraint for it."""
    output, session = Output(as_json), stored_goal(goal)
    rulings = {"met": meets, "broken": breaks, "unknown": unknown}
    wishes: list[dict[str, Any]] = [
        {"status": status, "constraint": asking.chosen(text, session.constraints, "constraint")}
        for status, text in rulings.items()
        if text is not None
    ]
    others = {
        "add": add or None,
        "dismiss": dismiss or None,
        "merge_into": merge_into and asking.candidate_in(session, merge_into),
        "rename": rename,
        "choose": choose,
    }
    wishes += [{field: value} for field, value in others.items() if value is not None]
    if len(wishes) > 1 or not (wishes or note):
        raise InvalidInputError(
            "Give one of --add, --dismiss, --merge-into, --rename, --meets, --breaks, --unknown "
            "and --choose."
        )
    reply = asking.revise(
        output,
        "correct",
        session.goal_slug,
        yes=yes,
        candidate=name if add else asking.candidate_in(session, name),
        aliases=alias,
        note=note,
        rejudge=add and rejudge,
        dry_run=dry_run,
        **(wishes[0] if wishes else {}),
    )
    asking.report(output, reply)
