import re
from html import unescape
from urllib.parse import unquote

import pytest

from evidence_support import BUDGET, costs, evidence, ruled, said, url
from goalgraph.domain.goals.opinions import Conclusion, WrapUpOpinion
from goalgraph.domain.goals.report import html_report, markdown_report
from goalgraph.domain.goals.report.links import link_to
from goalgraph.domain.goals.session import Session
from goalgraph.domain.goals.wrap_up import WrapUp, compose_wrap_up

URL = "https://example.org/a_(bike)?x=1&copy=2"
QUOTE = "In our test, the **mid-drive** motor took the bike up a 12% hill at 17 km/h."


def documents(*claims, **parts):
    known = evidence(*claims, **parts)
    wrap_up, _ = compose_wrap_up(known, WrapUpOpinion(Conclusion()))
    session = Session(goal_slug="bike", **known.model_dump(exclude={"claims"}))
    return markdown_report(session, wrap_up), html_report(session, wrap_up)


def links(html):
    return [unescape(target) for target in re.findall(r'href="([^"]*)"', html)]


@pytest.mark.parametrize(
    ("quote", "cell", "marked"),
    [
        (QUOTE, None, "In our test, the mid-drive,12% hill at 17 km/h."),
        ("- See [the _test_](https://a.example/x) and `run_it`", None, "See the test and run_it"),
        ("## Range\n\nIt went far.", None, "Range,It went far."),
        ("| Price | £299 | £269 |", "£269", "Price-,£299,£269"),
        ("| Price | £299 | £269 |", "£299", "Price-,£299"),
        ("It climbs well[^1].", None, "It climbs well"),
        ("It is <em>very</em> light[^a] and cheap.", None, "It is very light,and cheap."),
        ("| Folds | ✓ | ✗ |", "✗", "Folds"),
    ],
)
def test_a_link_marks_words_as_the_page_shows_them(quote, cell, marked):
    assert unquote(link_to(URL, quote, cell).partition("#:~:text=")[2]) == marked


def test_a_citation_links_to_its_own_quote():
    claim = said("Alder", stance="for", quote=QUOTE).model_copy(update={"source_url": URL})
    fragment = "In%20our%20test%2C%20the%20mid%2Ddrive,12%25%20hill%20at%2017%20km%2Fh."
    assert f"https://example.org/a_%28bike%29?x=1&copy=2#:~:text={fragment}" in links(
        documents(claim)[1]
    )


def test_the_answer_comes_first_and_each_cell_shows_its_words():
    markdown, _ = documents(
        said("Alder", 1, "for", "Range", quote="It goes far."),
        said("Alder", 2, quote="It is blue."),
        costs(36, source=2, quote="| Price | £36 |"),
        ruled("Birch", None, quote="We hope to cut the price."),
        candidates=[{"name": "Alder", "attributes": {"price": "£36"}}, {"name": "Birch"}],
    )
    plain = re.sub(r"\[\\\[(\d)\\\]\]\([^)]*\)", r"[\1]", markdown)
    assert re.findall("^## (.*)", plain, re.MULTILINE)[0] == "Answer"
    assert f"| **{BUDGET}** | **✓ met** £36 [2] | **? unknown** (nearest) “We hope" in plain
    assert "**price**" not in plain
    assert "| **Range** | **+ for** “It goes far.” [1] | – |" in plain
    learnings = plain.partition("## Key learnings")[2]
    assert ("It is blue" in learnings, "goes far" in learnings) == (True, False)


def test_text_from_pages_stays_text():
    hostile = "<script>alert(1)</script> | [x](javascript:alert(1)) <img src=x>"
    claim = said(hostile, stance="for", criterion="Range", quote=hostile)
    _, html = documents(claim.model_copy(update={"source_url": "javascript:alert(1)"}))
    assert ("<script" in html, "<img" in html, links(html)) == (False, False, [])


def test_a_wrap_up_of_an_earlier_version_is_still_a_report():
    finding = {"text": "It climbs.", "quote": "It climbs well.", "source_url": url(1)}
    session = Session(goal_slug="bike", goal_text="Choose", findings=[finding])
    check = {
        "constraint": "cheap",
        "status": "met",
        "evidence": "It is cheap",
        "source_url": url(1),
    }
    mention = {"source_url": url(2), "attributes": {"price": "1,700 euro"}}
    stored = {
        "verdict": "Dale is best.",
        "key_learnings": [f"It climbs. (source: {url(1)})"],
        "candidates_compared": [
            {
                "name": "Dale",
                "attributes": {"price": "1,850 euro"},
                "mentions": [mention],
                "constraints": [check],
            }
        ],
    }
    wrap_up = WrapUp(**stored)
    html = html_report(session, wrap_up)
    assert all(
        words in html for words in ("Dale is best.", "It is cheap", "1,850 euro; 1,700 euro")
    )
    assert f"{url(1)}#:~:text=It%20climbs%20well." in links(html)
    assert "answer" not in wrap_up.model_dump()


def report(*claims, **parts):
    return re.sub(r"\[\\\[(\d+)\\\]\]\([^)]*\)", r"[\1]", documents(*claims, **parts)[0])


@pytest.mark.parametrize(
    ("quote", "shown"),
    [
        ("It is <em>very</em> light[^1].", "“It is very light.”"),
        ("[^note]: It is light.", "“It is light.”"),
        ("Match `[^a]` or <b> to skip it.", "“Match \\[^a\\] or &lt;b> to skip it.”"),
        ("| Alder | **71 km** | uphill |", "71 km · uphill"),
    ],
)
def test_a_cell_shows_no_markup(quote, shown):
    assert f"**+ for** {shown} [1]" in report(said("Alder", 1, "for", "Range", quote=quote))


def test_a_column_quotes_a_sentence_once():
    quote = "It costs £36 a month."
    text = report(costs(36, quote=quote), costs(36, quote=quote, criterion="Range"))
    assert "| **Range** | **· neutral** £36 [1] |" in text


def test_a_cell_in_dispute_shows_both_sides():
    text = report(
        said("Alder", 1, "for", "Range", quote="It goes far."),
        said("Alder", 2, "against", "Range", quote="It dies early."),
    )
    assert "(the evidence points both ways) “It goes far.” [1]; “It dies early.” [2]" in text


def test_each_option_that_is_ruled_out_says_why():
    names = [f"Bike {letter}" for letter in "ABCDEFGHIJ"]
    text = report(said("Alder", 1, "for", "Range"), *(costs(90, option=name) for name in names))
    assert f"Bike D fails “{BUDGET}” (£90) [1]; 6 more." in text
    assert "| Alder | Bike A (ruled out) |" in text
    assert f"Ruled out: Bike I fails “{BUDGET}” [1]; Bike J fails" in text


def test_faint_evidence_makes_no_case_and_no_column():
    text = report(
        *(said(name, 1, "for", "Range") for name in ("Alder", "Birch", "Cedar", "Dale")),
        said("Alder", 2, "for", "Comfort", quote="Alder, they said.", weight=0.2),
        said("Elm", 1, "for", "Range", weight=0.5),
    )
    assert ("they said" in text, "| Dale |" in text, "Also found: Elm" in text) == (
        False,
        True,
        True,
    )


def test_sources_of_one_title_are_told_apart():
    pages = [{"url": url(source), "title": "Review"} for source in (1, 2)]
    assert "(example.org/2)" in report(*(said("Alder", s, "for") for s in (1, 2)), pages=pages)
