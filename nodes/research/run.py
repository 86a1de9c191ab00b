"""What the steps of one run share, and cannot keep in state: its back ends and its files."""

import threading
import time
from collections import defaultdict
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from langgraph.config import get_stream_writer
from pydantic import TypeAdapter, ValidationError

from goalgraph.domain.errors import SourceError
from goalgraph.domain.goals.session import Session
from goalgraph.domain.settings import Settings
from goalgraph.nodes.reading.batch import Batch, Plan
from goalgraph.nodes.research.state import Loop, ReadTask, SearchTask, Stopped, TriedPage
from goalgraph.nodes.services import Services
from goalgraph.sources.document import Document
from goalgraph.sources.listing import Source
from goalgraph.sources.reader import Reader, read_answer
from goalgraph.sources.search import Backend, Folder, Found, Hit, RefusedError, backends
from goalgraph.storage.lookup import require_goal
from goalgraph.storage.research_runs import RunFolder
from goalgraph.storage.workspace import Workspace

if TYPE_CHECKING:
    from goalgraph.sources.guest import Guest

_HITS = TypeAdapter(list[Hit])
_opening = threading.Lock()


@dataclass(frozen=True)
class Run:
    slug: str
    folder: RunFolder
    backends: dict[str, Backend]
    warnings: list[str]
    guest: "Guest"
    _turns: defaultdict[str, threading.Lock] = field(
        default_factory=lambda: defaultdict(threading.Lock)
    )
    _refusals: dict[str, str] = field(default_factory=dict)

    @staticmethod
    def of(state: Loop | SearchTask | ReadTask, services: Services) -> "Run":
        with _opening:
            return _opened(services.settings, state["slug"], state["run"])

    @property
    def is_online(self) -> bool:
        return any(backend.recipient for backend in self.backends.values())

    def halt(self, deadline: float | None) -> Stopped | None:
        """Why nothing more may be begun."""
        if self.folder.is_cancelled:
            return "cancelled"
        return "budget" if deadline is not None and time.time() >= deadline else None

    def search(self, backend: str, query: str) -> Found:
        """One at a time for each back end, so that one which refuses is asked just once."""
        with self._turns[backend]:
            if backend not in self._refusals:
                try:
                    return self.backends[backend].search(query)
                except RefusedError as error:
                    self._refusals[backend] = str(error)
        raise RefusedError(self._refusals[backend])

    def keep_hits(self, number: int, backend: str, hits: list[Hit]) -> list[str]:
        """Returns a warning if it could not."""
        return self.folder.write(f"search-{number:d}-{backend}.json", _HITS.dump_json(hits))

    def hits(self, number: int, backend: str) -> list[Hit] | None:
        try:
            return _HITS.validate_json(self.folder.read(f"search-{number:d}-{backend}.json") or b"")
        except ValidationError:
            return None

    def batch(self, page: TriedPage) -> Batch:
        """Of that one page, with its verdict if it has been judged."""
        source = Source("url", page["url"], page["url"])
        plan = Plan(slug=self.slug, sources=[source], group=self.folder.id)
        return Batch(self.folder.for_page(page["number"]), plan, read_supplied=self._read)

    def _read(self, source: Source) -> Document:
        folder = self.backends.get("folder")
        if isinstance(folder, Folder) and source.value.startswith("file:"):
            return Reader().read(folder.file(source.value))
        if not self.is_online:
            raise SourceError(f"{source.name} is on the web, and this research is offline.")
        return read_answer(self.guest.fetch(source.value))


@lru_cache(maxsize=8)
def _opened(settings: Settings, slug: str, run_id: str) -> Run:
    from goalgraph.sources.guest import Guest

    workspace = Workspace.of(settings)
    ready, warnings = backends_for(require_goal(workspace.session(slug), slug), settings)
    by_name = {backend.name: backend for backend in ready}
    return Run(slug, RunFolder.named(workspace, run_id), by_name, warnings, Guest(settings))


def backends_for(session: Session, settings: Settings) -> tuple[list[Backend], list[str]]:
    from goalgraph.judges.local.language import goal_language

    return backends(settings, goal_language(session.goal_text), _folder_index(settings))


def check_backends(settings: Settings) -> None:
    """Raises unless one at least is set up. It asks none of them anything."""
    backends(settings, "en", _folder_index(settings))


def _folder_index(settings: Settings) -> Path:
    return Workspace.of(settings).cache_file("folder-search.db")


def notice(ready: list[Backend], services: Services) -> str:
    """What leaves the machine, and to whom."""
    said = []
    if recipients := [backend.recipient for backend in ready if backend.recipient]:
        said.append(
            "Searches made of your goal, its checklist, its constraints and the options' names go "
            f"to {' and to '.join(recipients)}. Pages are fetched from their own sites."
        )
    if services.judge.name != "local":
        said.append(f"The goal and the pages' text go to the model {services.judge.name}.")
    return " ".join(said) or "Nothing leaves this machine."


def tell(event: str, **facts: object) -> None:
    """To whoever streams the run."""
    get_stream_writer()({"research": {"event": event, **facts}})
