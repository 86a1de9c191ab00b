"""`goalgraph serve` and `goalgraph mcp`: the doors that stay open."""

import sys
import threading
from importlib.util import find_spec
from typing import TYPE_CHECKING, Annotated
from urllib.parse import quote

import typer

from goalgraph.cli.loading import importing
from goalgraph.domain.errors import InvalidInputError
from goalgraph.domain.settings import Settings

if TYPE_CHECKING:
    from goalgraph.nodes.services import Services
    from goalgraph.web.server import Server

DEFAULT_PORT = 4625

AllowOption = Annotated[
    list[str] | None,
    typer.Option(
        metavar="FOLDER|URL",
        help="A folder or a wiki that requests may name, besides GOALGRAPH_ALLOW. Repeatable.",
    ),
]


def serve(
    port: Annotated[
        int, typer.Option(min=0, max=65_535, metavar="N", help="0 takes any free one.")
    ] = DEFAULT_PORT,
    no_open: Annotated[bool, typer.Option("--no-open", help="Do not open a browser.")] = False,
    allow: AllowOption = None,
) -> None:
    """Serve the dashboard and the HTTP API on this machine, with the models kept warm."""
    services = _services(allow)
    with importing():
        from goalgraph.web.server import Server

    server = Server(services, port)
    _announce(server)
    if not no_open:
        import webbrowser

        # In a thread, since some browsers do not return until they are closed.
        link = f"{server.url}/#code={server.credentials.new_code()}"
        threading.Thread(target=webbrowser.open, args=[link], daemon=True).start()
    server.serve_forever()


def _announce(server: "Server") -> None:
    typer.echo(f"Serving on {server.url} (stop with Ctrl-C)")
    typer.echo(f"The token is in {server.credentials.file or 'GOALGRAPH_TOKEN'}")
    if sys.stdout.isatty():  # a log should not hold it
        link = f"{server.url}/#token={quote(server.credentials.token, safe='')}"
        typer.echo(f"\nThis link opens the dashboard, and pairs the extension:\n  {link}")


def mcp(allow: AllowOption = None) -> None:
    """Serve the operations to an agent, as MCP tools on standard input and output."""
    if find_spec("mcp") is None:
        raise InvalidInputError("The MCP SDK is missing. In the clone: pip install '.[mcp]'")
    services = _services(allow)
    with importing():
        from goalgraph.mcp_server import serve_stdio

    serve_stdio(services)


def _services(allow: list[str] | None) -> "Services":
    with importing():
        from goalgraph.nodes.services import Services

    return Services.for_callers(Settings.from_environment(), allow or ())
