"""The doors for agents: MCP, through the SDK's client, and the OpenClaw skill."""

import json
import os
import re
import subprocess
import sys

import anyio
import pytest
import yaml
from mcp import Client, StdioServerParameters
from mcp.shared.exceptions import MCPError
from research_support import add_guides, chat_answer

from goalgraph.nodes.operations import OPERATIONS
from skill_repository import REPORT, Repository
from support import ROOT, cli, json_lines

SKILL = ROOT / "examples" / "openclaw" / "goal-mode" / "SKILL.md"


def talk(conversation, *options):
    arguments = ["-m", "goalgraph", "mcp", *map(str, options)]
    server = StdioServerParameters(command=sys.executable, args=arguments, env=dict(os.environ))

    async def connected():
        async with Client(server) as client:
            await conversation(client)

    anyio.run(connected)


def test_an_agent_runs_a_goal(models):
    text = (ROOT / "examples" / "e-bike" / "2-range-test.md").read_text("utf-8")

    async def conversation(client):
        tools = {tool.name: tool for tool in (await client.list_tools()).tools}
        assert list(tools) == list(OPERATIONS)
        assert tools["evaluate_page"].input_schema["required"] == ["page"]
        assert tools["suggest_next"].annotations.read_only_hint
        assert not tools["create_wrap_up"].annotations.read_only_hint
        assert tools["evaluate_page"].annotations.destructive_hint is False

        await client.call_tool("generate_criteria", {"goal_text": "Choose a folding e-bike"})
        page = {"url": "https://example.org/range", "extracted_text": text}
        judged = await client.call_tool("evaluate_page", {"page": page})
        assert json.loads(judged.content[0].text) == judged.structured_content
        findings = judged.structured_content["findings"]
        assert findings
        assert all(finding["quote"] in text for finding in findings)

        ended = await client.call_tool("create_wrap_up")
        assert (ended.is_error, ended.structured_content["pages_evaluated"]) == (False, 1)

    talk(conversation)
    assert json_lines(cli("status", "--json"))[0]["status"] == "finished"


def test_an_agent_answers_a_review(chat_web, chat_server):
    add_guides(chat_web)
    chat_server.play(chat_answer)

    async def conversation(client):
        paused = await client.call_tool("research", {"review": True, "max_pages": 1})
        answer = {"thread_id": paused.structured_content["thread_id"], "answer": True}
        assert len((await client.call_tool("research", answer)).structured_content["pages"]) == 1

    talk(conversation)


def test_a_failure_is_a_result_and_the_server_keeps_to_its_permissions(tmp_path):
    allowed, other = Repository(tmp_path / "allowed"), Repository(tmp_path / "other")
    allowed.notifier()

    async def conversation(client):
        for tool, arguments, code in (
            ("evaluate_page", {"page": 3}, "invalid_input"),
            ("resume_goal", {}, "goal_not_found"),
            ("skill_evals", other.request()["input"], "forbidden"),
        ):
            result = await client.call_tool(tool, arguments)
            assert (result.is_error, result.structured_content["error"]["code"]) == (True, code)
        with pytest.raises(MCPError, match="Unknown tool: no_such_tool"):
            await client.call_tool("no_such_tool", {})
        result = await client.call_tool("skill_evals", allowed.request()["input"])
        assert result.structured_content["report_path"] == REPORT

    talk(conversation, "--allow", allowed.root)
    assert not (allowed.root / "sent").exists()
    assert not (other.root / REPORT).exists()


def test_an_older_client_shakes_hands_and_hears_nothing_but_protocol(models):
    hello = {
        "protocolVersion": "2024-11-05",
        "capabilities": {},
        "clientInfo": {"name": "older", "version": "1"},
    }
    call = {"name": "generate_criteria", "arguments": {"goal_text": "Choose a folding e-bike"}}
    command = [sys.executable, "-m", "goalgraph", "mcp"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as server:

        def send(**message):
            server.stdin.write(json.dumps({"jsonrpc": "2.0"} | message).encode() + b"\n")
            server.stdin.flush()
            return "id" in message and json.loads(server.stdout.readline())["result"]

        assert send(id=1, method="initialize", params=hello)["protocolVersion"] == "2024-11-05"
        send(method="notifications/initialized")
        (content,) = send(id=2, method="tools/call", params=call)["content"]
        assert json.loads(content["text"])["goal_slug"] == "choose-a-folding-e-bike"
        assert (server.communicate(timeout=120)[0], server.returncode) == (b"", 0)


def test_the_requests_in_the_skill_file_are_answered(client):
    _, front_matter, body = SKILL.read_text("utf-8").split("---\n", 2)
    assert yaml.safe_load(front_matter)["name"] == SKILL.parent.name
    requests = [json.loads(line) for line in re.findall(r'^\{"operation".*', body, re.MULTILINE)]
    replies = [client.graph.invoke(request) for request in requests]
    assert [reply for reply in replies if "error" in reply] == []
    assert replies[-1]["pages_evaluated"] == 1
