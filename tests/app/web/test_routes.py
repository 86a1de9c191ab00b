import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from goalgraph.domain.errors import ModelError
from goalgraph.nodes.operations import OPERATIONS
from site_server import serving
from support import CRITERIA, GOAL, SLUG, TEXT, opinion, page

PAGES = f"/api/goals/{SLUG}/pages"
ARTICLE = (
    '<html><meta charset="shift_jis"><title>Test für Räder</title>'
    '<link rel="canonical" href="https://example.org/elsewhere">'
    f"<article><p>{TEXT}</p><p>{'We rode it to work and back for a month. ' * 20}</p></article>"
)
LOGIN = (
    "<html><title>Sign in</title><h1>Sign in to continue</h1>"
    '<form><input type="email"><input type="password"><button>Sign in</button></form>'
)


def code(response):
    return response.status_code, response.json()["error"]["code"]


def only_reply(response):
    (result,) = response.json()["results"]
    return result["reply"]


def test_run_gives_the_reply_of_any_other_door(served, client):
    assert served.run("generate_criteria", goal_text=GOAL).json()["criteria"] == CRITERIA
    response = served.run("evaluate_page", page=page(1))
    assert (response.status_code, response.json()) == (200, client.read(2))
    assert served.run("resume_goal").json() == served.http.get(f"/api/goals/{SLUG}").json()


def test_each_failure_has_its_status(served, started):
    assert code(served.run("nothing")) == (400, "invalid_input")
    assert code(served.run("resume_goal", goal_slug="nope")) == (404, "goal_not_found")
    started.judge.opinions += [ModelError("It is down."), ZeroDivisionError("private")]
    assert code(served.run("evaluate_page", page=page())) == (502, "model_error")
    crashed = served.run("evaluate_page", page=page())
    assert code(crashed) == (500, "internal_error")
    assert "private" not in crashed.text
    started.ask("create_wrap_up")
    assert code(served.run("resume_goal", goal_slug=SLUG)) == (409, "goal_finished")
    assert code(served.http.post(PAGES, params={"name": "a.md"})) == (409, "goal_finished")
    started.path("session.json").write_text("{")
    assert code(served.http.get(f"/api/goals/{SLUG}")) == (500, "corrupt_workspace")
    listed = served.http.get("/api/goals").json()
    assert (listed["goals"], len(listed["warnings"])) == ([], 1)


def test_bad_requests_are_named(served, started):
    for body, cause in (
        (b"", "not JSON"),
        (b"[1]", "not an object"),
        (b'{"operation": "\xff"}', "not UTF-8"),
        (b"[" * 100_000, "levels deep"),
    ):
        response = served.http.post("/api/run", content=body)
        assert code(response) == (400, "invalid_input")
        assert cause in response.json()["error"]["message"]
    assert code(served.http.get("/api/nothing")) == (404, "invalid_input")
    assert code(served.http.get("/api/run")) == (405, "invalid_input")
    assert code(served.http.get("/api/goals/%2E%2E")) == (400, "invalid_input")
    assert "limit" in served.http.get(PAGES, params={"limit": 0}).json()["error"]["message"]
    assert code(served.http.post(PAGES)) == (400, "invalid_input")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_request_as_windows_saves_it(served, encoding):
    request = {"operation": "generate_criteria", "input": {"goal_text": "Räder wählen"}}
    body = json.dumps(request, ensure_ascii=False).encode(encoding)
    assert served.http.post("/api/run", content=body).json()["goal_slug"] == "räder-wählen"
    assert served.http.get("/api/goals/räder-wählen").json()["goal_text"] == "Räder wählen"


def test_looking_changes_nothing(served, started):
    started.read(1, opinion([0.9]))
    started.read(2, opinion([0.0, 0.4]))
    started.start("another goal")
    before = started.files()

    goals = served.http.get("/api/goals").json()["goals"]
    assert {goal["goal_slug"]: goal["active"] for goal in goals} == {
        SLUG: False,
        "another-goal": True,
    }
    listed = served.http.get(PAGES, params={"offset": 1}).json()
    (oldest,) = listed["pages"]
    assert (listed["total"], oldest["url"]) == (2, page(1)["url"])
    assert oldest["criteria_relevance"][0] == {"criterion": CRITERIA[0], "relevance": 0.9}
    assert [(f["quote"], f["criterion"]) for f in oldest["findings"]] == [(TEXT[:32], CRITERIA[0])]
    found = served.http.get(PAGES, params={"url": f"{page(1)['url']}?utm_source=x"}).json()
    assert found == {"total": 1, "pages": [oldest]}
    hits = served.http.get("/api/search", params={"q": 'batteries "', "goal": SLUG}).json()["hits"]
    assert hits[0]["text"] == TEXT[:32]
    assert started.files() == before


def test_a_page_without_an_event_still_has_its_findings(served, started):
    started.read()
    next(started.path("events").glob("*evaluate-page.json")).unlink()
    (row,) = served.http.get(PAGES).json()["pages"]
    assert (row["criteria_relevance"], row["findings"][0]["text"]) == ([], TEXT[:32])


def test_a_page_is_fetched_or_taken_as_the_browser_shows_it(served, started):
    with serving() as site:
        site.pages["/open"] = (200, {}, ARTICLE.replace("shift_jis", "utf-8").encode())
        served.http.post(PAGES, params={"url": f"{site.url}/open"})
        behind_a_login = {"url": f"{site.url}/members"}
        served.http.post(PAGES, params=behind_a_login, content=ARTICLE.replace("71 km", "64 km"))
        again = served.http.post(PAGES, params=behind_a_login, content=LOGIN)
        wall = served.http.post(PAGES, params={"url": f"{site.url}/login"}, content=LOGIN)
        assert [request.path for request in site.requests] == ["/open"]
    assert [(stored["url"], stored["title"]) for stored in started.json()["pages"]] == [
        (f"{site.url}/open", "Test für Räder"),
        (f"{site.url}/members", "Test für Räder"),
    ]
    assert only_reply(again)["reason"] == "duplicate"
    assert only_reply(wall)["reason"] == "login_or_blocked"


def test_a_dropped_file_is_a_page_or_a_list_of_them(served, started):
    def drop(name, content):
        return served.http.post(PAGES, params={"name": name}, content=content)

    assert only_reply(drop("my notes.md", TEXT.encode("utf-16")))["findings"]
    assert only_reply(drop("my notes.md", TEXT.encode("utf-16")))["reason"] == "duplicate"
    assert "a.png is a damaged picture" in only_reply(drop("a.png", b"\x89PNG"))["error"]["message"]
    assert "no text" in only_reply(drop("empty.txt", b""))["error"]["message"]
    with serving() as site:
        site.pages["/a"] = (200, {}, ARTICLE.encode())
        results = drop("urls.txt", f"{site.url}/gone\n{site.url}/a\n").json()["results"]
    assert [(result["source"], "error" in result["reply"]) for result in results] == [
        (f"{site.url}/gone", True),
        (f"{site.url}/a", False),
    ]
    assert len(started.json()["pages"]) == 2


def test_no_file_of_the_server_is_read(served, started, tmp_path):
    (secret := tmp_path / "secret.md").write_text(TEXT)
    for query in ({"url": secret.as_uri()}, {"url": str(secret)}, {"name": str(secret)}):
        assert "error" in only_reply(served.http.post(PAGES, params=query))
    served.http.post(PAGES, params={"name": "urls.txt"}, content=f"{secret.as_uri()}\n{secret}")
    assert all(TEXT not in path.read_text() for path in started.path("pages").glob("*"))


def test_the_stream_tells_of_another_doors_page_and_ends_with_the_server(served, started):
    with served.http.stream("GET", "/api/changes") as stream:
        lines = filter(None, stream.iter_lines())
        assert [next(lines), next(lines)] == ["event: ready", "data: {}"]
        started.read()
        assert any(line == f'data: {{"goal_slug": "{SLUG}"}}' for line in lines)
        served.stop()
        assert "event: ready" not in list(lines)


def test_twenty_clients_at_once_lose_nothing(served, started):
    def send(number):
        return served.run("evaluate_page", page=page(number % 20)).json()

    with ThreadPoolExecutor(20) as clients:
        replies = list(clients.map(send, range(40)))
    assert [reply for reply in replies if "error" in reply or "warnings" in reply] == []
    assert sum("findings" in reply for reply in replies) == len(started.json()["pages"]) == 20


def test_the_openapi_document_describes_every_operation(served):
    response = served.http.get("/openapi.json")
    schemas = response.json()["components"]["schemas"]
    assert [request["title"] for request in schemas["Request"]["oneOf"]] == list(OPERATIONS)
    references = {part.partition('"')[0] for part in response.text.split("/schemas/")[1:]}
    assert references <= set(schemas)
    assert all(path.startswith("/api/") for path in response.json()["paths"])
    stream = response.json()["paths"]["/api/changes"]["get"]["responses"]
    assert list(stream["default"]["content"]) == ["application/json"]
    assert "itemSchema" not in response.text  # which OpenAPI 3.1 lacks
