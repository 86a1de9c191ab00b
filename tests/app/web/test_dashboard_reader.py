"""Stored pages and their quotes, as the dashboard shows them."""

from playwright.sync_api import expect

from support import CRITERIA, SLUG, opinion, page, pointed
from web_support import said

RANGE, SIZE, *_ = CRITERIA
SELECT = """(piece, words) => {
    const start = piece.textContent.indexOf(words);
    const text = piece.firstChild;
    getSelection().setBaseAndExtent(text, start, text, start + words.length);
}"""


def test_a_long_title_has_two_lines_and_is_not_repeated_under_each_quote(served, door, tab):
    title = "Folding e-bikes on test, part two"
    door.review(1, said("Fjord", "climbs for hours", criterion=RANGE), title=title)
    door.run("update_criteria", add=["Lights", "Mudguards", "Gears", "Saddle"])
    tab.open(served)
    shown = tab.rows.get_by_text(title)
    assert shown.evaluate("text => text.scrollHeight <= text.clientHeight")
    shown.click()
    expect(tab.link("In the page")).to_be_visible()
    assert tab.dialog.inner_text().count(title) == 1


def test_the_pin_button_covers_no_text_until_some_is_selected(served, door, tab):
    door.review(1, extracted_text="Its hinge is stiff.\n\n" + "Nothing to see here.\n\n" * 80)
    tab.open(served)
    tab.rows.get_by_role("button", name="Review 1").click()
    tab.link("Read the page").click()
    pinner = tab.button("Pin the selection")
    expect(pinner).to_be_visible()
    expect(pinner).not_to_be_in_viewport()
    tab.main.get_by_text("Its hinge").evaluate(SELECT, "hinge")
    expect(pinner).to_be_in_viewport()


def test_citations_and_hits_open_in_a_stored_file_whose_words_can_be_pinned(
    served, door, tab, restarted
):
    praise = said("Fjord", "climbs **very** well", criterion=RANGE, stance="for")
    filler = f"🚲 {'Nothing to see here. ' * 50}\n" * 45
    text = f"{filler}{praise['quote']}\n\nIts **hinge** is stiff, we found.\n\n| a | zebra |"
    door.review(1, praise, url="file:///scans/test.pdf", extracted_text=text, by_ocr=True)
    tab.open(served)
    tab.link("Wrap-up").click()
    expect(tab.card("Sources")).to_contain_text("Read by OCR")
    tab.card("Answer").get_by_role("link").first.click()
    chosen = tab.page.locator("mark[aria-current]")
    expect(chosen).to_have_text(["The Fjord climbs ", "very", " well."])
    expect(chosen.first).to_be_in_viewport()
    expect(tab.main.locator("article")).to_contain_text("Read by OCR")
    expect(tab.button("Show earlier text")).to_be_visible()

    tab.main.get_by_text("is stiff, we found").evaluate(SELECT, "is stiff")
    tab.button("Pin the selection").click()
    tab.field("Option").select_option("Fjord")
    tab.field("Row").select_option(SIZE)
    tab.field("They count as").select_option("Against")
    tab.button("Pin").click()
    tab.told("Pinned")

    tab.page.goto(f"{served.url}/#/search?q=zebra")
    tab.link("Review 1").click()
    expect(chosen.last).to_contain_text("zebra")
    tab.page.goto(f"{served.url}/#/goals/{SLUG}/page?url=https://example.org/unread")
    expect(tab.main).to_contain_text("This page is not in the goal")
    with restarted():
        tab.link("Compare").click()
        expect(tab.entry("Fjord", SIZE)).to_have_text("−AgainstYoursis stiff")


def test_a_quote_with_a_pdfs_line_breaks_is_shown_once(served, door, judge, tab):
    text = "The battery lasted\n71 km on hills."
    found = pointed("spec", 0, len(text), 0, "The battery lasted 71 km on hills.")
    judge.opinions.append(opinion([0.9], findings=[found]))
    door.run("evaluate_page", page=page(1, text))
    tab.open(served)
    tab.cells("A review").first.click()
    assert tab.dialog.inner_text().count("71 km") == 1
