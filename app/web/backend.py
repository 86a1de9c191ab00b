"""What the routes share."""

import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Annotated, TypeVar

from anyio import CapacityLimiter, to_thread
from fastapi import Depends, Request

from goalgraph.domain.goals.session import Session
from goalgraph.runner import Runner
from goalgraph.storage.lookup import require_goal
from goalgraph.storage.workspace import Workspace
from goalgraph.web.credentials import Credentials
from goalgraph.web.queue import ReadingQueue
from goalgraph.web.research import ResearchRuns

JOBS_AT_ONCE = 8

T = TypeVar("T")


@dataclass(frozen=True)
class Backend:
    runner: Runner
    credentials: Credentials
    queue: ReadingQueue
    research: ResearchRuns
    stopping: threading.Event = field(default_factory=threading.Event)
    _jobs: CapacityLimiter = field(default_factory=lambda: CapacityLimiter(JOBS_AT_ONCE))

    @property
    def workspace(self) -> Workspace:
        return self.runner.services.workspace

    async def job(self, work: Callable[[], T]) -> T:
        """Slow work has threads of its own, so that a queue of it holds up no view."""
        return await to_thread.run_sync(work, limiter=self._jobs)


async def _backend(request: Request) -> Backend:
    backend: Backend = request.app.state.backend
    return backend


Shared = Annotated[Backend, Depends(_backend)]


def _stored_goal(slug: str, backend: Shared) -> Session:
    return require_goal(backend.workspace.session(slug), slug)


StoredGoal = Annotated[Session, Depends(_stored_goal)]
