"""Unlike pages, from their bytes to their kind under the local judge."""

import json
import tomllib
from pathlib import Path

import pytest

from goalgraph.domain.page_kind import RoutePage
from goalgraph.judges.local.page_kind import route_page
from goalgraph.sources.document import Content
from goalgraph.sources.formats import page_probe, read_content

PAGES = tomllib.loads(Path(__file__).with_name("pages.toml").read_text(encoding="utf-8"))
PROSE = "".join(
    f"<p>On ride {n} the chain stayed quiet through {n}0 km of wet lanes, and each shift came "
    "cleanly, even under load on the steepest part of the climb.</p>"
    for n in range(1, 7)
)
MENU = "<nav>" + "".join(f"<a href=/{n}>Section {n}</a>" for n in range(30)) + "</nav>"


def read(markup):
    markup = markup.replace("{prose}", PROSE).replace("{menu}", MENU)
    return read_content(Content(markup.encode(), "page", "https://example.org/p", "text/html"))


@pytest.mark.parametrize(("wanted", "name"), [(k, name) for k in PAGES for name in PAGES[k]])
def test_kind(wanted, name):
    document = read(PAGES[wanted][name])
    route = route_page(RoutePage(url=document.url, page_probe=page_probe(document)))
    found = (document.obstacle or "unknown") if route.page_kind == "unknown" else route.page_kind
    assert found == wanted, route.evidence


def test_a_probe_holds_no_markup_and_no_secret():
    probe = page_probe(
        read(
            '<meta name=csrf content=SECRET><form action="/in;jsessionid=SECRET?t=SECRET">'
            "<input type=hidden value=SECRET><input type=password value=SECRET>"
            "<textarea>SECRET</textarea></form><p>Your token: 9SECRET</p>"
            '<script src="//u:SECRET@a.example/a.js?k=SECRET"></script>'
            '<script>var key = "SECRET"; fetch("/api/me?k=SECRET")</script>'
        )
    )
    assert probe["schema_version"] == "page_probe_v1"
    assert "input[type=password]" in [row["selector"] for row in probe["selector_inventory"]]
    assert "SECRET" not in json.dumps(probe)
    assert "<" not in json.dumps(probe)
