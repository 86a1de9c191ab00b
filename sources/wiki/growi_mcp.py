"""Calls the suggestPath tool of a GROWI MCP server. It needs the `mcp` extra."""

import json
import os
import shlex
from pathlib import Path
from typing import TextIO

import anyio
import httpx2
from mcp import Client, StdioServerParameters, stdio_client
from mcp.shared.exceptions import MCPError
from mcp.types import CallToolResult, TextContent

from goalgraph.domain.errors import SourceError
from goalgraph.domain.filing.requests import is_url

TOOL = "suggestPath"


def call_suggest_path(server: str, arguments: dict[str, str], timeout: float) -> str:
    """`server` is an address, or a command that speaks on its standard streams. Returns JSON."""
    try:
        # A server's own log may show its token, so it is not passed on.
        with Path(os.devnull).open("w") as log:
            result = anyio.run(_call, server, arguments, timeout, log)
    except* (
        MCPError,
        OSError,
        ValueError,
        httpx2.HTTPError,
        anyio.BrokenResourceError,
        anyio.ClosedResourceError,
    ) as failures:
        cause: BaseException = failures
        while isinstance(cause, BaseExceptionGroup):
            cause = cause.exceptions[0]
        raise SourceError(str(cause) or type(cause).__name__) from None
    text = "".join(part.text for part in result.content if isinstance(part, TextContent))
    if result.is_error:
        raise SourceError(text or f"{TOOL} failed")
    return text or json.dumps(result.structured_content)


async def _call(
    server: str, arguments: dict[str, str], timeout: float, log: TextIO
) -> CallToolResult:
    with anyio.fail_after(timeout):
        async with Client(server if is_url(server) else stdio_client(_command(server), log)) as mcp:
            return await mcp.call_tool(TOOL, arguments)


def split_command(line: str, *, on_windows: bool) -> list[str]:
    words = shlex.shlex(line, posix=True)
    words.whitespace_split, words.commenters = True, ""
    if on_windows:  # a backslash or an apostrophe is part of a path there
        words.escape, words.quotes = "", '"'
    return list(words)


def _command(server: str) -> StdioServerParameters:
    program, *arguments = split_command(server, on_windows=os.name == "nt")
    own = {name: value for name, value in os.environ.items() if name.startswith("GROWI_")}
    return StdioServerParameters(command=program, args=arguments, env=own)
