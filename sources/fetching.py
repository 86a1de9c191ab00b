"""Fetches pages over HTTP, within limits, and politely towards each host."""

import asyncio
import threading
import time
import zlib
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import aclosing, contextmanager
from dataclasses import dataclass, field
from functools import partial
from importlib.metadata import version
from typing import TypeGuard

import httpx
from socksio import SOCKSError

from goalgraph.domain.errors import SourceError
from goalgraph.domain.http import BAD_PROXY, seconds_to_wait, try_again
from goalgraph.domain.urls import without_credentials
from goalgraph.sources.compression import decoded
from goalgraph.sources.document import MAX_SOURCE_BYTES, Content, too_large
from goalgraph.sources.public_hosts import PrivateHostError, PublicOnly, PublicTransport

SILENCE_SECONDS = 20.0
TOTAL_SECONDS = 60.0
MAX_REDIRECTS = 10
REQUESTS_PER_HOST = 2
HOST_GAP_SECONDS = 0.25
LONGEST_RETRY_SECONDS = 10
"""A longer Retry-After is not waited for: until it ends, that server's pages fail unasked."""
LONGEST_CLOSURE_SECONDS = 3_600
WALL_STATUSES = (401, 402, 403, 407, 451, 503)
"""What a login, a paywall or a bot check answers with. Only the page can tell."""

_BUSY = (httpx.codes.TOO_MANY_REQUESTS, httpx.codes.SERVICE_UNAVAILABLE)


class StatusError(SourceError):
    """The server answered, but not with a page."""

    def __init__(self, name: str, status: int, retry_after: float | None = None) -> None:
        if status == httpx.codes.TOO_MANY_REQUESTS:
            said = f"is limiting the rate of requests (HTTP 429). {try_again(retry_after)}"
        elif retry_after is not None:
            said = f"is unavailable (HTTP {status}). {try_again(retry_after)}"
        else:
            said = f"answered with HTTP {status}. Check the URL, or try again later."
        super().__init__(f"{name} {said}")
        self.status, self.retry_after = status, retry_after


@dataclass(frozen=True, kw_only=True)
class Fetched(Content):
    etag: str | None = None
    last_modified: str | None = None

    @property
    def is_unchanged(self) -> bool:
        """The copy that the caller described still holds, and `data` is empty."""
        return self.status == httpx.codes.NOT_MODIFIED


@dataclass
class _Host:
    places: threading.Semaphore = field(
        default_factory=lambda: threading.Semaphore(REQUESTS_PER_HOST)
    )
    next_start: float = 0.0
    busy_until: float = 0.0
    busy_status: int = 0


@dataclass(frozen=True)
class _Answer:
    response: httpx.Response
    body: bytes


class Fetcher:
    """Threads share one, so that it can space out their requests to a host."""

    def __init__(self, guard: PublicOnly | None = None, *, contact: str | None = None) -> None:
        self._guard = guard
        self._hosts: defaultdict[bytes, _Host] = defaultdict(_Host)
        self._lock = threading.Lock()
        self._tls = httpx.create_ssl_context()
        self._headers = {
            "User-Agent": f"goalgraph/{version('goalgraph')}"
            + (f" ({contact})" if _fits_a_header(contact) else ""),
            "Accept": "text/html, application/pdf;q=0.9, text/*;q=0.8, */*;q=0.1",
            "Accept-Encoding": "gzip, deflate",
        }

    def fetch(
        self,
        url: str,
        *,
        etag: str | None = None,
        last_modified: str | None = None,
        may_follow: Callable[[str], None] | None = None,
    ) -> Fetched:
        """A page, what may be a wall, or word that the copy with these validators still holds.

        `may_follow` is shown each address before it is asked for, and raises to refuse it.
        """
        name = without_credentials(url)
        given = {"If-None-Match": etag, "If-Modified-Since": last_modified}
        conditions = {header: value for header, value in given.items() if _fits_a_header(value)}
        with _failing_clearly(name), asyncio.Runner() as loop:
            client = self._client()
            try:
                request = client.build_request("GET", url, headers=conditions)
                ask = partial(self._ask, loop, client, name)
                answer = self._follow(ask, request, name, may_follow)
            finally:
                loop.run(client.aclose())
        response, headers = answer.response, answer.response.headers
        is_unchanged = bool(conditions) and response.status_code == httpx.codes.NOT_MODIFIED
        wait = _retry_after(response)
        could_be_wall = response.status_code in WALL_STATUSES and wait is None
        if not (response.is_success or is_unchanged or could_be_wall):
            raise StatusError(name, response.status_code, wait)
        return Fetched(
            data=answer.body,
            name=name,
            url=name,
            media_type=headers.get("content-type", "").partition(";")[0].strip().lower(),
            charset=response.charset_encoding,
            status=response.status_code,
            location=without_credentials(str(response.url)),
            etag=headers.get("etag", etag if is_unchanged else None),
            last_modified=headers.get("last-modified", last_modified if is_unchanged else None),
        )

    def _follow(
        self,
        ask: Callable[[httpx.Request], _Answer],
        request: httpx.Request,
        name: str,
        may_follow: Callable[[str], None] | None,
    ) -> _Answer:
        """httpx could follow redirects itself, but would read each one's body without a limit."""
        for _ in range(MAX_REDIRECTS + 1):
            if request.url.scheme not in ("http", "https", ""):
                raise SourceError(f"{name} leads to an address that is not http or https.")
            if not request.url.host or not 0 <= (request.url.port or 0) < 2**16:
                raise httpx.InvalidURL(name)
            if may_follow:
                may_follow(without_credentials(str(request.url)))
            answer = ask(request)
            wait = _retry_after(answer.response)
            if wait is not None and wait <= LONGEST_RETRY_SECONDS:
                answer = ask(request)
            if answer.response.next_request is None:
                return answer
            request = answer.response.next_request
        raise SourceError(f"{name} redirects more than {MAX_REDIRECTS} times. Check the URL.")

    def _client(self) -> httpx.AsyncClient:
        try:
            return httpx.AsyncClient(
                headers=self._headers,
                timeout=SILENCE_SECONDS,
                verify=self._tls,
                transport=PublicTransport(self._guard, self._tls) if self._guard else None,
            )
        except (ValueError, httpx.InvalidURL):
            raise SourceError(BAD_PROXY) from None

    def _ask(
        self, loop: asyncio.Runner, client: httpx.AsyncClient, name: str, request: httpx.Request
    ) -> _Answer:
        """It waits for its turn outside the loop: LangGraph's server forbids blocking in any."""
        with self._turn(request.url, name) as host:
            try:
                return loop.run(_exchange(client, request, host, name))
            except PrivateHostError as error:
                raise PrivateHostError(f"{name} was not fetched: {error}.") from None

    @contextmanager
    def _turn(self, url: httpx.URL, name: str) -> Iterator[_Host]:
        with self._lock:
            host = self._hosts[url.netloc]
        with host.places:
            with self._lock:
                if (wait := host.busy_until - time.monotonic()) > LONGEST_RETRY_SECONDS:
                    raise StatusError(name, host.busy_status, wait)
                start = max(time.monotonic(), host.busy_until, host.next_start)
                host.next_start = start + HOST_GAP_SECONDS
            time.sleep(max(0.0, start - time.monotonic()))
            yield host


async def _exchange(
    client: httpx.AsyncClient, request: httpx.Request, host: _Host, name: str
) -> _Answer:
    """Asynchronous only because that lets a deadline end a server that trickles its answer."""
    async with asyncio.timeout(TOTAL_SECONDS):
        response = await client.send(request, stream=True)
        async with aclosing(response):
            if (wait := _retry_after(response)) is not None:
                host.busy_status = response.status_code
                host.busy_until = time.monotonic() + min(wait, LONGEST_CLOSURE_SECONDS)
            is_page = response.is_success or response.status_code in WALL_STATUSES
            return _Answer(response, await _body(response, name) if is_page else b"")


@contextmanager
def _failing_clearly(name: str) -> Iterator[None]:
    try:
        yield
    except (TimeoutError, httpx.TimeoutException) as error:
        raise SourceError(f"{name} timed out. Try again later.") from error
    except (httpx.InvalidURL, UnicodeError, OverflowError) as error:
        raise SourceError(f"{name} is not a valid URL. Check it.") from error
    except (httpx.ProxyError, SOCKSError) as error:
        raise SourceError(f"{name} cannot be fetched: the proxy failed ({error}).") from error
    except (httpx.HTTPError, zlib.error) as error:
        cause = str(error).rstrip(".") or type(error).__name__
        raise SourceError(f"{name} cannot be fetched: {cause}. Check the URL.") from error


def _fits_a_header(value: str | None) -> TypeGuard[str]:
    return value is not None and bool(value.strip()) and value.isascii() and value.isprintable()


def _retry_after(response: httpx.Response) -> float | None:
    if response.status_code not in _BUSY:
        return None
    return seconds_to_wait(response.headers.get("retry-after"), response.headers.get("date"))


async def _body(response: httpx.Response, name: str) -> bytes:
    body = bytearray()
    async for chunk in response.aiter_raw():
        body += chunk
        if len(body) > MAX_SOURCE_BYTES:
            raise too_large(name)
    codings = response.headers.get_list("content-encoding", split_commas=True)
    return decoded(bytes(body), codings, name, MAX_SOURCE_BYTES)
