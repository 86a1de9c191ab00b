"""Fetches pages over HTTP, within limits, and politely towards each host."""

import asyncio
import threading
import time
import zlib
from collections import defaultdict
from collections.abc import Iterator
from contextlib import aclosing, contextmanager
from dataclasses import dataclass, field
from importlib.metadata import version

import httpx

from goalgraph.domain.errors import SourceError
from goalgraph.domain.urls import without_credentials
from goalgraph.sources.document import MAX_SOURCE_BYTES, Content, too_large

SILENCE_SECONDS = 20.0
TOTAL_SECONDS = 60.0
MAX_REDIRECTS = 10
REQUESTS_PER_HOST = 2
HOST_GAP_SECONDS = 0.25
LONGEST_RETRY_SECONDS = 10

_BUSY = (httpx.codes.TOO_MANY_REQUESTS, httpx.codes.SERVICE_UNAVAILABLE)
_GZIP_OR_ZLIB = zlib.MAX_WBITS | 32


@dataclass
class _Host:
    places: threading.Semaphore = field(
        default_factory=lambda: threading.Semaphore(REQUESTS_PER_HOST)
    )
    next_start: float = 0.0


@dataclass(frozen=True)
class _Answer:
    response: httpx.Response
    body: bytes


class Fetcher:
    """Threads share one, so that it can space out their requests to a host."""

    def __init__(self) -> None:
        self._hosts: defaultdict[str, _Host] = defaultdict(_Host)
        self._lock = threading.Lock()
        self._tls = httpx.create_ssl_context()
        self._headers = {
            "User-Agent": f"goalgraph/{version('goalgraph')}",
            "Accept": "text/html, application/pdf;q=0.9, text/*;q=0.8, */*;q=0.1",
            "Accept-Encoding": "gzip, deflate",
        }

    def fetch(self, url: str) -> Content:
        """The final answer, whatever its status: a wall often comes as an error page."""
        name = without_credentials(url)
        try:
            answer = asyncio.run(self._follow(url, name))
        except (TimeoutError, httpx.TimeoutException) as error:
            raise SourceError(f"{name} timed out. Try again later.") from error
        except (httpx.InvalidURL, UnicodeError, OverflowError) as error:
            raise SourceError(f"{name} is not a valid URL. Check it.") from error
        except (httpx.HTTPError, zlib.error) as error:
            cause = str(error).rstrip(".") or type(error).__name__
            raise SourceError(f"{name} cannot be fetched: {cause}. Check the URL.") from error
        response = answer.response
        return Content(
            data=answer.body,
            name=name,
            url=name,
            media_type=response.headers.get("content-type", "").partition(";")[0].strip().lower(),
            charset=response.charset_encoding,
            status=response.status_code,
            location=without_credentials(str(response.url)),
        )

    async def _follow(self, url: str, name: str) -> _Answer:
        """Asynchronous only because that lets a deadline end a server that trickles its answer."""
        async with httpx.AsyncClient(
            headers=self._headers, timeout=SILENCE_SECONDS, verify=self._tls
        ) as client:
            request = client.build_request("GET", url)
            # httpx could follow redirects itself, but would read each one's body without a limit.
            for _ in range(MAX_REDIRECTS + 1):
                if request.url.scheme not in ("http", "https", ""):
                    raise SourceError(f"{name} leads to an address that is not http or https.")
                if not request.url.host or not 0 <= (request.url.port or 0) < 2**16:
                    raise httpx.InvalidURL(name)
                answer = await self._ask(client, request, name)
                if (pause := _retry_after(answer.response)) is not None:
                    answer = await self._ask(client, request, name, pause)
                if answer.response.next_request is None:
                    return answer
                request = answer.response.next_request
        raise SourceError(f"{name} redirects more than {MAX_REDIRECTS} times. Check the URL.")

    async def _ask(
        self, client: httpx.AsyncClient, request: httpx.Request, name: str, pause: float = 0.0
    ) -> _Answer:
        with self._turn(request.url.host, pause):
            async with asyncio.timeout(TOTAL_SECONDS):
                response = await client.send(request, stream=True)
                async with aclosing(response):
                    body = b"" if response.next_request else await _body(response, name)
        return _Answer(response, body)

    @contextmanager
    def _turn(self, host_name: str, pause: float) -> Iterator[None]:
        """Blocking is harmless here: each fetch has an event loop to itself."""
        with self._lock:
            host = self._hosts[host_name]
        with host.places:
            with self._lock:
                start = max(time.monotonic() + pause, host.next_start)
                host.next_start = start + HOST_GAP_SECONDS
            time.sleep(max(0.0, start - time.monotonic()))
            yield


def _retry_after(response: httpx.Response) -> float | None:
    seconds = response.headers.get("retry-after", "")
    if response.status_code in _BUSY and seconds.isdecimal() and len(seconds) < 9:
        return float(seconds) if int(seconds) <= LONGEST_RETRY_SECONDS else None
    return None


async def _body(response: httpx.Response, name: str) -> bytes:
    """Inflated here, since httpx inflates each chunk whole, however large it turns out."""
    body = bytearray()
    async for chunk in response.aiter_raw():
        body += chunk
        if len(body) > MAX_SOURCE_BYTES:
            raise too_large(name)
    data = bytes(body)
    for coding in reversed(response.headers.get_list("content-encoding", split_commas=True)):
        if coding.lower() in ("gzip", "x-gzip", "deflate"):
            data = _inflated(data, name)
        elif coding.lower() in ("br", "zstd", "compress"):
            raise SourceError(
                f"{name} came compressed as {coding}, which was not asked for. "
                "Save the page from your browser, and read the file."
            )
    return data


def _inflated(data: bytes, name: str) -> bytes:
    try:
        inflated = zlib.decompressobj(_GZIP_OR_ZLIB).decompress(data, MAX_SOURCE_BYTES + 1)
    except zlib.error:  # some servers send "deflate" without its header
        inflated = zlib.decompressobj(-zlib.MAX_WBITS).decompress(data, MAX_SOURCE_BYTES + 1)
    if len(inflated) > MAX_SOURCE_BYTES:
        raise too_large(name)
    return inflated
