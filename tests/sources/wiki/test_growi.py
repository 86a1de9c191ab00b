import shlex
import sys
from collections import Counter

import pytest
from langgraph.checkpoint.sqlite import SqliteSaver

from goalgraph import GoalGraph
from goalgraph.sources.wiki import growi_api
from growi_server import TOKEN, GrowiServer
from support import unavailable
from wikis import TWO_FACTOR, ask

MCP_SERVER = """
import json, os
from mcp.server.mcpserver import MCPServer

server = MCPServer("growi")

@server.tool(name="suggestPath")
def suggest_path(body: str, appName: str = "") -> str:
    path = os.environ["GROWI_ANSWER"] + (appName or body[2:5])
    return json.dumps({"suggestions": [{"path": path}]})

server.run()
"""


def proposed(reply):
    return [candidate["path"] for candidate in reply["candidates"]]


def test_the_local_judge_grades_growis_own_proposals(growi, models):
    growi.suggested = ["/engineering/login/", "/people/", "/engineering/login/passwords/"]
    growi.restricted = {"/engineering/login/sso", "/people/salary"}
    reply = ask("evaluate_paths", TWO_FACTOR, f"{growi.url}/")
    assert [c.get("reason") or c["verdict"] for c in reply["candidates"]] == [
        "personal-area",
        "○",
        "clear-misplacement",
        "△",
    ]
    for route, cost in (("/page", "full_reads"), ("/page-listing/children", "listings")):
        asked = Counter(request.query["path"][0] for request in growi.asked(route))
        assert set(asked.values()) == {1}
        assert len(asked) == reply["cost"][cost]


def test_any_page_can_be_a_parent(growi, models):
    body = "# Guest wifi for events\nFor events, the router gets a second network name."
    assert ask("suggest_path", body, growi.url)["recommended_home"]["path"] == "/stuff/wifi/"


def test_the_trash_and_personal_areas_are_never_entered(walker, monkeypatch):
    monkeypatch.setenv("GROWI_ACCESS_TOKEN", TOKEN)
    walker.home = "/資料 & a+b/x/"
    with GrowiServer({"trash/a": "A", "user/ana/a": "A", "資料 & a+b/x": "X"}) as server:
        reply = ask("suggest_path", TWO_FACTOR, server.url)
    assert reply["trail"][0]["kept"] == ["/資料 & a+b/"]
    assert reply["recommended_home"]["path"] == walker.home


def test_a_memo_alone_is_put_down_to_the_engine(growi, walker, wiki):
    reply = ask("evaluate_paths", TWO_FACTOR + "😀" * 60_000, wiki, growi_url=growi.url)
    assert proposed(reply) == ["/user/ana/memo/"]
    assert "first 100,000" in reply["warnings"][0]
    assert "engine may have failed" in reply["warnings"][1]


def test_a_rate_limit_is_waited_out_for_a_while(growi, walker, monkeypatch):
    monkeypatch.setattr(growi_api, "WAITS", (0, 0))
    growi.mishaps = [(429, "Too Many Requests")] * 2
    assert "error" not in ask("suggest_path", TWO_FACTOR, growi.url)
    growi.mishaps = [(429, "Too Many Requests")] * 3
    assert "limiting the rate" in ask("suggest_path", TWO_FACTOR, growi.url)["error"]["message"]


@pytest.mark.parametrize(
    ("mishap", "said"),
    [
        ((503, {"error": "maintenance"}), "maintenance"),
        ((200, "<html>Sign in</html>"), "as GROWI does"),
        ((500, f"Bad header: Bearer {TOKEN}"), "Bearer [token]"),
    ],
)
def test_a_failure_names_its_cause(growi, walker, mishap, said):
    growi.mishaps = [mishap]
    assert said in ask("suggest_path", TWO_FACTOR, growi.url)["error"]["message"]


def test_a_bad_token_and_a_wiki_without_ai(growi, walker, monkeypatch):
    monkeypatch.setenv("GROWI_ACCESS_TOKEN", "wrong")
    assert "refused the token" in ask("suggest_path", TWO_FACTOR, growi.url)["error"]["message"]
    growi.ai_enabled = False
    assert "AI features" in ask("evaluate_paths", TWO_FACTOR, growi.url)["error"]["message"]


def test_the_token_follows_no_redirect(growi, walker):
    with GrowiServer({}) as other:
        growi.mishaps = [(302, "", {"Location": f"{other.url}/login"})]
        assert "redirect" in ask("suggest_path", TWO_FACTOR, growi.url)["error"]["message"]
    assert other.requests == []


def test_the_token_is_neither_stored_nor_logged(growi, walker, workspace, caplog):
    caplog.set_level("DEBUG")
    growi.suggested = ["/people/"]
    request = {"operation": "evaluate_paths", "input": {"body": TWO_FACTOR, "wiki": growi.url}}
    workspace.mkdir()
    with SqliteSaver.from_conn_string(str(workspace / "every-step.db")) as saver:
        assert "error" not in GoalGraph(checkpointer=saver).invoke(request, thread_id="kept")
    stored = b"".join(file.read_bytes() for file in workspace.rglob("*") if file.is_file())
    assert growi.url.encode() in stored
    assert TOKEN.encode() not in stored
    assert TOKEN not in caplog.text
    assert b"Trust me" not in stored  # the description of a proposal


def test_proposals_come_from_an_mcp_server_or_else_over_http(growi, walker, tmp_path, monkeypatch):
    try:
        import mcp  # noqa: F401
    except ModuleNotFoundError:
        unavailable("The MCP SDK is not installed: pip install '.[mcp]'")
    (script := tmp_path / "server.py").write_text(MCP_SERVER)
    monkeypatch.setenv("GROWI_ANSWER", "/people/")
    monkeypatch.setenv("GOALGRAPH_GROWI_MCP", shlex.join([sys.executable, str(script)]))
    assert proposed(ask("evaluate_paths", TWO_FACTOR, growi.url)) == ["/people/Two/"]
    assert growi.asked("/ai-tools/suggest-path") == []

    growi.suggested = ["/stuff/"]
    named = ask("evaluate_paths", TWO_FACTOR, growi.url, growi_url=growi.url)
    assert proposed(named)[1:] == ["/stuff/"]
    assert "GROWI_BASE_URL_1" in named["warnings"][0]
    for number, url in enumerate([f"{growi.url}/other", f"{growi.url}/"], 1):
        monkeypatch.setenv(f"GROWI_APP_NAME_{number}", f"app{number}")
        monkeypatch.setenv(f"GROWI_BASE_URL_{number}", url)
    assert proposed(ask("evaluate_paths", TWO_FACTOR, growi.url)) == ["/people/app2/"]

    for broken in (str(tmp_path / "absent"), shlex.join([sys.executable, "-c", ""]), growi.url):
        monkeypatch.setenv("GOALGRAPH_GROWI_MCP", broken)
        reply = ask("evaluate_paths", TWO_FACTOR, growi.url)
        assert proposed(reply)[1:] == ["/stuff/"]
        assert "over HTTP instead" in reply["warnings"][0]


def test_a_quoted_program_path_loses_its_quotes():
    split = pytest.importorskip("goalgraph.sources.wiki.growi_mcp").split_command
    line = r""" "C:\Program Files\node.exe" C:\O'Neil\#1.js --in="a b" """
    words = [r"C:\Program Files\node.exe", r"C:\O'Neil\#1.js", "--in=a b"]
    assert split(line, on_windows=True) == words
    assert split(shlex.join(words), on_windows=False) == words


def test_a_wait_that_is_asked_for_is_kept_or_reported(growi, walker, monkeypatch):
    waits = []
    monkeypatch.setattr("goalgraph.sources.wiki.growi_api.sleep", waits.append)
    growi.mishaps = [(429, "Slow down", {"Retry-After": wait}) for wait in ("7", "600")]
    assert "in 10 minutes" in ask("suggest_path", TWO_FACTOR, growi.url)["error"]["message"]
    assert waits == [7]
