"""`goalgraph wiki suggest`: shows a document's home, and the way there."""

from collections.abc import Iterator
from typing import Annotated

import typer
from rich.console import RenderableType
from rich.padding import Padding
from rich.text import Text
from rich.tree import Tree

from goalgraph.cli.access import ask
from goalgraph.cli.output import Json, JsonFlag, Output, plain
from goalgraph.domain.filing import paths
from goalgraph.domain.filing.requests import BEAM, DEEPEST, MAX_BEAM, MAX_DEPTH

WikiOption = Annotated[
    str, typer.Option("--wiki", metavar="WIKI", help="A folder of Markdown, or a GROWI address.")
]
BeamOption = Annotated[
    int, typer.Option(min=1, max=MAX_BEAM, help="How many children are read at each level.")
]
DepthOption = Annotated[int, typer.Option(min=1, max=DEEPEST, help="The most levels to descend.")]


def suggest(
    document: Annotated[
        str, typer.Argument(metavar="DOC", help="A Markdown file, or - for standard input.")
    ],
    wiki: WikiOption,
    beam: BeamOption = BEAM,
    max_depth: DepthOption = MAX_DEPTH,
    as_json: JsonFlag = False,
) -> None:
    """Find a document's home in a wiki."""
    from goalgraph.sources.wiki.documents import read_body

    output = Output(as_json)
    body = read_body(document)
    output.reply(ask("suggest_path", body=body, wiki=wiki, beam=beam, max_depth=max_depth), _view)
    output.finish()


def home_view(reply: Json) -> Iterator[RenderableType]:
    home = reply["recommended_home"]
    new = " (a new folder)" if home["is_new"] else ""
    yield Text.assemble(("Home: ", "bold"), plain(home["path"], "bold green"), new)
    yield Padding.indent(plain(home["reason"]), 2)


def _view(reply: Json) -> Iterator[RenderableType]:
    yield from home_view(reply)
    if alternatives := reply["suggestions"][1:]:
        yield Text("\nAlternatives", "bold")
    for place in alternatives:
        yield Padding.indent(plain(place["path"]), 2)
        yield Padding.indent(plain(place["description"], "dim"), 4)
    yield Text("\nDescent", "bold")
    yield _descent(reply["trail"], reply["recommended_home"])
    if reply["depth_cap_hit"]:
        yield Text("The depth guard was hit. Raise --max-depth to go further.", "yellow")


def _descent(trail: list[Json], home: Json) -> Tree:
    """Each level's shortlist, with the way taken in bold."""
    taken = {stop["path"] for stop in trail}

    def label(path: str) -> Text:
        name = plain(paths.last_name(path) or path, "bold" if path in taken else "dim")
        if path == home["path"]:
            name.append("  ← new home" if home["is_new"] else "  ← home", "not dim green")
        return name

    branches = {paths.ROOT: Tree(label(paths.ROOT))}
    for stop in trail:
        branches |= {path: branches[stop["path"]].add(label(path)) for path in stop["kept"]}
    if home["is_new"]:
        branches[trail[-1]["path"]].add(label(home["path"]))
    return branches[paths.ROOT]
