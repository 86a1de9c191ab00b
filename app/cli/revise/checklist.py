"""`goalgraph criteria`: shows the checklist, or edits it."""

from typing import Annotated, Any

import typer
from typer.core import TyperCommand

from goalgraph.cli import views
from goalgraph.cli.access import GoalOption, ask, stored_goal
from goalgraph.cli.output import Json, JsonFlag, Output, plain
from goalgraph.cli.revise import asking
from goalgraph.domain.errors import InvalidInputError
from goalgraph.domain.goals.session import Session, progress, spare_criterion
from goalgraph.domain.limits import CHECKLIST_SIZES
from goalgraph.domain.text import counted


class CriteriaCommand(TyperCommand):
    """Typer has no annotation for a pair that may be repeated."""

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        for option in self.params:
            if option.name in ("replace", "weight", "move"):
                option.nargs = 2


def _pairs(metavar: str, help_text: str) -> Any:
    return typer.Option(metavar=metavar, help=f"{help_text} Repeatable.")


def criteria(
    add: Annotated[list[str] | None, typer.Option(metavar="TEXT", help="Add a criterion.")] = None,
    remove: Annotated[
        list[str] | None, typer.Option(metavar="OLD", help="Remove a criterion.")
    ] = None,
    replace: Annotated[list[Any] | None, _pairs("OLD NEW", "Reword or replace one.")] = None,
    tick: Annotated[
        list[str] | None, typer.Option(metavar="OLD", help="Call one covered, whatever pages say.")
    ] = None,
    untick: Annotated[list[str] | None, typer.Option(metavar="OLD", help="Call one open.")] = None,
    weight: Annotated[list[Any] | None, _pairs("OLD WEIGHT", "From 0 to 10; 1 is usual.")] = None,
    move: Annotated[list[Any] | None, _pairs("OLD PLACE", "Move one; 1 is the top.")] = None,
    rejudge: asking.RejudgeFlag = True,
    dry_run: asking.DryRunFlag = False,
    yes: asking.YesFlag = False,
    goal: GoalOption = None,
    as_json: JsonFlag = False,
) -> None:
    """Show the checklist, or edit it. OLD is a criterion's number, its text, or a part of that."""
    output, session = Output(as_json), stored_goal(goal)

    def old(given: str) -> str:
        return asking.criterion_in(session, given)

    corrections = [
        *({"criterion": old(given), "covered": True} for given in tick or ()),
        *({"criterion": old(given), "covered": False} for given in untick or ()),
        *({"criterion": old(w[0]), "weight": _number(w[1], float)} for w in weight or ()),
        *({"criterion": old(m[0]), "place": _number(m[1], int)} for m in move or ()),
    ]
    reply = session.model_dump(include={"criteria"}) | {"progress": progress(session.criteria)}
    for correction in corrections:
        if "error" not in reply:
            reply = ask("correct", goal_slug=session.goal_slug, dry_run=dry_run, **correction)
    if (add or remove or replace) and "error" not in reply:
        removed = list(map(old, remove or ()))
        if asking.can_ask(output) and not (yes or dry_run):
            removed += _swapped_out(session, removed, len(add or ()), output)
        reply = asking.revise(
            output,
            "update_criteria",
            session.goal_slug,
            yes=yes,
            add=add,
            remove=removed,
            replace=[{"old": old(pair[0]), "new": pair[1]} for pair in replace or ()],
            rejudge=rejudge,
            dry_run=dry_run,
        )
    output.reply(reply, _checklist)
    output.finish()


def _number(given: str, kind: type[int] | type[float]) -> float:
    try:
        return kind(given)
    except ValueError:
        wanted = "a whole number" if kind is int else "a number"
        raise InvalidInputError(f"{given!r} is not {wanted}, so nothing was changed.") from None


def _swapped_out(session: Session, removed: list[str], added: int, output: Output) -> list[str]:
    """Asks which criteria make room on a full checklist."""
    staying = [criterion for criterion in session.criteria if criterion.text not in removed]
    texts, swapped = [criterion.text for criterion in session.criteria], list[str]()
    while staying and len(staying) + added > CHECKLIST_SIZES[-1]:
        if not swapped:
            output.show(views.checklist(session.model_dump(include={"criteria"})))
        answer = typer.prompt(
            "The checklist is full. Swap out which criterion?",
            default=str(texts.index(spare_criterion(staying)) + 1),
        )
        swapped.append(asking.chosen(answer, texts, "criterion"))
        staying = [criterion for criterion in staying if criterion.text != swapped[-1]]
    return swapped


def _checklist(reply: Json) -> views.Parts:
    if "model_calls" in reply:
        yield from asking.changed(reply)
        return
    if judged := reply.get("pages_judged"):
        yield plain(f"Scored {counted(judged, 'stored page')} again.", "green")
    yield from views.checklist(reply)
