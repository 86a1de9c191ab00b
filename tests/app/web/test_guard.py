import re
import socket
import stat

import httpx
import pytest

from goalgraph.domain.errors import InvalidInputError
from goalgraph.domain.settings import Settings
from goalgraph.sources.allowed import Allowed
from goalgraph.web import credentials, dashboard, guard, routes
from goalgraph.web.credentials import Credentials
from growi_server import GrowiServer
from skill_repository import REPORT, Repository
from support import GOAL, SLUG
from web_support import running_server
from wikis import PAGES

START = {"operation": "generate_criteria", "input": {"goal_text": GOAL}}
BODY = "The login page needs a second factor."


@pytest.fixture
def stranger(served):
    with httpx.Client(base_url=served.url, trust_env=False) as http:
        yield http


def test_every_route_with_data_needs_the_token(served, stranger, started):
    token, before = served.server.credentials.token, started.files()
    closed = [
        (method, re.sub(r"\{\w+\}", SLUG, route.path))
        for route in (*routes.router.routes, *dashboard.router.routes)
        for method in route.methods
        if route.path not in ("/", "/docs", "/sign-in")
    ]
    assert ("POST", "/api/run") in closed
    for method, path in closed:
        for given in (b"", b"Bearer", b"Bearer x", "Bearer é".encode(), f"Basic {token}"):
            headers = {"Authorization": given}
            response = stranger.request(method, f"{path}?token={token}", headers=headers)
            assert (response.status_code, response.headers["www-authenticate"]) == (401, "Bearer")
    assert stranger.get("/static/%2E%2E/guard.py").status_code == 404
    assert token not in stranger.get("/").text
    assert started.files() == before


def test_foreign_hosts_and_origins_are_refused_even_with_the_token(served, workspace):
    port = httpx.URL(served.url).port
    for header, value in (
        ("Host", f"example.org:{port}"),
        ("Host", f"127.0.0.1.example.org:{port}"),
        ("Host", f"localhost:{port}@example.org"),
        ("Origin", "https://example.org"),
        ("Origin", "null"),
        ("Origin", f"http://127.0.0.1:{port + 1}"),
        ("Origin", f"chrome-extension://{'a' * 32}"),
    ):
        for method, path in (("POST", "/api/run"), ("OPTIONS", "/api/run"), ("GET", "/")):
            response = served.http.request(method, path, json=START, headers={header: value})
            assert (response.status_code, response.json()["error"]["code"]) == (403, "forbidden")
            assert "access-control-allow-origin" not in response.headers
    assert not (workspace / "goal-mode").exists()
    own = {"Host": f"localhost:{port}", "Origin": f"http://localhost:{port}"}
    assert served.http.post("/api/run", json=START, headers=own).status_code == 200


def test_the_extension_may_call_across_origins_but_needs_the_token(stranger):
    origin = {"Origin": guard.EXTENSION_ORIGIN}
    asked, refused = (stranger.request(m, "/api/goals", headers=origin) for m in ("OPTIONS", "GET"))
    assert (asked.status_code, refused.status_code) == (204, 401)
    assert refused.headers["access-control-allow-origin"] == guard.EXTENSION_ORIGIN


def test_pages_come_under_a_strict_policy(stranger):
    policy = stranger.get("/").headers["content-security-policy"]
    assert "default-src 'none'" in policy
    assert not re.search(r"unsafe|http|\*", policy)


def test_bodies_are_limited_whether_or_not_they_state_their_size(served, stranger, monkeypatch):
    monkeypatch.setattr(guard, "MAX_BODY_BYTES", 2_000)
    for body in (b" " * 2_001, iter([b" " * 1_500] * 2)):
        response = served.http.post("/api/run", content=body)
        assert response.status_code == 413
        assert "2,000 bytes" in response.json()["error"]["message"]
    assert stranger.post("/sign-in", json={"code": "x" * 1_000}).status_code == 413


def half_a_request(served):
    client = socket.create_connection(("127.0.0.1", httpx.URL(served.url).port), timeout=120)
    client.sendall(
        b"POST /api/run HTTP/1.1\r\nHost: localhost\r\nContent-Length: 99\r\n"
        b"Authorization: Bearer %s\r\nExpect: 100-continue\r\n\r\n"
        % served.server.credentials.token.encode()
    )
    go_on = b"HTTP/1.1 100 Continue\r\n\r\n"
    assert client.recv(len(go_on)) == go_on
    client.sendall(b'{"operation"')
    return client


def test_a_client_that_hangs_up_half_way_is_no_fault(capfd, judge):
    with running_server() as served:
        half_a_request(served).close()
    assert "Traceback" not in capfd.readouterr().err


def test_a_body_that_stalls_is_given_up_but_a_stream_is_not(served, started, monkeypatch):
    monkeypatch.setattr(guard, "LONGEST_STALL_SECONDS", 0.3)
    with served.http.stream("GET", "/api/changes") as stream:
        with half_a_request(served) as client:
            assert b" 408 " in client.recv(99)
        started.read()
        assert any(SLUG in line for line in stream.iter_lines())


def test_a_code_gives_the_token_once_and_not_for_long(served, stranger, monkeypatch):
    keys = served.server.credentials
    code = {"code": keys.new_code()}
    assert stranger.post("/sign-in", json=code).json() == {"token": keys.token}
    assert stranger.post("/sign-in", json=code).status_code == 401
    monkeypatch.setattr(credentials, "CODE_SECONDS", -1)
    assert stranger.post("/sign-in", json={"code": keys.new_code()}).status_code == 401


def test_the_token_is_made_once_and_kept_private():
    first = Credentials.of(Settings.from_environment())
    assert stat.S_IMODE(first.file.stat().st_mode) == 0o600
    first.file.chmod(0o644)
    assert Credentials.of(Settings.from_environment()).token == first.token
    assert stat.S_IMODE(first.file.stat().st_mode) == 0o600
    first.file.write_text("")
    assert len(Credentials.of(Settings.from_environment()).token) == len(first.token) > 40


def test_a_kept_token_is_read_where_nothing_can_be_locked():
    first = Credentials.of(Settings.from_environment())
    lock = first.file.with_name("token.lock")
    lock.unlink(missing_ok=True)
    lock.mkdir()
    assert Credentials.of(Settings.from_environment()).token == first.token


def test_a_token_that_is_set_is_not_stored(monkeypatch, workspace):
    monkeypatch.setenv("GOALGRAPH_TOKEN", "my-own")
    assert Credentials.of(Settings.from_environment()).accepts("bearer my-own")
    assert not workspace.exists()
    monkeypatch.setenv("GOALGRAPH_TOKEN", "two words")
    with pytest.raises(InvalidInputError, match="GOALGRAPH_TOKEN"):
        Credentials.of(Settings.from_environment())


def test_by_default_no_folder_or_wiki_is_reached(served, wiki, growi):
    for operation, fields in (
        ("skill_evals", {"root": str(wiki)}),
        ("suggest_path", {"wiki": str(wiki)}),
        ("evaluate_paths", {"wiki": growi.url}),
    ):
        response = served.run(operation, body=BODY, **fields)
        assert response.status_code == 403
        assert "--allow" in response.json()["error"]["message"]
    assert growi.requests == []


def test_only_the_allowed_folders_are_reached_and_no_program_runs(tmp_path, judge):
    inside, outside = Repository(tmp_path / "open" / "a"), Repository(tmp_path / "open-not")
    inside.notifier()
    (tmp_path / "open" / "link").symlink_to(outside.root)
    with running_server(tmp_path / "open") as served:
        assert served.http.post("/api/run", json=inside.request()).json()["report_path"] == REPORT
        for root in ("open-not", "open/link", "open/../open-not", "open/\0", "missing"):
            assert served.run("skill_evals", root=f"{tmp_path}/{root}").status_code == 403
    assert not (inside.root / "sent").exists()
    assert not (outside.root / REPORT).exists()


def test_growis_token_goes_only_to_the_allowed_wiki(walker, wiki, growi):
    with GrowiServer(PAGES) as other, running_server(wiki, f"{growi.url}/") as served:
        assert served.run("suggest_path", body=BODY, wiki=growi.url).status_code == 200
        for url in (other.url, f"{growi.url}/other"):
            assert served.run("suggest_path", body=BODY, wiki=url).status_code == 403
            asked = served.run("evaluate_paths", body=BODY, wiki=str(wiki), growi_url=url)
            assert asked.status_code == 403
        assert other.requests == []


@pytest.mark.parametrize("place", ["", "no/such/folder", "https://me:secret@example.org"])
def test_a_bad_allowance_is_refused_at_start_up(place):
    with pytest.raises(InvalidInputError, match="--allow") as refusal:
        Allowed.of([place])
    assert "secret" not in str(refusal.value)
