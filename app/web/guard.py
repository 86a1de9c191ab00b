"""What a request must pass before a route sees it, and the rules that a response gives browsers."""

import re
from dataclasses import dataclass
from http import HTTPStatus

import anyio
from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from goalgraph.domain.limits import MAX_REQUEST_CHARS
from goalgraph.web.credentials import Credentials
from goalgraph.web.replies import failure

EXTENSION_ORIGIN = "chrome-extension://fhhhbfemfbfeolfijcbhicdplacbjlip"
"""Follows from the `key` in extension/manifest.json."""
FIREFOX_ORIGIN = re.compile(r"moz-extension://[0-9a-f-]{36}")
"""Firefox gives each install an origin of its own. The token is still required."""
LOOPBACK_NAMES = ("127.0.0.1", "localhost", "[::1]")
OPEN_PATHS = ("/", "/docs", "/openapi.json", "/sign-in")
"""With /static/, all that needs no token. None of it holds anything of the workspace."""
MAX_BODY_BYTES = MAX_REQUEST_CHARS
MAX_OPEN_BODY_BYTES = 1_000
LONGEST_STALL_SECONDS = 20
"""A client that stops half way through a body would keep the server from stopping."""

BROWSER_RULES = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; "
    "img-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'; require-trusted-types-for 'script'; trusted-types 'none'",
    "Cache-Control": "no-store",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}
EXTENSION_RULES = {
    "Vary": "Origin",
    "Access-Control-Allow-Headers": "Authorization, Content-Type",
    "Access-Control-Max-Age": "7200",
}
"""With these, the extension needs no permission for this host."""


@dataclass(frozen=True)
class Guard:
    app: ASGIApp
    credentials: Credentials

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers = Headers(scope=scope)
        origin = headers.get("origin", "")
        is_extension = _is_extension(origin)
        for_extension = EXTENSION_RULES | {"Access-Control-Allow-Origin": origin}
        is_open = scope["path"] in OPEN_PATHS or scope["path"].startswith("/static/")
        limit = MAX_OPEN_BODY_BYTES if is_open else MAX_BODY_BYTES

        async def send_with_rules(message: Message) -> None:
            if message["type"] == "http.response.start":
                rules = BROWSER_RULES | (for_extension if is_extension else {})
                MutableHeaders(scope=message).update(rules)
            await send(message)

        answer: ASGIApp = self.app
        if refusal := _foreign(headers):
            answer = refusal
        elif is_extension and scope.get("method") == "OPTIONS":
            answer = Response(status_code=HTTPStatus.NO_CONTENT)
        elif not (is_open or self.credentials.accepts(headers.get("authorization", ""))):
            message = "Send `Authorization: Bearer TOKEN`, with the token of `goalgraph serve`."
            answer = failure("unauthorized", message, headers={"WWW-Authenticate": "Bearer"})
        await answer(scope, _limited(receive, headers, limit), send_with_rules)


def _is_extension(origin: str) -> bool:
    return origin == EXTENSION_ORIGIN or bool(FIREFOX_ORIGIN.fullmatch(origin))


def _foreign(headers: Headers) -> Response | None:
    """A web site can point its own name at loopback, but cannot choose these two headers."""
    host = headers.get("host", "").lower()
    name, _, port = host.rpartition(":")
    # Any port, since a tunnel may bring this server to another.
    if host not in LOOPBACK_NAMES and not (name in LOOPBACK_NAMES and port.isdecimal()):
        return failure("forbidden", "Host: only 127.0.0.1 and localhost are served.")
    origin = headers.get("origin")
    if origin not in (None, f"http://{host}") and not _is_extension(origin or ""):
        return failure("forbidden", "Origin: only the dashboard and the extension are served.")
    return None


def _limited(receive: Receive, headers: Headers, limit: int) -> Receive:
    received, is_whole = 0, False

    def check(size: int) -> None:
        if size > limit:
            detail = f"The body is over the limit of {limit:,} bytes"
            raise HTTPException(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, detail)

    async def receive_within_limit() -> Message:
        nonlocal received, is_whole
        if is_whole:  # a stream now waits for its client to hang up
            return await receive()
        check(int(headers.get("content-length", 0)))
        try:
            with anyio.fail_after(LONGEST_STALL_SECONDS):
                message = await receive()
        except TimeoutError:
            detail = f"No more of the body came for {LONGEST_STALL_SECONDS} s"
            raise HTTPException(HTTPStatus.REQUEST_TIMEOUT, detail) from None
        received += len(message.get("body", b""))
        is_whole = not message.get("more_body")
        check(received)
        return message

    return receive_within_limit
