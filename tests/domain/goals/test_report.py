import re
from html import unescape

from goalgraph.domain.goals.report import html_report, markdown_report
from goalgraph.domain.goals.session import Session
from goalgraph.domain.goals.wrap_up import WrapUp

URL = "https://example.org/a_(bike)?x=1&copy=2"
QUOTE = "In our test, the **mid-drive** motor took the bike up a 12% hill at 17 km/h."


def documents(url=URL, text="It climbs at 17 km/h.", quote=QUOTE):
    session = Session(
        goal_slug="bike",
        goal_text=f"Choose {text}",
        pages=[{"url": url, "title": text}, {"url": "file:///notes/b.md"}],
        findings=[{"text": text, "quote": quote, "source_url": url}],
    )
    mentions = [
        {"source_url": url, "attributes": {"price": "1,850 euro"}},
        {"source_url": "file:///notes/b.md", "attributes": {"price": "1,700 euro"}},
    ]
    check = {"constraint": "cheap", "status": "met", "evidence": "It is cheap", "source_url": url}
    wrap_up = WrapUp(
        verdict="No recommendation.",
        key_learnings=[f"{text} (source: {url})"],
        candidates_compared=[
            {"name": text, "attributes": {"price": "1,850 euro"}, "mentions": mentions},
            {"name": "Dale", "attributes": {"weight": "17 kg"}, "constraints": [check]},
        ],
    )
    return markdown_report(session, wrap_up), html_report(session, wrap_up)


def links(html):
    return [unescape(target) for target in re.findall(r'href="([^"]*)"', html)]


def test_a_citation_links_to_the_ends_of_its_quote():
    fragment = "In%20our%20test%2C%20the%20mid%2Ddrive,12%25%20hill%20at%2017%20km%2Fh."
    assert f"https://example.org/a_%28bike%29?x=1&copy=2#:~:text={fragment}" in links(
        documents()[1]
    )


def test_candidates_stand_side_by_side_with_a_source_for_each_value():
    shown = re.sub(r"\[\\\[(\d)\\\]\]\(\S+?\)", r"[\1]", documents()[0])
    assert "| **It climbs at 17 km/h.** | 1,850 euro [1]; 1,700 euro [2] | – |" in shown
    assert "| **Dale** | met [1] |" in shown
    assert "- It climbs at 17 km/h. [1]" in shown


def test_a_citation_of_a_row_links_to_its_first_and_last_cell():
    html = documents(quote="| Bike | Hill | Speed |\n|-|-|-|\n| **Dale** | 12% | 17 km/h |")[1]
    assert any(target.endswith(":~:text=Dale,17%20km%2Fh") for target in links(html))


def test_page_text_stays_text_and_only_pages_are_linked():
    text = "</title><script>x()</script> ![a](http://example.org/i) | (source: nowhere)"
    html = documents("javascript:x()", text)[1]
    assert not re.search("<script|<img", html)
    assert text in unescape(html)
    assert {target.partition("#")[0] for target in links(html)} == {"file:///notes/b.md"}


def constraints_section(check):
    session = Session(goal_slug="bike", goal_text="Choose", pages=[{"url": URL}])
    row = {"constraint": "cheap", "status": "unknown"} | check
    wrap_up = WrapUp(verdict="None.", candidates_compared=[{"name": "Dale", "constraints": [row]}])
    return markdown_report(session, wrap_up).partition("## Constraints\n\n")[2]


def test_an_unknown_constraint_shows_what_came_near_and_no_table_is_all_blanks():
    assert "another currency" in constraints_section(
        {"evidence": "It costs €5 (another currency)", "source_url": URL}
    )
    assert constraints_section({}) == "Unknown for every candidate: cheap.\n"
