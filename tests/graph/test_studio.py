"""`langgraph dev`, as Studio uses it, with the real judge."""

import json
import os
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import httpx
import pytest
from langgraph_sdk import Auth, get_sync_client
from search_server import small_web

from goalgraph.web.studio import STUDIO_ORIGINS, identify
from growi_server import TOKEN, GrowiServer
from skill_repository import Repository
from support import ROOT, unavailable

PAGE = ROOT / "examples" / "e-bike" / "2-range-test.md"


PAGES = {"Recipes/Bread": "Flour, water and salt.", "Travel/Trains": "Night trains to Vienna."}
BODY = "# Sourdough\n\nFlour, water, salt and time."
BEARER = {"Authorization": "Bearer the-owners"}


@contextmanager
def dev_server(tmp_path, **settings):
    program = shutil.which("langgraph", path=Path(sys.executable).parent)
    if not program:
        unavailable("The dev server is not installed: pip install '.[studio]'")
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    shutil.copy(ROOT / "langgraph.json", tmp_path)
    log = tmp_path / "server.log"
    offline = {"LANGGRAPH_CLI_NO_ANALYTICS": "1", "LANGGRAPH_NO_VERSION_CHECK": "true"}
    with log.open("w") as output:
        process = subprocess.Popen(
            [program, "dev", "--no-browser", "--no-reload", "--port", str(port)],
            cwd=tmp_path,
            env=os.environ | offline | settings,
            stdout=output,
            stderr=output,
        )
    try:
        url = f"http://127.0.0.1:{port}"
        deadline = time.monotonic() + 120
        while not is_up(url):
            assert process.poll() is None, log.read_text()
            assert time.monotonic() < deadline, log.read_text()
            time.sleep(0.2)
        yield url
    finally:
        process.kill()
        process.wait()


def is_up(url):
    with suppress(httpx.TransportError):
        return httpx.get(f"{url}/ok").is_success
    return False


def test_studio_needs_no_setting(tmp_path, models, workspace):
    studio = {"Origin": STUDIO_ORIGINS[0], "x-auth-scheme": "langsmith"}
    with dev_server(tmp_path) as url, get_sync_client(url=url, headers=studio) as server:
        asked = {"Access-Control-Request-Method": "POST", "Access-Control-Request-Headers": "x-a"}
        for origin, status in ((STUDIO_ORIGINS[0], 200), ("https://example.org", 400)):
            preflight = httpx.options(f"{url}/threads", headers=asked | {"Origin": origin})
            assert preflight.status_code == status
        for foreign in ({"Origin": "https://example.org"}, {"Host": "example.org"}):
            sent = httpx.post(f"{url}/threads", content="{}", headers=studio | foreign)
            assert sent.status_code == 403
        run_a_goal_with_a_reviewed_checklist(server, workspace)


def test_callers_bear_the_token_and_reach_only_what_is_allowed(tmp_path, models):
    closed = Repository(tmp_path / "closed")
    with (
        GrowiServer(PAGES) as ours,
        GrowiServer(PAGES) as theirs,
        dev_server(
            tmp_path,
            GROWI_ACCESS_TOKEN=TOKEN,
            GOALGRAPH_TOKEN="the-owners",
            GOALGRAPH_ALLOW=f"{ours.url}, {Repository(tmp_path / 'open').root}",
        ) as url,
        get_sync_client(url=url, headers=BEARER) as server,
    ):
        for headers in ({}, {"x-auth-scheme": "langsmith"}, {"Authorization": "Bearer guess"}):
            assert httpx.post(f"{url}/threads", json={}, headers=headers).status_code == 401

        def run(operation, **fields):
            request = {"operation": operation, "input": {"body": BODY, **fields}}
            return server.runs.wait(None, "goalgraph", input=request)["response"]

        def drill(wiki):
            return server.runs.wait(None, "drilldown", input={"body": BODY, "wiki": wiki})

        thread = server.threads.create()["thread_id"]
        server.runs.wait(thread, "drilldown", input={"body": BODY, "wiki": theirs.url})
        forged = {"request": {"body": BODY, "wiki": theirs.url}, "visit": "v", "node": "/"}
        refusals = [
            drill(theirs.url),
            drill(str(closed.root)),
            server.runs.wait(thread, "drilldown", command={"update": forged, "goto": "list"}),
            run("suggest_path", wiki=theirs.url),
            run("evaluate_paths", wiki=ours.url, growi_url=theirs.url),
            run("skill_evals", root=str(closed.root)),
        ]
        assert [refusal["error"]["code"] for refusal in refusals] == ["forbidden"] * 6
        assert theirs.requests == []
        assert server.assistants.search(graph_id="research")
        assert drill(ours.url)["descent"]["home"]
        assert TOKEN in str(ours.requests[-1].headers)


def test_research_reads_a_folder_and_the_web_with_no_call_that_the_server_forbids(tmp_path, models):
    (folder := tmp_path / "saved").mkdir()
    shutil.copy(PAGE, folder)
    with small_web() as web:
        texts = sorted(set(PAGE.parent.glob("*.md")) - {PAGE})[:3]
        urls = [web.add(f"/{n}", "An e-bike", t.read_text("utf-8")) for n, t in enumerate(texts)]
        settings = {"GOALGRAPH_SEARCH": "searxng", "GOALGRAPH_SEARCH_URL": web.url}
        with dev_server(tmp_path, **settings) as url, get_sync_client(url=url) as server:

            def run(operation, **fields):
                request = {"operation": operation, "input": fields}
                return server.runs.wait(None, "goalgraph", input=request)["response"]

            run("generate_criteria", goal_text="Choose a folding e-bike")
            thread = server.threads.create()["thread_id"]
            paused = server.runs.wait(thread, "research", input={"max_pages": 1, "review": True})
            assert {page["url"] for page in paused["__interrupt__"][0]["value"]["pages"]} == {*urls}
            done = server.runs.wait(thread, "research", command={"resume": True})["response"]
            assert len(done["pages"]) == len(run("research", max_pages=1)["pages"]) == 1
            assert len(run("read_sources", sources=urls)["results"]) == 3
            refreshed = run("refresh")
            assert (refreshed["checked"], refreshed["changes"]) == (3, [])

    # In the same folder, a server would take up the runs that the killed one last saved.
    (elsewhere := tmp_path / "second").mkdir()
    settings = {"GOALGRAPH_SEARCH": "folder", "GOALGRAPH_SEARCH_URL": str(folder)}
    with dev_server(elsewhere, **settings) as url, get_sync_client(url=url) as server:
        (page,) = server.runs.wait(None, "research", input={})["response"]["pages"]
        assert page["url"] == (folder / PAGE.name).as_uri()


def test_without_a_token_another_machine_is_refused_whatever_name_it_gives():
    scope = {"headers": [(b"host", b"localhost:2024")]}
    assert identify(scope | {"client": ("::1", 1)})
    with pytest.raises(Auth.exceptions.HTTPException, match="GOALGRAPH_TOKEN"):
        identify(scope | {"client": ("192.0.2.7", 1)})


def test_only_guarded_graphs_are_served_and_only_to_studio():
    config = json.loads((ROOT / "langgraph.json").read_text())
    assert {path.partition(":")[0] for path in config["graphs"].values()} == {
        "goalgraph.graph.served"
    }
    assert config["http"]["cors"]["allow_origins"] == list(STUDIO_ORIGINS)


def run_a_goal_with_a_reviewed_checklist(server, workspace):
    thread = server.threads.create()["thread_id"]

    def run(operation, context=None, **fields):
        request = {"operation": operation, "input": fields}
        return server.runs.wait(thread, "goalgraph", input=request, context=context)

    paused = run("generate_criteria", {"review_criteria": True}, goal_text="Choose an e-bike")
    proposed = paused["__interrupt__"][0]["value"]["criteria"]
    assert not (workspace / "goal-mode").exists()
    edited = ["Real-world range on hills", *proposed[-3:]]
    started = server.runs.wait(thread, "goalgraph", command={"resume": edited})
    assert started["response"] == {"criteria": edited, "goal_slug": "choose-an-e-bike"}

    assert run("fly")["response"]["error"]["code"] == "invalid_input"
    page = {
        "url": "https://example.org/range",
        "title": "",
        "extracted_text": PAGE.read_text("utf-8"),
    }
    assert run("evaluate_page", page=page)["response"]["findings"]
    assert run("update_criteria", add=["Colour"])["response"]["changes"]["added"] == 1
    assert run("resume_goal")["response"]["pages_evaluated"] == 1
    assert run("create_wrap_up")["response"]["key_learnings"]
