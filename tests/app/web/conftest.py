"""A browser tab on the dashboard, which fails its test on any error in the console."""

import shutil
from contextlib import contextmanager
from dataclasses import dataclass, field

import pytest
from playwright.sync_api import Page, expect

from support import CRITERIA, GOAL, SLUG, opinion, page
from web_support import QUIET, running_server

PATIENCE_MS = 60_000

expect.set_options(timeout=PATIENCE_MS)

_REPORT_VIOLATIONS = """
addEventListener("securitypolicyviolation", (event) => console.error(event.violatedDirective));
"""
_DROP = """(area, files) => {
    const dataTransfer = new DataTransfer();
    for (const [name, text] of files) dataTransfer.items.add(new File([text], name));
    area.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}"""


@dataclass
class Tab:
    page: Page
    expected_errors: list = field(default_factory=list)
    """Chromium logs each failed request. A test that causes one lists a part of that line."""

    def open(self, served):
        self.page.goto(served.link)
        expect(self.page.locator(".connection")).to_have_text("Live")

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def link(self, name):
        return self.page.get_by_role("link", name=name, exact=True)

    def field(self, label):
        return self.page.get_by_label(label, exact=True)

    def card(self, title):
        heading = self.page.get_by_role("heading", name=title, exact=True)
        return self.page.locator("section.card", has=heading)

    def cells(self, title):
        return self.rows.filter(has_text=title).locator("td button")

    def entry(self, option, row):
        """A cell of the matrix."""
        return self.page.locator(f'.matrix tr[data-key="{row}"] td[data-key="{option}"]')

    def told(self, words):
        expect(self.field("Notices")).to_contain_text(words)

    @property
    def options(self):
        return self.page.locator(".matrix .option")

    @property
    def leader(self):
        return self.field("The leading option")

    @property
    def rows(self):
        return self.field("Pages against criteria").locator("tbody tr")

    @property
    def dialog(self):
        return self.page.get_by_role("dialog").last

    @property
    def main(self):
        return self.page.get_by_role("main")

    @property
    def outcomes(self):
        """Of the pages that were added, latest first."""
        return self.field("Added pages").locator(".badge")

    def add_urls(self, *urls):
        self.field("Addresses, one a line").fill("\n".join(urls))
        self.button("Read pages").click()

    def drop(self, files):
        self.page.locator(".drop-zone").evaluate(_DROP, [list(file) for file in files.items()])

    def export(self, label):
        with self.page.expect_download() as download:
            self.button(f"Export {label}").click()
        return download.value.suggested_filename, download.value.path().read_text("utf-8")

    def scrolls_sideways(self):
        return self.page.locator("html").evaluate("root => root.scrollWidth > root.clientWidth")


@pytest.fixture(scope="module")
def dashboard_browser(playwright, chromium_path):
    browser = playwright.chromium.launch(executable_path=chromium_path, args=QUIET)
    yield browser
    browser.close()


@pytest.fixture
def tab(dashboard_browser):
    """Name it after the server's fixture, so that it closes first."""
    context = dashboard_browser.new_context(permissions=["clipboard-read", "clipboard-write"])
    context.set_default_timeout(PATIENCE_MS)
    context.add_init_script(_REPORT_VIOLATIONS)
    errors = []
    context.on("console", lambda line: line.type == "error" and errors.append(line.text))
    context.on("weberror", lambda error: errors.append(str(error.error)))
    tab = Tab(context.new_page())
    yield tab
    context.close()
    assert [text for text in errors if not any(part in text for part in tab.expected_errors)] == []


@dataclass
class OtherDoor:
    served: object
    judge: object

    def run(self, operation, **fields):
        return self.served.run(operation, **{"goal_slug": SLUG} | fields).raise_for_status().json()

    def read(self, number, said=None, **fields):
        self.judge.opinions.append(said or opinion([0.8, 0.4]))
        self.run("evaluate_page", page=page(number) | {"title": f"Review {number}"} | fields)

    def review(self, number, *claims, **fields):
        """A page that is made of the claims' quotes, which no judge is asked about."""
        text = "\n\n".join([f"# Review {number}", *(claim["quote"] for claim in claims)])
        scores = [0.8, 0.4, *[0] * (len(CRITERIA) - 2)]
        said = {"relevance": "high", "scores": scores, "claims": claims}
        sent = page(number, text) | {"title": f"Review {number}"} | fields
        self.run("evaluate_page", page=sent, opinion=said)


@pytest.fixture
def door(served, judge):
    """Another client of the server, which has started a goal."""
    door = OtherDoor(served, judge)
    door.run("generate_criteria", goal_text=GOAL, constraints=["under 2000 euro"])
    return door


@pytest.fixture
def restarted(served, tab, workspace, monkeypatch):
    """On a copy of the files, so that nothing that this process remembers can help."""

    @contextmanager
    def restart():
        tab.page.goto("about:blank")
        served.stop()
        copy = shutil.copytree(workspace, workspace.with_name("restarted"))
        monkeypatch.setenv("GOALGRAPH_WORKSPACE", str(copy))
        with running_server() as again:
            tab.open(again)
            yield
            tab.page.goto("about:blank")

    return restart
