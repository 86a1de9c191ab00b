"""`goalgraph kind`: says what kind of page each source is."""

from concurrent.futures import ThreadPoolExecutor

from rich.padding import Padding
from rich.text import Text

from goalgraph.cli.batch import SourcesArgument, listed, reporting, services
from goalgraph.cli.loading import importing
from goalgraph.cli.output import Json, JsonFlag, Output, plain
from goalgraph.cli.views import Parts
from goalgraph.domain.errors import GoalGraphError, SourceError
from goalgraph.domain.results import Result


def kind(sources: SourcesArgument, as_json: JsonFlag = False) -> None:
    """Say whether each page is a wall, a document, a quiz, or none of those."""
    with importing():
        from goalgraph.graph.batch import AT_ONCE
        from goalgraph.nodes.reading.batch import shared_reader
        from goalgraph.nodes.reading.steps import page_kind

    output, pages, judging = Output(as_json), listed(sources), services()

    def route(number: int) -> Result:
        name = pages[number].name
        try:
            document = shared_reader().read(pages[number])
            reply = page_kind(document, judging)
            if document.failure and reply["page_kind"] == "unknown":
                raise SourceError(document.failure)
        except GoalGraphError as error:
            reply = error.reply()
        return Result(number=number, total=len(pages), title=name, reply=reply | {"source": name})

    def show(result: Result) -> None:
        output.reply(result.reply, _route)

    with (
        reporting(output, show, len(pages), "Stopped.") as report,
        ThreadPoolExecutor(AT_ONCE) as pool,
    ):
        for result in pool.map(route, range(len(pages))):
            report(result)
    output.finish()


def _route(reply: Json) -> Parts:
    verdict = (f"  {reply['page_kind']}", "cyan"), (f"  {reply['confidence']:.2f}", "dim")
    yield Text.assemble(plain(reply["source"], "bold"), *verdict)
    for fact in reply["evidence"]:
        yield Padding.indent(plain(fact, "dim"), 2)
