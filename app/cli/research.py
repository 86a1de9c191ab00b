"""`goalgraph research`: finds and reads pages by itself, and ends with a draft."""

import shlex
from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated

import typer
from rich.text import Text

from goalgraph.cli import views
from goalgraph.cli.access import GoalOption, ask, workspace
from goalgraph.cli.batch import services, stopping_at_once
from goalgraph.cli.loading import importing
from goalgraph.cli.output import Json, JsonFlag, Output, plain
from goalgraph.cli.wrap_up import wrap_up
from goalgraph.domain.errors import InvalidInputError
from goalgraph.domain.text import counted, shorten
from goalgraph.storage.lookup import find_goal, require_open_goal

if TYPE_CHECKING:
    from goalgraph.runner import Request

STOPS = {
    "settled": "Settled: more reading would not change the answer.",
    "budget": "The budget is spent. `goalgraph research` goes on with a new one.",
    "nothing_new": "The searches find nothing new.",
    "cancelled": "Stopped, as you asked.",
}


def research(
    goal_text: Annotated[
        str | None,
        typer.Argument(metavar="[GOAL]", help="A goal to start. By default, the active one."),
    ] = None,
    constraint: Annotated[
        list[str] | None,
        typer.Option("--constraint", "-c", metavar="TEXT", help="A limit to keep. Repeatable."),
    ] = None,
    max_pages: Annotated[int | None, typer.Option(help="The most to add. By default 20.")] = None,
    max_searches: Annotated[int | None, typer.Option(help="By default 30.")] = None,
    max_seconds: Annotated[float | None, typer.Option(help="Nothing is begun later.")] = None,
    search: Annotated[
        list[str] | None,
        typer.Option(metavar="WORDS", help="A search of your own, made first. Repeatable."),
    ] = None,
    review: Annotated[
        bool, typer.Option("--review", help="Ask before each round of reading.")
    ] = False,
    goal: GoalOption = None,
    as_json: JsonFlag = False,
) -> None:
    """Search for what a goal lacks, read the best pages, and show a cited draft."""
    with importing():
        from goalgraph.nodes.research.run import check_backends
        from goalgraph.nodes.validate import checked_request

    output = Output(as_json)
    limits = {"max_pages": max_pages, "max_searches": max_searches, "max_seconds": max_seconds}
    _, fields = checked_request("research", limits | {"search": search, "review": review})
    if goal_text is not None and goal is not None:
        raise InvalidInputError("Give a goal to start, or --goal for a stored one, and not both.")
    if goal_text is None and constraint:
        raise InvalidInputError("--constraint is for a goal that this command starts.")
    if goal_text is not None:
        check_backends(services().settings)  # before a new goal displaces the active one
        started = ask("generate_criteria", goal_text=goal_text, constraints=constraint)
        if "error" in started or not as_json:
            output.reply(started, _checklist)
            output.finish()
        goal = started["goal_slug"]
    slug = require_open_goal(find_goal(workspace(), goal), goal).goal_slug

    if not finish_researching(slug, output):
        request = {"operation": "research", "input": fields | {"goal_slug": slug}}
        _report(_followed(request, None, slug, output), output)
    output.finish()
    if not as_json and workspace().standing(slug)["pages_evaluated"]:
        wrap_up(draft=True, goal=slug)


def finish_researching(slug: str, output: Output) -> bool:
    """Goes on with the goal's runs that were cut off. Returns whether there were any."""
    with importing():
        from goalgraph.nodes.research.operation import cut_off_runs

    has_resumed = False
    for folder, its_slug, thread in cut_off_runs(workspace()):
        if its_slug == slug:
            output.notices.print("Going on with the research that was cut off, within its limits.")
            reply = _followed(None, thread, slug, output)
            if reply.get("error", {}).get("message", "").startswith("thread_id:"):
                folder.delete()  # its checkpoints are gone
                continue
            _report(reply, output)
            has_resumed = True
    return has_resumed


def _report(reply: Json, output: Output) -> None:
    output.reply(reply, _outcome)
    output.failed |= "every_search_failed" in reply and not reply["pages"]


def _followed(request: "Request", thread: str | None, slug: str, output: Output) -> Json:
    with importing():
        from langgraph.types import Command

        from goalgraph.runner import Runner

    runner = Runner(services())
    go_on = f"Stopped. Go on with `goalgraph research --goal {shlex.quote(slug)}`."
    heading: list[Text] = []
    while True:
        status = output.notices.status("Working")
        with stopping_at_once(output, go_on, status.stop), status:
            for step in runner.stream(request, thread_id=thread):
                event = step.get("research")
                if event and event["event"] == "round":  # held back, since it may find no work
                    heading = [Text(f"\nRound {event['round']}", "bold")]
                elif event and ((lines := list(_progress(event))) or event.get("chosen")):
                    for line in (*heading, *lines):
                        output.notices.print(line)
                    heading = []
        reply: Json = step["response"]
        if "interrupt" not in reply:
            return reply
        try:
            answer = _reviewed(reply["interrupt"], output)
        except typer.Abort:
            output.notices.print(Text.assemble("\n", plain(f"{go_on} It will ask this again.")))
            raise typer.Exit(1) from None
        request, thread = Command(resume=answer), reply["thread_id"]


def _reviewed(question: Json, output: Output) -> object:
    pages = question["pages"]
    for number, page in enumerate(pages, 1):
        line = plain(page["title"]), "  ", plain(page["url"], "dim")
        output.notices.print(Text.assemble(f"  {number}. ", *line))
    ask_for = "Enter reads all. Or give numbers, /WORDS to search for those next, or q to stop"
    while True:
        typed = typer.prompt(ask_for, default="", show_default=False, err=True).strip()
        if typed.lower() == "q":
            return False
        picks, _, words = typed.partition("/")
        by_number = {str(number): page["url"] for number, page in enumerate(pages, 1)}
        numbers = picks.replace(",", " ").split()
        if set(numbers) <= by_number.keys():
            kept = [by_number[number] for number in numbers] or None
            return {"pages": kept, "search": [words.strip()[:300]] if words.strip() else []}
        output.notices.print(f"The numbers go from 1 to {len(pages)}.")


def _progress(event: Json) -> Iterator[Text]:
    def line(mark: str, style: str, text: str, note: str) -> Text:
        return Text.assemble(
            (f"  {mark:<8}", style), plain(shorten(text, 70)), "  ", plain(note, "dim")
        )

    match event["event"]:
        case "notice":
            yield plain(event["text"], "dim")
        case "search":
            found = "failed" if event["failure"] else counted(event["hits"], "hit")
            yield line("search", "cyan", event["query"], f"{event['backend']}: {found}")
        case "page" if event["status"] == "added":
            name = event["title"] or event["url"]
            yield line("added", "green", name, f"{event['relevance']} relevance")
        case "page" if event["status"] != "judged":
            yield line("passed", "dim", event["title"] or event["url"], event["reason"])
        case "standing":
            leading = f" · {event['leading']} leads" if event["leading"] else ""
            yield Text.assemble(
                "  ", plain(f"{event['progress']:.0%} of the checklist covered{leading}")
            )


def _checklist(reply: Json) -> views.Parts:
    *parts, _ = views.started(reply)  # less its hint at what to do next
    yield from parts


def _outcome(reply: Json) -> views.Parts:
    searches = f"{len(reply['searches'])} search{'es' * (len(reply['searches']) != 1)}"
    added = counted(len(reply["pages"]), "page")
    why = "Every search failed." if "every_search_failed" in reply else STOPS[reply["stopped"]]
    yield Text(f"\n{added} added, from {searches}. {why}", "bold")
    if reply["pages"]:
        yield Text("`goalgraph undo` takes the whole run back.\n", "dim")
