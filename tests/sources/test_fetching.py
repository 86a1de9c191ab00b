import gzip
import itertools
import random
import threading
import time
import zlib
from concurrent.futures import ThreadPoolExecutor
from email.utils import formatdate

import pytest

from goalgraph.domain.errors import SourceError
from goalgraph.sources import fetching
from goalgraph.sources.fetching import Fetcher, StatusError
from site_server import serving

GZIP = {"Content-Encoding": "gzip"}


@pytest.fixture
def site(monkeypatch):
    monkeypatch.setattr(fetching, "HOST_GAP_SECONDS", 0)
    monkeypatch.setattr(fetching, "MAX_SOURCE_BYTES", 100_000)
    with serving() as server:
        yield server


@pytest.mark.parametrize(
    ("coding", "body"),
    [
        ("gzip", gzip.compress(b"Hi", mtime=0)),
        ("deflate", zlib.compress(b"Hi", wbits=-15)),
        ("", b"Hi"),
    ],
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
        ((200, GZIP, gzip.compress(b"Hi" * 99)[:-9]), "cut off"),
        ((200, GZIP, gzip.compress(b"Hi") + gzip.compress(b"Ho")[:1]), "cut off"),
        ((200, GZIP, gzip.compress(b"Hi")[:-8] + bytes(8)), "cannot be fetched"),
        ((200, GZIP, gzip.compress(bytes(60_000)) * 2), "over the limit"),
        ((304, {}, b""), "HTTP 304"),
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


def test_every_gzip_member_is_read(site):
    parts = [random.Random(0).randbytes(9_000), b"", b"end"]
    site.pages["/"] = (200, GZIP, b"".join(map(gzip.compress, parts)) + b"\n")
    assert Fetcher().fetch(site.url).data == b"".join(parts)


def test_a_copy_that_still_holds_is_not_sent_again(site):
    stamps = {"ETag": 'W/"1"', "Last-Modified": "Tue, 01 Dec 2026 10:00:00 GMT"}
    answers = iter([(200, stamps, b"Hi"), (304, GZIP, b"")])
    site.pages["/"] = lambda: next(answers)
    first = Fetcher().fetch(site.url)
    again = Fetcher().fetch(site.url, etag=first.etag, last_modified=first.last_modified)
    assert (first.is_unchanged, again.is_unchanged, again.etag) == (False, True, 'W/"1"')
    sent = site.requests[-1].headers
    assert [sent["If-None-Match"], sent["If-Modified-Since"]] == [*stamps.values()]


@pytest.mark.parametrize("status", [429, 503])
@pytest.mark.parametrize("as_date", [False, True])
def test_a_long_wait_is_reported_and_kept_for_the_whole_server(site, status, as_date):
    when = formatdate(time.time() + 600, usegmt=True) if as_date else "600"
    site.pages["/"] = (status, {"Retry-After": when}, b"Sign in to go on")
    fetcher = Fetcher()
    for path in ("/", "/other"):
        with pytest.raises(StatusError, match="Try again in 10 minutes") as busy:
            fetcher.fetch(site.url + path)
        assert (busy.value.status, busy.value.retry_after) == (status, pytest.approx(600, abs=30))
    assert len(site.requests) == 1


def test_only_what_may_be_a_wall_comes_back_as_a_page(site):
    site.pages = {"/wall": (403, {}, b"Sign in"), "/busy": (429, {}, b"Sign in")}
    assert Fetcher().fetch(f"{site.url}/wall").data == b"Sign in"
    for path, status in (("/busy", 429), ("/gone", 404)):
        with pytest.raises(StatusError) as error:
            Fetcher().fetch(site.url + path)
        assert (error.value.status, error.value.retry_after) == (status, None)


def test_the_caller_can_refuse_a_redirect_by_what_it_fetches_meanwhile(site):
    site.pages = {"/a": (302, {"Location": "/b"}, b""), "/closed": (200, {}, b"/b")}
    fetcher = Fetcher()

    def may_follow(url):
        if url.encode().endswith(fetcher.fetch(f"{site.url}/closed").data):
            raise SourceError("closed")

    with pytest.raises(SourceError, match="closed"):
        fetcher.fetch(f"{site.url}/a", may_follow=may_follow)
    assert [request.path for request in site.requests] == ["/closed", "/a", "/closed"]
