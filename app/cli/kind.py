"""`goalgraph kind`: says what kind of page each source is."""

from rich.padding import Padding
from rich.text import Text

from goalgraph.cli.batch import SourcesArgument, listed, reporting, services
from goalgraph.cli.loading import importing
from goalgraph.cli.output import Json, JsonFlag, Output, plain
from goalgraph.cli.views import Parts


def kind(sources: SourcesArgument, as_json: JsonFlag = False) -> None:
    """Say whether each page is a wall, a document, a quiz, or none of those."""
    with importing():
        from goalgraph.reading import Result, route_sources

    output = Output(as_json)
    pages = listed(sources)

    def show(result: Result) -> None:
        output.reply(result.reply, _route)

    with reporting(output, show, len(pages), "Stopped.") as report:
        route_sources(services(), pages, report)
    output.finish()


def _route(reply: Json) -> Parts:
    verdict = (f"  {reply['page_kind']}", "cyan"), (f"  {reply['confidence']:.2f}", "dim")
    yield Text.assemble(plain(reply["source"], "bold"), *verdict)
    for fact in reply["evidence"]:
        yield Padding.indent(plain(fact, "dim"), 2)
