import gzip
import itertools
import threading
import time
import zlib
from concurrent.futures import ThreadPoolExecutor

import pytest

from goalgraph.domain.errors import SourceError
from goalgraph.sources import fetching
from goalgraph.sources.fetching import Fetcher
from site_server import serving


@pytest.fixture
def site(monkeypatch):
    monkeypatch.setattr(fetching, "HOST_GAP_SECONDS", 0)
    monkeypatch.setattr(fetching, "MAX_SOURCE_BYTES", 100_000)
    with serving() as server:
        yield server


@pytest.mark.parametrize(
    ("coding", "body"),
    [("gzip", gzip.compress(b"Hi")), ("deflate", zlib.compress(b"Hi", wbits=-15)), ("", b"Hi")],
)
def test_redirects_compression_and_labels(site, coding, body):
    headers = {"Content-Encoding": coding, "Content-Type": "Text/Plain; charset=EUC-JP"}
    site.pages = {"/a": (302, {"Location": "/b"}, b""), "/b": (200, headers, body)}
    got = Fetcher().fetch(f"{site.url}/a")
    assert (got.data, got.media_type, got.charset) == (b"Hi", "text/plain", "euc-jp")
    assert (got.url, got.location) == (f"{site.url}/a", f"{site.url}/b")


def trickle():
    while True:
        time.sleep(0.02)
        yield b"a"


@pytest.mark.parametrize(
    ("page", "cause"),
    [
        ((200, {"Content-Encoding": "gzip"}, gzip.compress(bytes(200_000))), "over the limit"),
        ((200, {}, itertools.repeat(bytes(10_000))), "over the limit"),
        ((302, {"Location": "/"}, b""), "redirects more than 10"),
        ((302, {"Location": "file:///no/such/file"}, b""), "not http or https"),
        ((200, {"Content-Encoding": "gzip"}, b"\xff not gzip"), "cannot be fetched"),
        ((200, {"Content-Length": "99"}, b"cut"), "cannot be fetched"),
    ],
)
def test_limits(site, page, cause):
    site.pages["/"] = page
    with pytest.raises(SourceError, match=cause):
        Fetcher().fetch(site.url)


def test_a_trickle_meets_the_deadline(site, monkeypatch):
    monkeypatch.setattr(fetching, "TOTAL_SECONDS", 0.2)
    site.pages["/"] = (200, {}, trickle())
    with pytest.raises(SourceError, match="timed out"):
        Fetcher().fetch(site.url)


@pytest.mark.parametrize("url", ["http://", "http://[broken", "http://127.0.0.1:99999/"])
def test_a_broken_url_is_named(url):
    with pytest.raises(SourceError, match="URL"):
        Fetcher().fetch(url)


def test_a_busy_server_is_asked_once_more(site):
    answers = iter([(429, {"Retry-After": "0"}, b""), (200, {}, b"Hi")])
    site.pages["/"] = lambda: next(answers)
    assert Fetcher().fetch(site.url).data == b"Hi"


def test_two_requests_at_once_to_a_host_and_no_more(site):
    pair, under_way, most = threading.Barrier(2, timeout=10), [], []

    def page():
        under_way.append(1)
        pair.wait()
        time.sleep(0.05)
        most.append(len(under_way))
        under_way.pop()
        return 200, {}, b"Hi"

    site.pages["/"] = page
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(Fetcher().fetch, [site.url] * 4))
    assert max(most) == 2
