"""`goalgraph ask`: answers a question from what was read."""

import shlex
from typing import Annotated

import typer
from rich.text import Text

from goalgraph.cli import access, views
from goalgraph.cli.access import GoalOption, stored_goal
from goalgraph.cli.output import Json, JsonFlag, Output, plain
from goalgraph.cli.revise.claims import CandidateOption, CriterionOption, pin
from goalgraph.domain.errors import InvalidInputError
from goalgraph.domain.goals.quotes import visible_lines, visible_words
from goalgraph.domain.urls import source_name


def ask(
    words: Annotated[list[str], typer.Argument(metavar="QUESTION")],
    pinned: Annotated[
        int | None,
        typer.Option("--pin", min=1, metavar="N", help="Put quote N into the comparison."),
    ] = None,
    candidate: CandidateOption = None,
    criterion: CriterionOption = None,
    stance: Annotated[str | None, typer.Option(help="for, against or neutral.")] = None,
    goal: GoalOption = None,
    as_json: JsonFlag = False,
) -> None:
    """Answer a question from the pages that you have read."""
    if not pinned and (candidate or criterion or stance):
        raise InvalidInputError("--candidate, --criterion and --stance go with --pin N.")
    output = Output(as_json)
    reply = access.ask("ask", question=" ".join(words), goal_slug=goal)
    output.reply(reply, _view)
    output.finish()
    quotes = reply["citations"] or reply["nearest"]
    if pinned:
        from goalgraph.domain.goals.asking import words_to_pin

        if pinned > len(quotes):
            raise InvalidInputError(f"--pin: there is no quote {pinned}, of {len(quotes)}.")
        cited = quotes[pinned - 1]
        quote = words_to_pin(reply, pinned - 1)
        about = candidate or cited["option"]
        pin(cited["source_url"], quote, about, criterion, stance, goal, as_json)
    elif reply["answer"] is None and not as_json:
        _offer_research(output, reply["question"], goal)


def _offer_research(output: Output, question: str, goal: str | None) -> None:
    named = ["--goal", goal] if goal else []
    command = shlex.join(["goalgraph", "research", "--search", question, *named])
    if stored_goal(goal).finished:
        command = f"{shlex.join(['goalgraph', 'reopen', *named[1:]])} && {command}"
    output.console.print(views.hint(f"To research it: {command}"), soft_wrap=True)


def _view(reply: Json) -> views.Parts:
    for sentence in reply["sentences"]:
        marks = "".join(f"[{place + 1}]" for place in sentence["citations"])
        yield Text.assemble(plain(sentence["text"]), " ", (marks, "cyan"))
    if reply["answer"] is None:
        yield Text("The pages that you have read do not say.")
    cited = {place for sentence in reply["sentences"] for place in sentence["citations"]}
    said = [visible_words(each["quote"]) for each in reply["sentences"] if each["quote"]]
    quotes = [
        (f"[{place + 1}]", _quote(each, said if place in cited else []))
        for place, each in enumerate(reply["citations"] or reply["nearest"])
    ]
    others = "Other passages that come near" if cited else "The nearest passages"
    for title, listed in (("Quotes", quotes[: len(cited)]), (others, quotes[len(cited) :])):
        if listed:
            yield views.heading(title)
            yield views.labelled_list(listed)


def _quote(citation: Json, said: list[str]) -> Text:
    words = Text("\n").join(map(plain, visible_lines(citation["quote"])))
    if said:
        words.highlight_words(said, "bold")
    source = " · ".join(filter(None, (citation["title"], source_name(citation["source_url"]))))
    return Text.assemble(words, "\n", plain(source, "dim"))
