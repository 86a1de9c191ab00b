"""Reads a batch of sources into a goal.

Each page's evaluate_page request has a thread of its own, which pauses before it would store
anything and goes on in the page's turn. So pages are judged side by side yet stored in order, and
a verdict that was given before a crash is not asked for again.
"""

from collections.abc import Sequence
from contextvars import Context
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache

from langchain_core.runnables import RunnableConfig
from pydantic import BaseModel, Field, ValidationError

from goalgraph.domain.errors import GoalGraphError, SourceError
from goalgraph.domain.goals.evaluation import duplicate_reply
from goalgraph.domain.goals.events import find_page
from goalgraph.domain.json_values import plain_json
from goalgraph.domain.settings import ChatSettings
from goalgraph.domain.text import one_line
from goalgraph.graph.main import Graph, build_graph
from goalgraph.nodes.services import Services
from goalgraph.nodes.state import Json
from goalgraph.nodes.validate import GraphInput
from goalgraph.reading.kinds import route
from goalgraph.reading.results import Report, Result, skipped_reply, with_warnings
from goalgraph.sources.document import Document
from goalgraph.sources.listing import Source
from goalgraph.sources.reader import Reader
from goalgraph.storage.batches import BatchFolder
from goalgraph.storage.checkpoints import WorkspaceSaver

PAUSED = "paused"
ANSWERED = "answered"


def page_thread(folder: BatchFolder, item: int) -> str:
    return f"{folder.id}/{item}"


# A server reads many batches of one page, and building a graph takes as long as running it.
@lru_cache(maxsize=1)
def _main_graph(services: Services) -> Graph:
    return build_graph(lambda: services)


@lru_cache(maxsize=1)
def _routing_graph(services: Services) -> Graph:
    """The local rules look for walls under any judge, so that a page costs one call."""
    settings = replace(services.settings, chat=ChatSettings())
    return build_graph(lambda: Services(settings))


class _Note(BaseModel):
    """What `prepare` leaves for `finish`."""

    title: str
    warnings: list[str] = Field(default_factory=list)
    reply: Json | None = None
    redirected_to: str | None = None


@dataclass
class Reading:
    services: Services
    slug: str
    sources: Sequence[Source]
    folder: BatchFolder
    saver: WorkspaceSaver
    report: Report
    reader: Reader = field(default_factory=Reader)
    _notes: dict[int, _Note] = field(default_factory=dict)

    @cached_property
    def _graph(self) -> Graph:
        return _main_graph(self.services).copy({"checkpointer": self.saver})

    def prepare(self, item: int) -> str:
        # The local judge keeps every core busy alone. Asked in turn, it also knows the last page.
        pause = "read_refs" if self.services.judge.name == "local" else "persist"
        note = self._notes[item] = self._kept_note(item) or self._begin(item, pause)
        self.folder.write(f"{item}.json", note.model_dump_json().encode())
        return ANSWERED if note.reply else PAUSED

    def finish(self, item: int, status: str) -> None:
        note = self._notes.pop(item, None) or self._kept_note(item)
        if note and status == PAUSED and self.saver.get_tuple(self._config(item)):
            # An earlier page of its own wave may be the one that it leads to.
            name, target = self.sources[item].name, note.redirected_to
            duplicate = self._duplicate(name, known_as=target) if target else None
            note.reply = duplicate or self._run(item, None)
        if note is None or note.reply is None:  # it could not be saved, or has been deleted
            note = self._begin(item, pause=None)
        reply = with_warnings(note.reply or {}, [*note.warnings, *self.saver.warnings])
        self.report(Result(number=item, total=len(self.sources), title=note.title, reply=reply))
        self.saver.delete_thread(page_thread(self.folder, item))
        self.folder.remove(f"{item}.json")

    def _kept_note(self, item: int) -> _Note | None:
        try:
            return _Note.model_validate_json(self.folder.read(f"{item}.json") or b"")
        except ValidationError:
            return None

    def _begin(self, item: int, pause: str | None) -> _Note:
        source = self.sources[item]
        note = _Note(title=one_line(source.name))
        try:
            note.reply = (
                self._duplicate(source.name) if source.kind in ("url", "captured") else None
            )
            if note.reply is None:
                document = self.reader.read(source)
                note.warnings = plain_json(document.warnings)
                note.redirected_to = document.redirected_to
                note.reply = self._refusal(document)
            if note.reply is None:
                page = document.page(source.name)
                note.title = page.title
                fields = plain_json({"goal_slug": self.slug, "page": page.model_dump()})
                note.reply = self._run(item, {"operation": "evaluate_page", "input": fields}, pause)
        except GoalGraphError as error:
            note.reply = plain_json(error.reply())
        return note

    def _duplicate(self, url: str, known_as: str | None = None) -> Json | None:
        """Saves fetching a page that the goal has, and knows one that a short link leads to."""
        session = self.services.workspace.session(self.slug)
        earlier = session and find_page(session, known_as or url)
        return duplicate_reply(url, earlier) if earlier else None

    def _refusal(self, document: Document) -> Json | None:
        """The reply for a document that is not to be judged."""
        if document.could_be_wall:
            routed = route(_routing_graph(self.services), document)
            if "error" in routed:
                return routed
            if routed["page_kind"] == "login_or_blocked":
                return skipped_reply("login_or_blocked", document.url)
        if document.failure:
            raise SourceError(document.failure)
        if document.obstacle:
            return skipped_reply(document.obstacle, document.url)
        if document.redirected_to:
            return self._duplicate(document.url, known_as=document.redirected_to)
        return None

    def _config(self, item: int) -> RunnableConfig:
        return {"configurable": {"thread_id": page_thread(self.folder, item)}}

    def _run(self, item: int, request: GraphInput | None, pause: str | None = None) -> Json | None:
        """Starts a request, or goes on with the paused one. None while it is paused."""
        # In a fresh context, or LangGraph would run it as a subgraph of the batch.
        state = Context().run(
            lambda: self._graph.invoke(
                request,
                self._config(item),
                interrupt_before=[pause] if pause else None,
                # Nothing before the pause has an effect, so one checkpoint there is enough.
                durability="exit" if pause else "sync",
            )
        )
        reply: Json | None = (state or {}).get("response")
        return reply
