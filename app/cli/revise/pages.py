"""The commands that list a goal's pages, remove one, and judge them again."""

from typing import Annotated

import typer
from rich.text import Text

from goalgraph.cli import views
from goalgraph.cli.access import GoalOption, ask, stored_goal
from goalgraph.cli.output import JsonFlag, Output, plain
from goalgraph.cli.revise import asking
from goalgraph.domain.goals.session import PageRecord

PAGE = "Its number in `goalgraph pages`, its address, or a part of that or of its title."


def pages(goal: GoalOption = None, as_json: JsonFlag = False) -> None:
    """List the pages that a goal has read, in order."""
    output, records = Output(as_json), stored_goal(goal).pages
    for record in records:
        output.reply(record.model_dump())
    rows = ((f"{number}.", _row(record)) for number, record in enumerate(records, 1))
    output.show([views.labelled_list(rows) if records else "No pages yet."])


def _row(page: PageRecord) -> Text:
    remark = f"{page.relevance} relevance" + ", read by OCR" * page.by_ocr
    title = plain(page.title or page.url, "bold")
    return Text.assemble(title, "  ", plain(remark, "dim"), "\n", plain(page.url, "dim"))


def remove(
    page: Annotated[str, typer.Argument(help=PAGE)],
    forget: Annotated[
        bool, typer.Option("--forget", help="Also erase its text and quotes, for good.")
    ] = False,
    yes: asking.YesFlag = False,
    goal: GoalOption = None,
    as_json: JsonFlag = False,
) -> None:
    """Take a page out of a goal, as if it had never been read."""
    output, session = Output(as_json), stored_goal(goal)
    url = asking.page_in(session, page)
    if forget and not yes and asking.can_ask(output):
        typer.confirm(f"Erase {plain(url).plain} for good?", abort=True, err=True)
    asking.report(output, ask("remove_page", goal_slug=session.goal_slug, url=url, forget=forget))


def rejudge(
    page: Annotated[list[str] | None, typer.Argument(help=f"By default, all. {PAGE}")] = None,
    dry_run: asking.DryRunFlag = False,
    yes: asking.YesFlag = False,
    goal: GoalOption = None,
    as_json: JsonFlag = False,
) -> None:
    """Judge stored pages again, with today's judge and checklist."""
    output, session = Output(as_json), stored_goal(goal)
    urls = [asking.page_in(session, given) for given in page] if page else None
    reply = asking.revise(output, "rejudge", session.goal_slug, yes=yes, urls=urls, dry_run=dry_run)
    asking.report(output, reply)
