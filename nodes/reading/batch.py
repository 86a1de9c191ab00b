"""A batch of sources, and how far each has got.

Graph state holds a source's number and status. Its text is here, in memory, and what would cost
something to get again (a verdict, a result) is also in the batch's folder, to outlive a kill.
"""

import json
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import cache
from typing import ClassVar, Self
from weakref import WeakValueDictionary

from pydantic import BaseModel, Field, ValidationError

from goalgraph.domain.errors import InvalidInputError
from goalgraph.domain.goals.page import Page
from goalgraph.domain.results import Result
from goalgraph.domain.urls import page_key
from goalgraph.nodes.state import Json
from goalgraph.sources.document import Document
from goalgraph.sources.listing import Source
from goalgraph.sources.reader import Reader
from goalgraph.storage.batches import BatchFolder
from goalgraph.storage.origins import Origin
from goalgraph.storage.workspace import Workspace

PLAN = "plan.json"
CANCELLED = "cancelled"


@cache
def shared_reader() -> Reader:
    """One for the process, so that all of its batches are polite to a host together."""
    return Reader()


class Plan(BaseModel):
    slug: str
    sources: list[Source]
    again: bool = False
    """Whether a page that has changed replaces the stored one."""
    address: str | None = None
    """What the one source is to be stored under."""
    group: str | None = None
    """Pages of one group are undone together."""
    queued: bool = False
    """Whether a server takes it up when it starts."""


class Draft(BaseModel):
    """A source on its way into the goal."""

    title: str
    page: Page | None = None
    own_url: str | None = None
    """Of a file that is stored under an address which it only names, such as a canonical link."""
    redirected_to: str | None = None
    is_supplied: bool = False
    origin: Origin = Field(default_factory=Origin)
    warnings: list[str] = Field(default_factory=list)
    calls: list[Json] = Field(default_factory=list)
    """The judge's verdict, as the tool calls that store it."""
    reply: Json | None = None


@dataclass(eq=False)
class Batch:
    folder: BatchFolder
    plan: Plan
    read_supplied: Callable[[Source], Document] | None = None
    """Reads its sources, if a search or a page supplied them and so stricter rules hold."""
    warnings: list[str] = field(default_factory=list)
    documents: dict[int, Document] = field(default_factory=dict)
    drafts: dict[int, Draft] = field(default_factory=dict)
    _results: dict[int, Result] = field(default_factory=dict)
    _cancelled: threading.Event = field(default_factory=threading.Event)
    _is_held: bool = False

    _live: ClassVar[WeakValueDictionary[str, "Batch"]] = WeakValueDictionary()
    """How a door hands the graph what is never stored, such as the password in an address."""

    def __post_init__(self) -> None:
        self._live[str(self.folder.path)] = self

    @classmethod
    def find(cls, folder: BatchFolder) -> "Batch | None":
        return cls._live.get(str(folder.path)) or cls._load(folder)

    @classmethod
    def stored(cls, workspace: Workspace) -> list["Batch"]:
        """Oldest first."""
        return [batch for folder in BatchFolder.all(workspace) if (batch := cls.find(folder))]

    @classmethod
    def _load(cls, folder: BatchFolder) -> Self | None:
        try:
            return cls(folder, Plan.model_validate(json.loads(folder.read(PLAN) or b"")))
        except ValueError:
            return None

    @classmethod
    @contextmanager
    def begun(cls, folder: BatchFolder, plan: Plan) -> Iterator[Self]:
        """A new batch, stored and held."""
        batch = cls(folder, plan)
        with batch.held():
            batch._store_plan()
            yield batch

    @contextmanager
    def held(self) -> Iterator[None]:
        """Keeps other processes from taking it up."""
        if self._is_held:
            yield
            return
        with self.folder.claimed() as is_free:
            if not is_free:
                raise InvalidInputError(f"batch: {self.id} is being read by another process.")
            self._is_held = True
            try:
                yield
            finally:
                self._is_held = False

    @property
    def id(self) -> str:
        return self.folder.id

    @property
    def size(self) -> int:
        return len(self.plan.sources)

    @property
    def is_held(self) -> bool:
        return self._is_held

    def wave(self, head: int, most: int) -> range:
        """It ends before a source that it already holds, which would be judged a second time."""
        seen = set()
        for source in self.plan.sources[head : head + most]:
            key = page_key(source.name)
            if key in seen:
                break
            seen.add(key)
        return range(head, head + len(seen))

    def source(self, number: int) -> Source:
        source = self.plan.sources[number]
        if source.kind in ("url", "file", "fault") or source.data:
            return source
        return replace(source, data=self.folder.read(f"{number}.piped") or b"")

    def draft(self, number: int) -> Draft | None:
        if number not in self.drafts:
            try:
                self.drafts[number] = Draft.model_validate_json(self._file(f"{number}.verdict"))
            except ValidationError:
                return None
        return self.drafts[number]

    def keep_verdict(self, number: int) -> None:
        self.folder.write(f"{number}.verdict", self.drafts[number].model_dump_json().encode())

    def result(self, number: int) -> Result | None:
        if number not in self._results:
            try:
                self._results[number] = Result.model_validate_json(self._file(f"{number}.result"))
            except ValidationError:
                return None
        return self._results[number]

    def results(self) -> list[Result]:
        return [result for number in range(self.size) if (result := self.result(number))]

    def keep_result(self, result: Result) -> None:
        number = result.number
        self._results[number] = result
        self.folder.write(f"{number}.result", result.model_dump_json().encode())
        self.folder.remove(f"{number}.verdict")
        self.drafts.pop(number, None)
        self.documents.pop(number, None)

    def cancel(self) -> None:
        self._cancelled.set()
        if self.folder.read(PLAN):
            self.folder.write(CANCELLED, b"yes")

    @property
    def is_cancelled(self) -> bool:
        return self._cancelled.is_set() or bool(self.folder.read(CANCELLED))

    def _file(self, name: str) -> bytes:
        return self.folder.read(name) or b""

    def _store_plan(self) -> None:
        for number, source in enumerate(self.plan.sources):
            if source.data:
                self.warnings += self.folder.write(f"{number}.piped", source.data)
        if self.warnings:
            return
        sources = [replace(source, data=b"") for source in self.plan.sources]
        self.plan.sources = sources  # a long queue of uploads waits on the disk
        # Not pydantic's JSON, which cannot hold a file name that is not Unicode.
        stored = self.plan.model_dump(exclude={"sources"}) | {"sources": _rows(sources)}
        self.warnings += self.folder.write(PLAN, json.dumps(stored).encode())


def _rows(sources: Sequence[Source]) -> list[Json]:
    rows = (vars(source.fit_to_store()) for source in sources)
    return [{key: value for key, value in row.items() if key != "data"} for row in rows]


def discard(folder: BatchFolder) -> None:
    with folder.claimed():
        folder.remove(PLAN)  # first: with a plan and no results, a batch would begin again
        folder.remove(*folder.names())
