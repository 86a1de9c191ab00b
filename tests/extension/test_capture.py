"""A live page gives the text that its saved file gives."""

import pytest

from goalgraph.sources.document import Content
from goalgraph.sources.html import read_html
from support import ROOT

CAPTURE = (ROOT / "extension/page/capture.js").read_text("utf-8").replace("export ", "", 1)
# Without scripts only, as Discourse serves it: a browser never shows that markup.
PAGES = [
    file
    for file in sorted((ROOT / "tests/sources/html/pages").glob("*.html"))
    if "discourse" not in file.name
]
ADDRESS = "https://shop.test/fjord"
COMMON_STYLES = """.visually-hidden, .screen-reader-text, .a-offscreen, .sr-only {
    position: absolute; width: 1px; height: 1px; overflow: hidden }
    .hidden { display: none } [data-a-strike] { text-decoration: line-through }"""


@pytest.fixture
def captured(chromium):
    tab = chromium.context.new_page()

    def captured(markup, styles=""):
        tab.route("**/*", lambda route: route.fulfill(body=markup, content_type="text/html"))
        tab.goto(ADDRESS)
        tab.add_style_tag(content=COMMON_STYLES + styles)
        return read(tab.evaluate(f"() => {{ {CAPTURE}; return capturePage('token').html }}"))

    yield captured
    tab.close()


def read(markup):
    return read_html(markup, Content(b"", "The page", ADDRESS, status=200))


def test_threads_and_shops_read_as_their_files_do(captured):
    assert PAGES
    for file in PAGES:
        markup = file.read_text("utf-8")
        assert captured(markup).text == read(markup).text, file.name


def test_a_style_sheet_decides_what_is_seen(captured):
    page = captured(
        """<meta charset=utf-8><link rel=next href=?page=2><article><h1>Fjord</h1>
        <p>This week the Fjord costs <span class=a>$349</span> $249<span class=b>99</span>,
        and the maker's own shop asks $549<sup><a href=#n>12</a></sup> for it.</p>
        <p class=c>UNSEEN</p><p class=d>UNSEEN</p><p class=e>UNSEEN</p><p class=f>UNSEEN</p>
        <button aria-controls=more>More</button><div id=more class=g><p>It weighs 14 kg.</p></div>
        <details><summary>Warranty</summary><p>It runs for five years.</p></details>
        <table><tr><th>Model<th>Lights<th>Rack<th>Bell<tr><td>Fjord<td><img alt=Yes src=y.png>
        <td><svg><use href=#icon-cross /></svg><td><span class=sr-only>Included</span></table>""",
        """.a { text-decoration: line-through } .b { vertical-align: super } .c { font-size: 0 }
        .d { position: absolute; left: -9999px } .e { color: white } .f { opacity: 0 }
        .g { display: none }""",
    )
    assert "UNSEEN" not in page.text
    for kept in ("costs $249.99,", "$549 for", "14 kg", "five years", "| Yes | ✗ | Included |"):
        assert kept in page.text
    assert page.links[0].url == f"{ADDRESS}?page=2"


def test_the_same_folds_open_and_the_same_icons_speak_as_in_a_file(captured):
    markup = """<article><h1>Fjord</h1>
        <p>The Fjord folds in ten seconds, and its motor stays quiet on the steepest of hills.</p>
        <button onclick="show('a')">A</button><div id=a hidden><p>It weighs 14 kg.</p></div>
        <button @click="b = !b">B</button><div hidden><p>It has five gears.</p></div>
        <button class=accordion>C</button><div hidden><p>It has a bell.</p></div>
        <p>It rides well in the rain. <span hidden>It rusts.</span></p><button>Read more</button>
        <p style=color:#fefefe>UNSEEN</p><p style=filter:opacity(0)>UNSEEN</p>
        <table><tr><th>Model<th>Lights<th>Rack<th>List<th>Now<tr><td>Fjord
        <td><svg data-testid=CheckIcon></svg><td><ion-icon name=close></ion-icon>
        <td style=text-decoration:line-through>$129<td>$89</table>"""
    for text in (captured(markup).text, read(markup).text):
        assert all(said in text for said in ("14 kg", "five gears", "a bell", "It rusts"))
        assert text.endswith("| Fjord | ✓ | ✗ |  | $89 |")
        assert "UNSEEN" not in text
