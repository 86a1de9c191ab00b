"""The pages that wait to be read. They are on the disk, so they outlast a tab and a restart."""

import logging
import threading
from collections import Counter
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial

from langgraph.errors import GraphDrained
from langgraph.runtime import RunControl

from goalgraph.domain.errors import InvalidInputError
from goalgraph.domain.json_values import plain_json
from goalgraph.nodes.reading.batch import Batch, Plan
from goalgraph.nodes.reading.replies import cancelled_reply
from goalgraph.nodes.state import Json
from goalgraph.runner import Runner
from goalgraph.sources.listing import Source
from goalgraph.storage.batches import BatchFolder
from goalgraph.web.replies import dashboard_words

MOST_ENDED_BATCHES = 200
SHOWN_FIELDS = {"error", "skipped", "reason", "message", "copy_of", "relevance", "reasoning"}
OUR_FAULT = {
    "error": {"code": "internal_error", "message": "goalgraph failed. See the server's log."}
}

logger = logging.getLogger(__name__)


@dataclass
class _Entry:
    batch: Batch
    begun: set[int] = field(default_factory=set)
    results: dict[int, Json] = field(default_factory=dict)
    unread: dict[int, Source] = field(default_factory=dict)
    """Failures and duplicates, with their bytes, so that they can be tried again."""
    hidden: set[int] = field(default_factory=set)
    last_reply: Json | None = None

    def items(self) -> list[Json]:
        cancelled = self.batch.is_cancelled
        numbers = (number for number in range(self.batch.size) if number not in self.hidden)
        return [self._item(number, cancelled) for number in numbers]

    def _item(self, number: int, cancelled: bool) -> Json:
        name = plain_json(self.batch.plan.sources[number].name)
        item = {"batch": self.batch.id, "number": number, "source": name, "title": name}
        item["again"] = self.batch.plan.again
        if result := self.results.get(number):
            reply, item["title"] = result["reply"], result["title"]
        elif self.last_reply is not None:
            reply = self.last_reply
        elif number in self.begun:
            return item | {"state": "reading", "reply": None}
        elif cancelled:
            reply = cancelled_reply(name)
        else:
            return item | {"state": "waiting", "reply": None}
        return item | {"state": "done", "reply": _outline(reply)}


def _outline(reply: Json) -> Json:
    shown = {key: reply[key] for key in reply.keys() & SHOWN_FIELDS}
    if error := shown.get("error"):
        shown["error"] = error | {"message": dashboard_words(error["message"])}
    if warnings := reply.get("warnings"):
        shown["warnings"] = list(map(dashboard_words, warnings))
    return shown


class ReadingQueue:
    """Reads one batch at a time, so pages are stored in the order that they were added."""

    def __init__(self, runner: Runner) -> None:
        self._runner = runner
        self._entries: list[_Entry] = []
        self._changes = Counter[str]()
        self._lock = threading.Lock()
        self._control = RunControl()
        self._worker = ThreadPoolExecutor(1, thread_name_prefix="reading")

    def take_up(self) -> None:
        """Goes on with what was queued when the server last stopped."""
        for batch in Batch.stored(self._runner.services.workspace):
            if batch.plan.queued:
                self._enqueue(batch)

    def close(self) -> None:
        """Waits for the pages under way. The rest stay on the disk."""
        self._control.request_drain()
        self._worker.shutdown(cancel_futures=True)

    def add(self, plan: Plan) -> Batch:
        folder = BatchFolder.new(self._runner.services.workspace)
        with Batch.begun(folder, plan.model_copy(update={"queued": True})) as batch:
            pass
        self._enqueue(batch)
        return batch

    def items(self, slug: str) -> list[Json]:
        return [item for entry in self._of(slug) for item in entry.items()]

    def cancel(self, slug: str, batch_id: str | None = None) -> None:
        for entry in [self._entry(slug, batch_id)] if batch_id else self._of(slug):
            if entry.last_reply is None:
                entry.batch.cancel()
        self._changed(slug)

    def clear(self, slug: str) -> None:
        """Forgets the outcomes so far."""
        for entry in self._of(slug):
            entry.hidden |= {item["number"] for item in entry.items() if item["state"] == "done"}
        with self._lock:
            self._entries = [e for e in self._entries if len(e.hidden) < e.batch.size]
        self._changed(slug)

    def retry(self, slug: str, batch_id: str, number: int) -> Batch:
        """A duplicate is read to replace the stored page, if that has changed."""
        entry = self._entry(slug, batch_id)
        if (source := entry.unread.pop(number, None)) is None:
            raise InvalidInputError(f"number: {number} is no failure or duplicate of that batch.")
        entry.hidden.add(number)
        plan = entry.batch.plan
        again = plan.again or "error" not in entry.results[number]["reply"]
        return self.add(plan.model_copy(update={"sources": [source], "again": again}))

    def stamps(self) -> dict[str, int]:
        """For each goal, a number that grows whenever its items change."""
        with self._lock:
            return dict(self._changes)

    def _of(self, slug: str) -> list[_Entry]:
        with self._lock:
            return [entry for entry in self._entries if entry.batch.plan.slug == slug]

    def _entry(self, slug: str, batch_id: str) -> _Entry:
        for entry in self._of(slug):
            if entry.batch.id == batch_id:
                return entry
        raise InvalidInputError("batch: is not in this goal's queue.")

    def _changed(self, slug: str) -> None:
        with self._lock:
            self._changes[slug] += 1

    def _enqueue(self, batch: Batch) -> None:
        entry = _Entry(batch, results={r.number: r.model_dump() for r in batch.results()})
        with self._lock:
            stale = [e for e in self._entries if e.last_reply is not None][:-MOST_ENDED_BATCHES]
            self._entries = [e for e in self._entries if e not in stale] + [entry]
        self._changed(batch.plan.slug)
        self._worker.submit(self._read, entry).add_done_callback(partial(self._end, entry))

    def _read(self, entry: _Entry) -> None:
        with suppress(GraphDrained):
            for step in self._runner.read(entry.batch, self._control):
                if begun := step.get("begun"):
                    entry.begun.add(begun["number"])
                elif result := step.get("result"):
                    number, reply = result["number"], result["reply"]
                    if "error" in reply or reply.get("reason") == "duplicate":
                        entry.unread[number] = entry.batch.source(number)
                    entry.results[number] = result
                elif "response" in step:
                    entry.last_reply = step["response"] if "error" in step["response"] else {}
                else:
                    continue
                self._changed(entry.batch.plan.slug)

    def _end(self, entry: _Entry, work: Future[None]) -> None:
        if not work.cancelled() and (fault := work.exception()):
            logger.error("Reading a batch failed.", exc_info=fault)
            entry.last_reply = OUR_FAULT
            self._changed(entry.batch.plan.slug)
