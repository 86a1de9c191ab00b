"""The extension as shipped, in a real Chromium, used through its toolbar button and side panel."""

import time
import zlib
from html import escape

import pytest
from playwright.sync_api import expect

from goalgraph.web import queue_routes
from goalgraph.web.guard import EXTENSION_ORIGIN
from site_server import serving
from support import GOAL, ROOT, opinion, pointed
from web_support import QUIET

ID = EXTENSION_ORIGIN.removeprefix("chrome-extension://")
PATIENCE_MS = 60_000
ONLY_LOOPBACK = "MAP *.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"
PROSE = """<p>We rode the bike to work for a month, in rain and in sun, over a route with two long
climbs.</p><p>It held up well, and nothing came loose on the cobbles of the old town, although the
saddle was too hard for most of us.</p><p>The shop replaced a bent mudguard within a week.</p>"""


class Browser:
    def __init__(self, context):
        self.context = context
        self.devtools = context.browser.new_browser_cdp_session()
        self.tab = context.pages[0]
        self.panel = None
        with context.expect_event("serviceworker") as started:
            self.devtools.send("Extensions.loadUnpacked", {"path": str(ROOT / "extension")})
        self.until(
            lambda: started.value.evaluate("!!self.chrome?.action?.onClicked.hasListeners()")
        )

    def until(self, condition):
        deadline = time.monotonic() + PATIENCE_MS / 1000
        while not condition():
            assert time.monotonic() < deadline, "The condition never came true."
            self.tab.wait_for_timeout(50)

    def open(self, url):
        self.tab = self.context.new_page()
        self.tab.goto(url)
        return self.tab

    def click_toolbar(self):
        tabs = self.devtools.send("Target.getTargets", {"filter": [{"type": "tab"}]})["targetInfos"]
        (active,) = (tab for tab in tabs if tab.get("embedderData", {}).get("tabActive"))
        self.devtools.send("Extensions.triggerAction", {"id": ID, "targetId": active["targetId"]})

    def open_panel(self):
        with self.context.expect_page() as opened:
            self.click_toolbar()
        self.panel = opened.value
        self.panel.wait_for_url("**/panel.html")
        expect(self.panel.get_by_text("Connecting…")).to_be_hidden()
        return self.panel

    def close_panel(self):
        with self.panel.expect_event("close"):
            self.panel.evaluate("setTimeout(close)")

    def paste(self, link):
        field = self.panel.get_by_label("Pairing link")
        field.fill(link)
        field.evaluate(
            "f => f.dispatchEvent(new InputEvent('input', {inputType: 'insertFromPaste'}))"
        )

    def pair(self, served):
        served.run("generate_criteria", goal_text=GOAL).raise_for_status()
        self.paste(served.link)
        self.shows(GOAL)

    def shows(self, text):
        expect(self.panel.get_by_text(text).filter(visible=True).first).to_be_visible()

    def judge(self, url, outcome="Highly relevant"):
        self.open(url)
        self.shows("To judge this tab")
        self.click_toolbar()
        self.shows(outcome)
        return self.tab

    def highlighted(self, name="goalgraph-quote"):
        return self.tab.evaluate("name => [...CSS.highlights.get(name) ?? []].join('')", name)

    def allow_all_sites(self):
        """As on the extensions page, since nobody can answer a headless browser's prompt."""
        settings = self.context.new_page()
        settings.goto("chrome://extensions")
        for pattern in ("http://*/*", "https://*/*"):
            settings.evaluate("a => chrome.developerPrivate.addHostPermission(...a)", [ID, pattern])
        settings.close()

    def stop_worker(self):
        session = self.context.new_cdp_session(self.panel)
        session.send("ServiceWorker.enable")
        session.send("ServiceWorker.stopAllWorkers")
        session.detach()

    def reset(self):
        self.panel.evaluate("""async () => {
            await chrome.storage.local.clear();
            await chrome.permissions.remove({origins: ["http://*/*", "https://*/*"]});
            await chrome.storage.session.clear();
        }""")
        earlier = [page for page in self.context.pages if page is not self.panel]
        self.tab = self.context.new_page()
        for page in earlier:
            page.close()
        self.shows("Pair with goalgraph")


@pytest.fixture(scope="module", autouse=True)
def _side_panels_are_pages():
    """Playwright reads this as it starts. Without it, it does not see a side panel."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PW_CHROMIUM_ATTACH_TO_OTHER", "1")
        yield


@pytest.fixture(scope="module")
def chromium(playwright, chromium_path, tmp_path_factory):
    expect.set_options(timeout=PATIENCE_MS)
    with playwright.chromium.launch_persistent_context(
        tmp_path_factory.mktemp("profile"),
        executable_path=chromium_path,
        no_viewport=True,
        ignore_default_args=["--disable-extensions"],
        args=[
            *QUIET,
            "--enable-unsafe-extension-debugging",
            "--no-proxy-server",
            "--window-size=1200,900",
            f"--host-resolver-rules={ONLY_LOOPBACK}",
        ],
    ) as context:
        context.set_default_timeout(PATIENCE_MS)
        browser = Browser(context)
        browser.open_panel()
        yield browser


@pytest.fixture
def browser(chromium):
    """Not paired, with the panel open."""
    yield chromium
    chromium.reset()


@pytest.fixture
def paired(served, browser):
    browser.pair(served)
    return browser


@pytest.fixture
def site():
    with serving() as server:

        def publish(path, body="", title="A review", host="reviews.test", head="", prose=PROSE):
            start = f"<!doctype html><meta charset=utf-8><title>{escape(title)}</title>{head}"
            # The same text at another address would be a duplicate.
            number = zlib.crc32(f"{host}{path}".encode())
            prose = prose and f"{prose}<p>We filed this ride in our log as number {number}.</p>"
            markup = f"{start}<body><article>{body}{prose}</article>"
            server.pages[path] = (200, {}, markup.encode())
            return f"http://{host}:{server.server_port}{path}"

        server.publish = publish
        yield server


@pytest.fixture
def sent(monkeypatch):
    """The URL and body of each page that reaches the server."""
    pages, web_source = [], queue_routes.web_source

    def note(url, markup):
        pages.append((url, markup.decode()))
        return web_source(url, markup)

    monkeypatch.setattr(queue_routes, "web_source", note)
    return pages


@pytest.fixture
def quote(judge, monkeypatch):
    """Makes the judge quote these passages of the server's text, and cover the first criterion."""

    def script(*passages):
        def judge_page(brief, page, _):
            starts = [page.extracted_text.index(passage) for passage in passages]
            findings = [
                pointed("spec", start, start + len(passage), criterion=0)
                for start, passage in zip(starts, passages, strict=True)
            ]
            return opinion([0.9, 0.4, *[0.0] * (len(brief.criteria) - 2)], findings=findings)

        monkeypatch.setattr(judge, "judge_page", judge_page)

    return script
