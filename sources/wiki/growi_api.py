"""GROWI's HTTP API: the token, the retries, and what each failure means."""

import logging
from dataclasses import dataclass, field
from functools import cache
from http.cookiejar import DefaultCookiePolicy
from time import sleep
from typing import Any, TypeVar

import httpx
from pydantic import BaseModel
from socksio import SOCKSError

from goalgraph.domain.errors import SourceError
from goalgraph.domain.http import BAD_PROXY, seconds_to_wait, try_again
from goalgraph.domain.json_values import parse_json
from goalgraph.domain.text import one_line, shorten

TOKEN_VARIABLE = "GROWI_ACCESS_TOKEN"
TIMEOUT = 30
WAITS = (0.5, 1, 2, 4, 8, 16)
"""Seconds before each new try. GROWI's own 429 does not say how long to wait; a proxy's may."""
LONGEST_WAIT = 60
MAX_REPLY_BYTES = 100_000_000
MOST_CHARS_QUOTED = 200

Reply = TypeVar("Reply", bound=BaseModel)

logger = logging.getLogger(__name__)

_CAUSES = {
    404: "has no such route. Give the address of the wiki's top page, and check its version",
    501: "has its AI features turned off or not set up. Turn them on, or give the proposals",
    503: "is in maintenance or unavailable. Try again later",
}


class PageClosedError(SourceError):
    """One page is missing or restricted, while the wiki and the token are sound."""


class _Fault(BaseModel):
    message: str = ""


class _Faults(BaseModel):
    errors: list[_Fault]


@cache
def _client() -> httpx.Client:
    """A redirect is never followed, so the token reaches no address but the one given."""
    try:
        client = httpx.Client(follow_redirects=False)
    except (ValueError, httpx.InvalidURL):
        raise SourceError(BAD_PROXY) from None
    # Shared by all wikis, so it must not carry a session from one request into the next.
    client.cookies.jar.set_policy(DefaultCookiePolicy(allowed_domains=[]))
    return client


@dataclass(frozen=True)
class GrowiApi:
    url: str
    token: str | None = field(repr=False)

    def ask(
        self, method: str, route: str, reply: type[Reply], timeout: float = TIMEOUT, **parts: Any
    ) -> Reply:
        """`parts` are httpx's `params` or `json`."""
        for usual_wait in (*WAITS, None):
            response, text = self._send(method, route, timeout, parts)
            if response.status_code != httpx.codes.TOO_MANY_REQUESTS:
                break
            asked = seconds_to_wait(*map(response.headers.get, ("retry-after", "date")))
            if usual_wait is None or (wait := max(usual_wait, asked or 0)) > LONGEST_WAIT:
                raise SourceError(
                    f"GROWI at {self.url} is limiting the rate of requests (HTTP 429). "
                    + try_again(asked or LONGEST_WAIT)
                )
            logger.info("GROWI is limiting the rate of requests. Trying again in %s s.", wait)
            sleep(wait)
        if response.status_code != httpx.codes.OK:
            raise self._failure(route, response.status_code, text)
        try:
            return reply.model_validate(parse_json(text))
        except ValueError:
            raise SourceError(
                f"{self.url} did not answer {route} as GROWI does. Check the address."
            ) from None

    def _send(
        self, method: str, route: str, timeout: float, parts: dict[str, Any]
    ) -> tuple[httpx.Response, str]:
        url = f"{self.url.partition('#')[0].rstrip('/')}/_api/v3{route}"
        data = bytearray()
        try:
            with _client().stream(
                method, url, headers=self._headers(), timeout=timeout, **parts
            ) as response:
                for chunk in response.iter_bytes():
                    data += chunk
                    if len(data) > MAX_REPLY_BYTES:
                        raise SourceError(f"{self.url} sent an endless reply to {route}.")
        except (httpx.HTTPError, httpx.InvalidURL, SOCKSError, UnicodeError) as error:
            cause = self._quoted(str(error)) or type(error).__name__
            raise SourceError(
                f"GROWI at {self.url} cannot be reached ({cause}). Check the address."
            ) from None
        return response, data.decode(errors="replace")

    def _headers(self) -> dict[str, str]:
        if self.token and not (self.token.isascii() and self.token.isprintable()):
            raise SourceError(
                f"{TOKEN_VARIABLE} holds a character that no token has. Copy it anew."
            )
        return {"Authorization": f"Bearer {self.token}"} if self.token else {}

    def _failure(self, route: str, status: int, text: str) -> SourceError:
        try:
            said = "; ".join(fault.message for fault in _Faults.model_validate_json(text).errors)
        except ValueError:
            said = None
        # A refused token is answered in plain text, and a refused page in JSON.
        if route == "/page" and status in (403, 404) and said is not None:
            return PageClosedError("The page is missing or restricted.")
        if status in (401, 403):
            cause = (
                f"refused the token. Check {TOKEN_VARIABLE}, and that its scopes include "
                f"read:features:{'ai' if route.startswith('/ai-tools') else 'page'}. A read-only "
                "user's scoped token is ignored: use that user's older API token, which has none"
                if self.token
                else f"wants a token. Set {TOKEN_VARIABLE}"
            )
        elif httpx.codes.is_redirect(status):
            cause = (
                "answered with a redirect, which is not followed. Give the wiki's final address, "
                f"and check that the account of {TOKEN_VARIABLE} is active"
            )
        else:
            cause = _CAUSES.get(status) or f"failed at {route}: {self._quoted(said or text)}"
        return SourceError(f"GROWI at {self.url} {cause} (HTTP {status}).")

    def _quoted(self, text: str) -> str:
        return quoted(text, self.token)


def quoted(text: str, token: str | None) -> str:
    """What a server said, fit for an error. Some echo the request's headers."""
    hidden = text.replace(token, "[token]") if token else text
    return shorten(one_line(hidden[: 10 * MOST_CHARS_QUOTED]), MOST_CHARS_QUOTED)
