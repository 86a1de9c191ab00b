"""Puts the routes together behind the guard, and serves them on loopback."""

import asyncio
import logging
import mimetypes
import signal
import socket
import threading
from contextlib import suppress
from importlib.metadata import version
from types import FrameType

import uvicorn
from fastapi import FastAPI
from fastapi.staticfiles import StaticFiles

from goalgraph.domain.errors import GoalGraphError, InvalidInputError
from goalgraph.judges.trial import judge_a_sentence
from goalgraph.nodes.services import Services
from goalgraph.runner import Runner
from goalgraph.web import dashboard, model_settings, openapi, queue_routes, research_routes, routes
from goalgraph.web.backend import Backend
from goalgraph.web.credentials import Credentials
from goalgraph.web.guard import Guard
from goalgraph.web.queue import ReadingQueue
from goalgraph.web.replies import handle_failures
from goalgraph.web.research import ResearchRuns

LOOPBACK = "127.0.0.1"
WARM_UP_SECONDS = 15
SILENT_WAIT_SECONDS = 1

logger = logging.getLogger(__name__)


class Server(uvicorn.Server):
    """Listens from the moment that it is made, so its address can be opened before it runs."""

    def __init__(self, services: Services, port: int) -> None:
        self.credentials = Credentials.of(services.settings)
        runner = Runner(services)
        self._backend = Backend(
            runner, self.credentials, ReadingQueue(runner), ResearchRuns(runner)
        )
        self._socket = _listen(port)
        self.url = f"http://{LOOPBACK}:{self._socket.getsockname()[1]}"
        config = uvicorn.Config(
            Guard(_app(self._backend), self.credentials),
            log_level="warning",
            access_log=False,  # addresses in it would be a reading history
            lifespan="off",
            proxy_headers=False,
            server_header=False,
            ws="none",
        )
        super().__init__(config)

    def serve_forever(self) -> None:
        """Until Ctrl-C, after which the requests under way are still answered."""
        services = self._backend.runner.services
        warming = threading.Thread(target=_warm_up, args=[services], daemon=True)
        warming.start()
        self._backend.queue.take_up()
        self._backend.research.take_up()
        with suppress(KeyboardInterrupt):
            self.run([self._socket])
        try:
            # Python aborts if it exits while a model runs. A download is not worth waiting for.
            warming.join(WARM_UP_SECONDS)
        except KeyboardInterrupt:
            _die_of_interrupt()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._backend.stopping.set()  # or it would wait for the streams of changes for ever
        words = "Waiting for the requests under way. Ctrl-C again stops at once."
        notice = asyncio.get_running_loop().call_later(SILENT_WAIT_SECONDS, logger.info, words)
        await super().shutdown(sockets)
        workers = (self._backend.queue, self._backend.research)
        await asyncio.gather(*(asyncio.to_thread(worker.close) for worker in workers))
        notice.cancel()

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        """A second Ctrl-C kills, which the workspace survives. Threads cannot be cancelled."""
        if self.should_exit and sig == signal.SIGINT:
            _die_of_interrupt()
        super().handle_exit(sig, frame)


def _die_of_interrupt() -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    signal.raise_signal(signal.SIGINT)


def _app(backend: Backend) -> FastAPI:
    # Windows' registry may call these plain text, which a browser then refuses to run.
    mimetypes.add_type("text/javascript", ".js")
    # FastAPI's own page for the OpenAPI document loads its scripts from a CDN.
    app = FastAPI(title="goalgraph", version=version("goalgraph"), docs_url=None, redoc_url=None)
    app.state.backend = backend
    app.include_router(routes.router, responses=openapi.FAILURES)
    app.include_router(queue_routes.router, responses=openapi.FAILURES)
    app.include_router(model_settings.router, responses=openapi.FAILURES)
    app.include_router(research_routes.router, responses=openapi.FAILURES)
    app.include_router(dashboard.router)
    # An editable install links each file.
    app.mount("/static", StaticFiles(directory=dashboard.STATIC, follow_symlink=True))
    openapi.describe_operations(app)
    handle_failures(app)
    return app


def _listen(port: int) -> socket.socket:
    try:
        listener = socket.create_server((LOOPBACK, port), backlog=socket.SOMAXCONN)
    except OSError as error:
        raise InvalidInputError(
            f"Cannot listen on port {port}: {(error.strerror or str(error)).partition(' (')[0]}. "
            "If goalgraph is not serving there already, choose another with --port."
        ) from error
    # Connections inherit this. Without it, each reply's body waits 40 ms behind its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _warm_up(services: Services) -> None:
    """A chat model is not called, since that may cost money."""
    try:
        if services.judge.name == "local":
            judge_a_sentence(services.judge)
    except GoalGraphError as error:
        logger.warning("The judge is not ready. %s", error)
