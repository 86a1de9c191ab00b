"""`goalgraph wrap-up --file-to`: files a goal's wrap-up in a folder wiki."""

import os
import sys
from typing import TYPE_CHECKING, Annotated

import typer
from rich.text import Text

from goalgraph.cli.access import ask, workspace
from goalgraph.cli.output import Output, plain
from goalgraph.cli.wiki.suggest import home_view
from goalgraph.domain.errors import InvalidInputError, SourceError
from goalgraph.domain.filing.requests import is_url
from goalgraph.domain.json_values import plain_json

if TYPE_CHECKING:
    from goalgraph.sources.wiki.folder import FolderWiki

FileToOption = Annotated[
    str | None,
    typer.Option(metavar="WIKI", help="Also file the wrap-up in this folder of Markdown."),
]
YesFlag = Annotated[bool, typer.Option("--yes", "-y", help="File it without asking.")]


def checked_wiki(wiki: str) -> "FolderWiki":
    """Call it before the goal is finished, so that a wrong path costs nothing."""
    from goalgraph.sources.wiki.folder import FolderWiki
    from goalgraph.storage.wiki_index import WikiIndex

    if is_url(wiki) or not wiki.strip():
        raise InvalidInputError("--file-to: should be a folder. A GROWI server is only read.")
    if not os.path.isdir(os.path.expanduser(wiki)):  # noqa: PTH111, PTH112 (never raise)
        raise SourceError(f"--file-to: {plain_json(wiki)} is not a folder. Check the path.")
    opened = FolderWiki.open(wiki, WikiIndex(workspace()))
    if not os.access(opened.root, os.W_OK):
        raise SourceError(f"The wiki {opened.root} cannot be written to. Check its permissions.")
    return opened


def file_wrap_up(wiki: "FolderWiki", title: str, text: str, output: Output, *, yes: bool) -> None:
    from goalgraph.sources.wiki.writing import add_page, place_for

    reply = ask("suggest_path", body=text, wiki=str(wiki.root))
    if "error" in reply:
        output.reply(reply)
        return
    home = reply["recommended_home"]
    file, is_there = place_for(wiki.directory(home["path"]), title, text)
    output.show(["", *home_view(reply)])
    output.warn(reply.get("warnings", ()))
    if is_there:
        said = f"It is already filed as {file}"
    elif yes or _agrees(output, f"Write {file}?"):
        add_page(file, text)
        is_there, said = True, f"Filed as {file}"
    else:
        said = "Not filed. The same command asks again, and --yes files it without asking."
    output.reply({"recommended_home": home, "file": str(file), "filed": is_there})
    if not output.as_json:
        output.console.print(plain(said), soft_wrap=True)


def _agrees(output: Output, question: str) -> bool:
    output.notices.print(Text.assemble(plain(question), " [y/N] "), end="")
    answer = sys.stdin.readline() if sys.stdin else ""
    if not (sys.stdin and sys.stdin.isatty()):
        output.notices.print()
    return answer.strip().lower() in ("y", "yes")
