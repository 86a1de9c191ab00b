"""`goalgraph wrap-up`: finishes a goal, and exports its conclusion."""

from pathlib import Path
from typing import Annotated

import typer
from pydantic import ValidationError
from rich.text import Text

from goalgraph.cli import views
from goalgraph.cli.access import GoalOption, ask, stored_goal, workspace
from goalgraph.cli.output import Json, JsonFlag, Output, plain
from goalgraph.cli.wiki.file_to import FileToOption, YesFlag, checked_wiki, file_wrap_up
from goalgraph.domain.errors import InvalidInputError, describe_faults
from goalgraph.domain.goals.conclusion import WrapUp
from goalgraph.storage.files import unreadable, write_atomically

MARKDOWN_SUFFIXES, HTML_SUFFIXES = (".md", ".markdown"), (".html", ".htm")


def wrap_up(
    draft: Annotated[
        bool, typer.Option("--draft", help="Show it without finishing the goal.")
    ] = False,
    export: Annotated[
        list[Path] | None,
        typer.Option(metavar="FILE", help="Also write it to a .md or .html file. Repeatable."),
    ] = None,
    file_to: FileToOption = None,
    yes: YesFlag = False,
    goal: GoalOption = None,
    as_json: JsonFlag = False,
) -> None:
    """Finish a goal with a cited conclusion, or show a finished goal's again."""
    output = Output(as_json)
    # Checked first, because finishing a goal cannot be undone.
    for path in export or ():
        if path.suffix.lower() not in MARKDOWN_SUFFIXES + HTML_SUFFIXES:
            raise InvalidInputError(f"--export: {path} should end in .md or .html.")
    wiki = None if file_to is None else checked_wiki(file_to)
    slug = stored_goal(goal).goal_slug
    reply = ask("create_wrap_up", goal_slug=slug, draft=draft)
    written = [path for path in export or () if "error" not in reply and _export(slug, reply, path)]
    output.reply(reply, views.wrap_up)
    output.show(Text.assemble("\nWritten to ", plain(str(path))) for path in written)
    output.failed |= len(written) < len(export or ())
    if wiki and "error" not in reply:
        file_wrap_up(wiki, stored_goal(slug).goal_text, report(slug, reply), output, yes=yes)
    output.finish()


def report(slug: str, reply: Json, *, as_html: bool = False) -> str:
    from goalgraph.domain.goals.report import html_report, markdown_report

    try:
        conclusion = WrapUp.model_validate(reply)
    except ValidationError as error:
        raise unreadable(workspace().folder(slug).wrap_up_file, describe_faults(error)) from error
    return (html_report if as_html else markdown_report)(stored_goal(slug), conclusion)


def _export(slug: str, reply: Json, path: Path) -> bool:
    document = report(slug, reply, as_html=path.suffix.lower() in HTML_SUFFIXES)
    try:
        write_atomically(path, document.encode())
    except OSError as error:
        reply.setdefault("warnings", []).append(f"Could not write {path}: {error.strerror}.")
        return False
    return True
