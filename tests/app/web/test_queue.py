import threading
import time

import pytest
from playwright.sync_api import expect

from site_server import serving
from support import SLUG, TEXT
from web_support import running_server

QUEUE = f"/api/goals/{SLUG}/queue"


@pytest.fixture
def site():
    """Twelve pages, of which the first answers only when it is released."""

    def review(number):
        return 200, {}, f"<title>Review {number}</title><p>{TEXT} Rider {number}.</p>".encode()

    with serving() as server:
        server.released = threading.Event()
        server.pages = {f"/{number}": review(number) for number in range(12)}
        server.pages["/0"] = lambda: (server.released.wait(60), review(0))[1]
        server.links = "\n".join(server.url + path for path in server.pages)
        yield server
        server.released.set()


def when(served, is_so):
    deadline = time.monotonic() + 60
    while not is_so(items := served.http.get(QUEUE).json()["items"]):
        assert time.monotonic() < deadline, items
        time.sleep(0.05)
    return items


def all_done(items):
    return all(item["state"] == "done" for item in items)


def test_closing_the_tab_drops_nothing_and_each_link_shows_its_progress(served, started, site, tab):
    tab.open(served)
    tab.drop({"links.txt": site.links})
    expect(tab.outcomes).to_have_text(["Reading"] * 8 + ["Waiting"] * 4)
    tab.page.goto("about:blank")
    site.released.set()
    when(served, all_done)
    tab.open(served)
    expect(tab.outcomes).to_have_text(["Judged high"] * 12)
    assert [page["title"] for page in started.json()["pages"]] == [f"Review {n}" for n in range(12)]


def test_a_batch_is_cancelled_on_the_screen_and_the_next_is_read(served, started, site, tab):
    tab.open(served)
    tab.drop({"links.txt": site.links, "mine.txt": TEXT})
    expect(tab.outcomes).to_have_text(["Reading"] * 8 + ["Waiting"] * 5)
    tab.button("Cancel this batch").first.click()
    expect(tab.outcomes.get_by_text("Cancelled")).to_have_count(4)
    site.released.set()
    expect(tab.card("Add pages")).to_contain_text("13 of 13 done")
    expect(tab.outcomes.first).to_have_text("Judged high")
    assert not {"/8", "/9", "/10", "/11"} & {request.path for request in site.requests}


def test_a_restarted_server_goes_on_with_its_queue(started, site):
    with running_server() as served:
        assert served.http.post(QUEUE, content=site.links).json()["size"] == 12
        served.http.post(f"{QUEUE}?name=mine.txt", content=f"Mine\n{TEXT}")
        when(served, lambda items: items[0]["state"] == "reading")
        threading.Timer(1, site.released.set).start()
    assert len(started.json()["pages"]) < 13
    with running_server() as served:
        when(served, lambda items: len(items) == 13 and all_done(items))
    assert (len(started.json()["pages"]), len(started.judge.briefs)) == (13, 1 + 13)
    assert not list(started.root.glob(".goalgraph/batches/*"))


@pytest.mark.parametrize("path", ["", "?name=a.txt&as=x", "/cancel?batch=1", "/retry?batch=1"])
def test_a_bad_order_is_refused(served, started, path):
    assert served.http.post(QUEUE + path).json()["error"]["code"] == "invalid_input"
