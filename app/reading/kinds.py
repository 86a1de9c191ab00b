"""Routes sources by kind. It stores nothing, so it needs no checkpoints."""

from collections.abc import Sequence
from contextvars import Context
from dataclasses import dataclass, field

from goalgraph.domain.errors import SourceError
from goalgraph.graph.batch import run_batch
from goalgraph.graph.main import Graph, build_graph
from goalgraph.nodes.services import Services
from goalgraph.nodes.state import Json
from goalgraph.nodes.validate import GraphInput
from goalgraph.reading.results import Report, Result
from goalgraph.sources.document import Document
from goalgraph.sources.formats import page_probe
from goalgraph.sources.listing import Source
from goalgraph.sources.reader import Reader


def route(graph: Graph, document: Document) -> Json:
    request: GraphInput = {
        "operation": "pw_page_kind_route",
        "input": {"url": document.url, "page_probe": page_probe(document)},
    }
    # In a fresh context, or LangGraph would run it as a subgraph, into the batch's checkpoints.
    reply: Json = Context().run(lambda: graph.invoke(request))["response"]
    return reply


def route_sources(services: Services, sources: Sequence[Source], report: Report) -> None:
    run_batch(_Routing(build_graph(lambda: services), sources, report), len(sources))


@dataclass
class _Routing:
    graph: Graph
    sources: Sequence[Source]
    report: Report
    reader: Reader = field(default_factory=Reader)
    replies: dict[int, Json] = field(default_factory=dict)

    def prepare(self, item: int) -> str:
        try:
            document = self.reader.read(self.sources[item])
            reply = route(self.graph, document)
            if document.failure and reply.get("page_kind") == "unknown":
                raise SourceError(document.failure)
        except SourceError as error:
            reply = error.reply()
        self.replies[item] = reply
        return "routed"

    def finish(self, item: int, status: str) -> None:
        name = self.sources[item].name
        reply = self.replies.pop(item) | {"source": name}
        self.report(Result(number=item, total=len(self.sources), title=name, reply=reply))
