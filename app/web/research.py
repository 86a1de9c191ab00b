"""The research runs that the server has under way. They outlast a tab and a restart."""

import logging
import threading
from collections import Counter
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial

from langgraph.errors import GraphDrained
from langgraph.runtime import RunControl
from langgraph.types import Command

from goalgraph.domain.errors import InvalidInputError
from goalgraph.nodes.research.operation import cut_off_runs
from goalgraph.nodes.state import Json
from goalgraph.runner import Request, Runner
from goalgraph.storage.research_runs import RunFolder
from goalgraph.storage.saver import LONG_RUN, one_off_thread
from goalgraph.web.queue import OUR_FAULT

RUNS_AT_ONCE = 2
SERVED = "-served"

logger = logging.getLogger(__name__)


@dataclass
class _Run:
    slug: str
    thread: str
    folder: RunFolder | None = None
    events: list[Json] = field(default_factory=list)
    is_stopping: bool = False
    review: Json | None = None
    reply: Json | None = None

    @property
    def state(self) -> str:
        if self.reply is not None:
            return "done"
        if self.review is not None:
            return "review"
        return "stopping" if self.is_stopping else "running"


class ResearchRuns:
    """It remembers the latest run of each goal."""

    def __init__(self, runner: Runner) -> None:
        self._runner = runner
        self._runs: dict[str, _Run] = {}
        self._changes = Counter[str]()
        self._lock = threading.RLock()
        self._control = RunControl()
        self._workers = ThreadPoolExecutor(RUNS_AT_ONCE, thread_name_prefix="research")

    def take_up(self) -> None:
        for folder, slug, thread in cut_off_runs(self._runner.services.workspace):
            if thread.endswith(SERVED):
                self._submit(_Run(slug, thread, folder), None)

    def close(self) -> None:
        """Waits for the steps under way. The rest is checkpointed."""
        self._control.request_drain()
        self._workers.shutdown(cancel_futures=True)

    def start(self, slug: str, fields: Json) -> None:
        with self._lock:
            if slug in self._runs and self._runs[slug].reply is None:
                raise InvalidInputError("This goal is being researched. Stop that run first.")
            request = {"operation": "research", "input": fields | {"goal_slug": slug}}
            self._submit(_Run(slug, one_off_thread(LONG_RUN) + SERVED), request)

    def answer(self, slug: str, answer: object) -> None:
        with self._lock:
            run = self._runs.get(slug)
            if run is None or run.review is None:
                raise InvalidInputError("No research of this goal is waiting for a review.")
            run.review = None
            self._submit(run, Command(resume=answer))

    def stop(self, slug: str) -> None:
        with self._lock:
            if (run := self._runs.get(slug)) is None or run.reply is not None:
                return
            run.is_stopping = True
            self._pass_on_stop(run)
            self._changes[slug] += 1

    def view(self, slug: str, after: int = 0) -> Json:
        with self._lock:
            run = self._runs.get(slug)
            if run is None:
                return {"state": "none", "events": [], "review": None, "reply": None}
            events = run.events[after:]
            return {"state": run.state, "events": events, "review": run.review, "reply": run.reply}

    def stamps(self) -> dict[str, int]:
        with self._lock:
            return dict(self._changes)

    def _pass_on_stop(self, run: _Run) -> None:
        if run.is_stopping and run.review is not None:
            self.answer(run.slug, False)
        elif run.is_stopping and run.folder:
            run.folder.cancel()

    def _submit(self, run: _Run, request: Request) -> None:
        with self._lock:
            self._runs[run.slug] = run
            self._changes[run.slug] += 1
        self._workers.submit(self._follow, run, request).add_done_callback(partial(self._end, run))

    def _follow(self, run: _Run, request: Request) -> None:
        with suppress(GraphDrained):
            for step in self._runner.stream(request, thread_id=run.thread, control=self._control):
                if "research" in step or "response" in step:
                    with self._lock:
                        self._note(run, step)
                        self._changes[run.slug] += 1

    def _note(self, run: _Run, step: Json) -> None:
        if event := step.get("research"):
            run.events.append(event)
            if event["event"] == "notice":
                run.folder = RunFolder.named(self._runner.services.workspace, event["run"])
                self._pass_on_stop(run)
        elif "interrupt" in step["response"]:
            run.review = step["response"]["interrupt"]
            self._pass_on_stop(run)
        else:
            run.reply = step["response"]
            if run.folder and not run.events:  # its checkpoints were gone
                run.folder.delete()

    def _end(self, run: _Run, work: Future[None]) -> None:
        if not work.cancelled() and (fault := work.exception()):
            logger.error("Research failed.", exc_info=fault)
            with self._lock:
                run.reply = OUR_FAULT
                self._changes[run.slug] += 1
