"""`goalgraph wrap-up`: finishes a goal, and exports its conclusion."""

from functools import partial
from pathlib import Path
from typing import Annotated

import typer
from pydantic import ValidationError
from rich.text import Text

from goalgraph.cli import views
from goalgraph.cli.access import GoalOption, ask, stored_goal, workspace
from goalgraph.cli.output import Json, JsonFlag, Output, plain
from goalgraph.cli.wiki.file_to import FileToOption, YesFlag, checked_wiki, file_wrap_up
from goalgraph.domain.errors import CorruptWorkspaceError, InvalidInputError, describe_faults
from goalgraph.domain.goals.conclusion import WrapUp
from goalgraph.domain.json_values import json_text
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
    # Checked first, so that a slip does not finish the goal.
    for path in export or ():
        if path.suffix.lower() not in MARKDOWN_SUFFIXES + HTML_SUFFIXES:
            raise InvalidInputError(f"--export: {path} should end in .md or .html.")
    wiki = None if file_to is None else checked_wiki(file_to)
    slug = stored_goal(goal).goal_slug
    reply = ask("create_wrap_up", goal_slug=slug, draft=draft)
    written = [path for path in export or () if "error" not in reply and _export(slug, reply, path)]
    output.reply(reply, partial(_view, slug))
    output.show(Text.assemble("\nWritten to ", plain(str(path))) for path in written)
    output.failed |= len(written) < len(export or ())
    if wiki and "error" not in reply:
        file_wrap_up(wiki, stored_goal(slug).goal_text, report(slug, reply), output, yes=yes)
    output.finish()


def report(slug: str, reply: Json, *, as_html: bool = False) -> str:
    from goalgraph.domain.goals.report import html_report, markdown_report

    return (html_report if as_html else markdown_report)(stored_goal(slug), _parsed(slug, reply))


def _view(slug: str, reply: Json) -> views.Parts:
    from goalgraph.cli import report_view

    try:
        written = _parsed(slug, reply)
    except CorruptWorkspaceError:  # another client's, in a form of its own
        return (plain(f"{key}: {json_text(value)}") for key, value in reply.items())
    return report_view.wrap_up(stored_goal(slug), written)


def _parsed(slug: str, reply: Json) -> WrapUp:
    try:
        return WrapUp.model_validate({"verdict": ""} | reply)
    except ValidationError as error:
        raise unreadable(workspace().folder(slug).wrap_up_file, describe_faults(error)) from error


def _export(slug: str, reply: Json, path: Path) -> bool:
    document = report(slug, reply, as_html=path.suffix.lower() in HTML_SUFFIXES)
    try:
        write_atomically(path, document.encode())
    except OSError as error:
        reply.setdefault("warnings", []).append(f"Could not write {path}: {error.strerror}.")
        return False
    return True
