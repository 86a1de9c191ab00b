"""A real `goalgraph serve` on loopback, and a real Chromium to use it with."""

import os
import shutil
import threading
from contextlib import contextmanager
from dataclasses import dataclass

import httpx
import pytest

from goalgraph.domain.settings import Settings
from goalgraph.nodes.services import Services
from goalgraph.sources.allowed import Allowed
from goalgraph.web import routes
from goalgraph.web.server import Server
from support import unavailable

# Chromium would otherwise call its maker's servers.
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
# Without a graphics card, it would emulate one.
QUIET += ["--disable-gpu", "--disable-software-rasterizer"]


@dataclass
class Served:
    server: Server
    thread: threading.Thread
    http: httpx.Client
    """Bears the token."""

    @property
    def url(self):
        return self.server.url

    @property
    def link(self):
        return f"{self.url}/#token={self.server.credentials.token}"

    def run(self, operation, **fields):
        return self.http.post("/api/run", json={"operation": operation, "input": fields})

    def stop(self):
        self.server.should_exit = True
        self.thread.join()


@contextmanager
def running_server(*allow, port=0):
    """In this process, so it judges with the `judge` fixture if the test has it."""
    server = Server(
        Services(Settings.from_environment(), allowed=Allowed.of(map(str, allow))), port
    )
    thread = threading.Thread(target=server.serve_forever, daemon=True)
    thread.start()
    headers = {"Authorization": f"Bearer {server.credentials.token}"}
    with httpx.Client(base_url=server.url, headers=headers, timeout=120, trust_env=False) as http:
        served = Served(server, thread, http)
        try:
            http.get("/")
            yield served
        finally:
            served.stop()


@pytest.fixture
def served(workspace, judge, monkeypatch):
    """With the scripted judge."""
    monkeypatch.setattr(routes, "POLL_SECONDS", 0.05)  # each change, and each stop, waits for it
    with running_server() as served:
        yield served


@pytest.fixture
def served_with_models(workspace, models):
    with running_server() as served:
        yield served


@pytest.fixture(scope="session")
def chromium_path():
    names = filter(
        None, (os.environ.get("GOALGRAPH_TEST_CHROMIUM"), "chromium", "chromium-browser")
    )
    return next(filter(None, map(shutil.which, names)), None) or unavailable(
        "Chromium is not installed. Install it, or name it in GOALGRAPH_TEST_CHROMIUM."
    )


@pytest.fixture(scope="module")
def playwright(chromium_path):
    """For a module only: it keeps an event loop running, which later tests must not find."""
    from playwright.sync_api import sync_playwright

    with sync_playwright() as driver:
        yield driver


def said(option, words, **meaning):
    return {"option": option, "quote": f"The {option} {words}.", **meaning}
