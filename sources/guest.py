"""Fetches addresses that a search or a page supplied: public hosts only, as robots.txt allows."""

import threading
import time
from collections import defaultdict
from dataclasses import dataclass, field
from http import HTTPStatus
from urllib.parse import urlsplit

from protego import Protego

from goalgraph.domain.errors import SourceError
from goalgraph.domain.settings import Settings
from goalgraph.sources.fetching import Fetched, Fetcher, StatusError
from goalgraph.sources.public_hosts import PublicOnly

AGENT = "goalgraph"
MAX_ROBOTS_BYTES = 500 * 1024
LONGEST_DELAY_SECONDS = 30


class DisallowedError(SourceError):
    """The site asks programs not to fetch this."""


@dataclass
class _Site:
    lock: threading.Lock = field(default_factory=threading.Lock)
    rules: Protego | SourceError | None = None
    next_visit: float = 0.0


def excepted_hosts(settings: Settings) -> list[str]:
    """The private places that the person has named."""
    url = settings.search_url or ""
    is_web = url.lower().startswith(("http://", "https://"))
    return [*settings.allowed_hosts, *([url] if is_web else [])]


class Guest:
    """Threads share one. It reads each site's robots.txt once, so keep it for one run only."""

    def __init__(self, settings: Settings) -> None:
        self._fetcher = Fetcher(PublicOnly.but(excepted_hosts(settings)), contact=settings.contact)
        self._sites: defaultdict[str, _Site] = defaultdict(_Site)
        self._lock = threading.Lock()

    def fetch(
        self, url: str, *, etag: str | None = None, last_modified: str | None = None
    ) -> Fetched:
        return self._fetcher.fetch(
            url, etag=etag, last_modified=last_modified, may_follow=self._wait_for_leave
        )

    def _wait_for_leave(self, url: str) -> None:
        parts = urlsplit(url)
        origin = f"{parts.scheme}://{parts.netloc}"
        with self._lock:
            site = self._sites[origin]
        with site.lock:
            if site.rules is None:
                site.rules = self._rules(origin)
            if isinstance(site.rules, SourceError):
                raise type(site.rules)(str(site.rules))
            if not site.rules.can_fetch(url, AGENT):
                raise DisallowedError(f"{url} is closed to programs by the site's robots.txt.")
            wait = max(0.0, site.next_visit - time.monotonic())
            if wait > LONGEST_DELAY_SECONDS:
                raise SourceError(f"{parts.netloc} asks for a longer pause between pages.")
            site.next_visit = time.monotonic() + wait + (site.rules.crawl_delay(AGENT) or 0.0)
        time.sleep(wait)

    def _rules(self, origin: str) -> Protego | SourceError:
        """As RFC 9309 has it: a missing file allows everything, and a failing server nothing."""
        try:
            answer = self._fetcher.fetch(f"{origin}/robots.txt")
            status, data = answer.status or 0, answer.data
        except StatusError as error:
            status, data = error.status, b""
        except SourceError as error:
            return type(error)(str(error).replace(f"{origin}/robots.txt", origin, 1))
        if status >= HTTPStatus.INTERNAL_SERVER_ERROR or status == HTTPStatus.TOO_MANY_REQUESTS:
            return SourceError(f"{origin} is left alone: its robots.txt gave HTTP {status}.")
        rules = data[:MAX_ROBOTS_BYTES] if status < HTTPStatus.MULTIPLE_CHOICES else b""
        return Protego.parse(rules.decode("utf-8-sig", "replace"))
