"""What the revising commands share: naming things briefly, and asking before model calls."""

import sys
from collections.abc import Mapping, Sequence
from typing import Annotated, Any

import typer

from goalgraph.cli import views
from goalgraph.cli.access import ask
from goalgraph.cli.output import Json, Output, plain
from goalgraph.domain.errors import InvalidInputError
from goalgraph.domain.goals.session import Session
from goalgraph.domain.settings import Settings
from goalgraph.domain.text import counted, fold
from goalgraph.domain.urls import page_key

YesFlag = Annotated[bool, typer.Option("--yes", "-y", help="Do not ask first.")]
RejudgeFlag = Annotated[
    bool, typer.Option("--rejudge/--no-rejudge", help="Judge the stored pages again to suit.")
]
DryRunFlag = Annotated[
    bool, typer.Option("--dry-run", help="Only say how many pages and model calls it would take.")
]
MOST_CHOICES_SHOWN = 5


def can_ask(output: Output) -> bool:
    return not output.as_json and sys.stdin.isatty()


def revise(output: Output, operation: str, slug: str, *, yes: bool = True, **fields: Any) -> Json:
    """A chat model's calls may cost money, so their number is said before they are made."""
    judges = operation == "rejudge" or fields.get("rejudge")
    if judges and not fields.get("dry_run") and Settings.from_environment().chat.current().model:
        estimate = ask(operation, goal_slug=slug, **fields | {"dry_run": True})
        if estimate.get("model_calls") and not output.as_json:
            output.notices.print(plain(_cost(estimate)))
            if not yes and can_ask(output):
                typer.confirm("Go on?", default=True, abort=True, err=True)
    return ask(operation, goal_slug=slug, **fields)


def _cost(estimate: Json) -> str:
    calls = estimate["model_calls"]
    cost = f"{counted(calls, 'call')} to {estimate['judge']}" if calls else "no model call"
    return f"This judges {counted(estimate['pages'], 'page')} again, which takes {cost}."


def report(output: Output, reply: Json) -> None:
    output.reply(reply, changed)
    output.finish()


def changed(reply: Json) -> views.Parts:
    if "model_calls" in reply:
        yield plain(_cost(reply))
        return
    if (undone := reply.get("undone")) and undone.get("for_good"):
        yield plain("Nothing came back. Undo again to take back the change before.\n")
    elif undone:
        yield plain(f"Took back {undone['description']}.\n", "green")
    if judged := reply.get("pages_judged"):
        yield plain(f"Judged {counted(judged, 'page')} again.", "green")
    yield from views.status(reply)
    if (last := reply["undo"]) and last.get("for_good"):
        yield views.hint("The page is erased for good.")
    elif last:
        yield views.hint(plain(f"`goalgraph undo` takes back {last['description']}.").plain)


def chosen(given: str, texts: Sequence[str], noun: str) -> str:
    """One of `texts`, given whole, by its number, or by a part that no other has."""
    return _chosen(given, {text: text for text in texts}, noun)


def criterion_in(session: Session, given: str) -> str:
    return chosen(given, [criterion.text for criterion in session.criteria], "criterion")


def candidate_in(session: Session, given: str) -> str:
    names = {c.name: "\n".join((c.name, *c.aliases)) for c in session.candidates}
    return _chosen(given, names, "candidate", is_numbered=False)


def page_in(session: Session, given: str) -> str:
    same = (page.url for page in session.pages if page_key(page.url) == page_key(given))
    if "://" in given:  # a whole address is never taken for the start of a longer one
        return next(same, given)
    return _chosen(given, {p.url: f"{p.url}\n{p.title or ''}" for p in session.pages}, "page")


def _chosen(given: str, labels: Mapping[str, str], noun: str, *, is_numbered: bool = True) -> str:
    """What fits nothing is passed on, for the operation to say what there is."""
    wanted = fold(given)
    if exact := [one for one, label in labels.items() if wanted in map(fold, label.split("\n"))]:
        return exact[0]
    # A longer number than any on the list is a part of a text, such as the 2000 of a budget.
    if is_numbered and given.isdecimal() and len(given) <= max(2, len(str(len(labels)))):
        by_number = {str(number): one for number, one in enumerate(labels, 1)}
        if given not in by_number:
            advice = f"Give a number up to {len(labels)}." if labels else "The goal has none."
            raise InvalidInputError(f"There is no {noun} {given}. {advice}")
        return by_number[given]
    found = [one for one, label in labels.items() if wanted and wanted in fold(label)]
    if len(found) > 1:
        shown = "; ".join(map(repr, found[:MOST_CHOICES_SHOWN]))
        raise InvalidInputError(f"{given!r} fits more than one {noun}: {shown}. Give more of it.")
    return found[0] if found else given
