"""Asks a search API for JSON: at its pace, and within limits."""

import html
import re
import time
from collections.abc import Mapping
from functools import cached_property
from importlib.metadata import version
from ssl import SSLContext
from typing import Any, TypeVar

import httpx
from pydantic import BaseModel, ValidationError

from goalgraph.domain.errors import SourceError
from goalgraph.domain.http import BAD_PROXY, seconds_to_wait, try_again
from goalgraph.sources.search.backend import RefusedError

TIMEOUT_SECONDS = 20.0
LONGEST_RETRY_SECONDS = 10
MAX_ANSWER_BYTES = 5_000_000

Answer = TypeVar("Answer", bound=BaseModel)


class NoSuchPathError(RefusedError):
    """The server is there, but its API is not at that address."""


class ApiClient:
    def __init__(
        self,
        name: str,
        *,
        refusals: Mapping[int, str],
        gap_seconds: float = 0.0,
        contact: str | None = None,
        key: Mapping[str, str] | None = None,
    ) -> None:
        """`refusals` says what each status means that asking again would not mend."""
        self._name, self._refusals, self._gap = name, refusals, gap_seconds
        is_plain = contact and contact.isascii() and contact.isprintable()
        agent = f"goalgraph/{version('goalgraph')}" + (f" ({contact})" if is_plain else "")
        self._headers = {"User-Agent": agent, "Accept": "application/json", **(key or {})}
        self._follows_redirects = not key  # or the key would go wherever a redirect led
        self._next_start = 0.0

    def ask(self, shape: type[Answer], method: str, url: str, **content: Any) -> Answer:
        response, body = self._send(method, url, content)
        wait = _wait_asked_for(response)
        if wait is not None and wait <= LONGEST_RETRY_SECONDS:
            self._next_start = max(self._next_start, time.monotonic() + wait)
            response, body = self._send(method, url, content)
        self._check(response)
        try:
            return shape.model_validate_json(body)
        except ValidationError:
            raise SourceError(f"{self._name} answered with something other than results.") from None

    @cached_property
    def _tls(self) -> SSLContext:
        return httpx.create_ssl_context()

    def _send(self, method: str, url: str, content: dict[str, Any]) -> tuple[httpx.Response, bytes]:
        time.sleep(max(0.0, self._next_start - time.monotonic()))
        deadline, body = time.monotonic() + TIMEOUT_SECONDS, bytearray()
        try:
            with self._client() as client, client.stream(method, url, **content) as response:
                for chunk in response.iter_bytes():
                    body += chunk
                    if len(body) > MAX_ANSWER_BYTES or time.monotonic() > deadline:
                        raise SourceError(f"{self._name}'s answer was too long or too slow.")
        except httpx.TimeoutException as error:
            raise SourceError(f"{self._name} timed out.") from error
        except (httpx.HTTPError, httpx.InvalidURL, UnicodeError, OverflowError) as error:
            cause = str(error).rstrip(".") or type(error).__name__
            raise RefusedError(f"{self._name} cannot be reached: {cause}.") from error
        finally:
            self._next_start = time.monotonic() + self._gap
        return response, bytes(body)

    def _client(self) -> httpx.Client:
        try:
            return httpx.Client(
                headers=self._headers,
                timeout=TIMEOUT_SECONDS,
                verify=self._tls,
                follow_redirects=self._follows_redirects,
            )
        except (ValueError, httpx.InvalidURL):
            raise RefusedError(BAD_PROXY) from None

    def _check(self, response: httpx.Response) -> None:
        status = response.status_code
        said = f"{self._name} answered with HTTP {status}."
        if response.is_success:
            return
        if status in self._refusals:
            raise RefusedError(f"{said} {self._refusals[status]}")
        if status == httpx.codes.NOT_FOUND:
            raise NoSuchPathError(f"{said} Check its address.")
        wait = _wait_asked_for(response)
        if status == httpx.codes.TOO_MANY_REQUESTS or wait is not None:
            raise RefusedError(f"{said} It is limiting the rate of searches. {try_again(wait)}")
        raise SourceError(said)


def _wait_asked_for(response: httpx.Response) -> float | None:
    if response.status_code not in (httpx.codes.TOO_MANY_REQUESTS, httpx.codes.SERVICE_UNAVAILABLE):
        return None
    headers = response.headers
    # Brave lists a reset for each of its windows, the shortest first.
    reset = headers.get("x-ratelimit-reset", "").partition(",")[0]
    return seconds_to_wait(headers.get("retry-after", reset), headers.get("date"))


def without_markup(snippet: str | None) -> str:
    return html.unescape(re.sub(r"<[^<>]*>", "", snippet or ""))
