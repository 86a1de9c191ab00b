"""The person's last word: each correction is made on the screen, and outlasts a restart."""

import re

import pytest
from playwright.sync_api import expect

from site_server import serving
from support import CRITERIA, GOAL, TEXT, opinion
from web_support import said

RANGE, SIZE, *_ = CRITERIA
LIMIT = "under 2000 euro"


@pytest.fixture
def bikes(door):
    """The Fjord leads on range, and the Tarn on size."""
    door.review(
        1,
        said("Fjord", "climbs for hours", criterion=RANGE, stance="for"),
        said("Fjord", "costs about two grand", constraint=LIMIT),
        said("Tarn", "folds small", criterion=SIZE, stance="for"),
        said("Tarn", "is priced on request", constraint=LIMIT),
    )
    door.review(
        2,
        said("Fjord Mk2", "is bulky", criterion=SIZE, stance="against"),
        said("Cookie Policy", "applies", criterion=SIZE),
    )
    return door


def test_the_checklist_and_the_goal_are_revised(served, bikes, judge, tab, restarted):
    tab.open(served)
    expect(tab.leader.locator(".name")).to_have_text("Fjord")
    tab.field(f"Covered: {RANGE}").click()
    tab.told("Unticked")
    tab.button("Undo").click()
    tab.told("Undid unticking")
    tab.field("Covered: Brakes").click()
    tab.button(SIZE).click()
    tab.field("It counts").select_option("Three times")
    tab.field("Place").select_option("1. First")
    tab.button("Save").click()
    expect(tab.leader.locator(".name")).to_have_text("Tarn")

    tab.button("Edit goal").click()
    tab.field("Goal").fill("choose a city bike")
    tab.dialog.get_by_label("Constraints").fill("has lights")
    asked = len(judge.briefs)
    judge.opinions += [opinion([0.4, 0.8]), opinion([0.4, 0.8])]
    tab.button("Save").click()
    tab.told("Goal saved")
    assert [brief.constraints for brief in judge.briefs[asked:]] == [["has lights"]] * 2

    tab.button("Edit checklist").click()
    tab.field("Text of criterion 3").fill("Lights")
    tab.button("Remove criterion 4").click()
    tab.button("Add a criterion").click()
    tab.page.keyboard.type("Mudguards\n")
    tab.told("Checklist saved")

    with restarted():
        checklist = [SIZE, RANGE, "Lights", *CRITERIA[4:], "Mudguards"]
        expect(tab.main.locator(".criterion")).to_have_text(checklist)
        rows = tab.field("Checklist").get_by_role("listitem")
        expect(rows.first).to_contain_text(f"{SIZE}Your weight ×3")
        expect(rows.nth(4)).to_contain_text("BrakesTicked by you")
        expect(tab.field("Covered: Brakes")).to_be_checked()
        expect(tab.field(f"Covered: {RANGE}")).to_be_checked()
        expect(tab.page.get_by_role("heading", level=1)).to_have_text("choose a city bike")
        expect(tab.field("Constraints")).to_have_text("has lights")


def test_cells_and_quotes_are_overruled(served, bikes, tab, restarted):
    tab.open(served)
    tab.link("Compare").click()
    expect(tab.leader).to_contain_text(f"Check that Fjord meets “{LIMIT}”")
    tab.button(f"Broken: Fjord, {LIMIT}").click()
    expect(tab.leader.locator(".name")).to_have_text("Tarn")
    tab.entry("Tarn", LIMIT).get_by_role("button").first.click()
    tab.dialog.get_by_role("button", name="Met").click()
    tab.told("Ruled met")

    tab.entry("Tarn", LIMIT).get_by_role("button").focus()
    for key in ("ArrowDown", "ArrowDown", "Enter"):
        tab.page.keyboard.press(key)
    expect(tab.dialog).to_contain_text("The Tarn folds small.")
    tab.button("Against").click()
    tab.entry("Fjord", RANGE).click()
    tab.button("Strike").click()
    tab.told("Quote struck")

    with restarted():
        tab.link("Compare").click()
        expect(tab.entry("Fjord", LIMIT)).to_have_text(
            "✗BrokenYoursThe Fjord costs about two grand."
        )
        expect(tab.entry("Tarn", LIMIT)).to_contain_text("MetYours")
        expect(tab.entry("Tarn", SIZE)).to_contain_text("AgainstYours")
        expect(tab.entry("Fjord", RANGE)).to_contain_text("Nothing yet")


def test_a_tables_row_is_shown_under_its_head_and_corrected_by_cell(served, door, tab, restarted):
    head = "| Model | Range | Folds | Price |"
    row = {"option": "Fjord", "heading": head, "quote": "| Fjord | 60 km | ✓ | 1900 euro |"}
    claims = [
        row | {"criterion": RANGE, "stance": "for", "value": "60 km"},
        row | {"criterion": SIZE, "stance": "for", "value": "✓"},
        said("Fjord", "is a joy", stance="for"),
    ]
    text = "\n".join([head, "|---|---|---|---|", row["quote"], "", claims[-1]["quote"]])
    door.review(1, *claims, extracted_text=text)
    tab.open(served)
    tab.link("Compare").click()
    tab.entry("Fjord", RANGE).click()
    expect(tab.dialog).to_contain_text("Fjord · Range: 60 km · Folds: ✓ · Price: 1900 euro")
    tab.button("Against").click()
    expect(tab.entry("Fjord", RANGE)).to_contain_text("Against")
    tab.entry("Fjord", "Other remarks").click()
    tab.button("Against").click()
    remarks = tab.entry("Fjord", "Other remarks")
    expect(remarks).to_contain_text("Against")

    with restarted():
        tab.link("Compare").click()
        expect(tab.entry("Fjord", RANGE)).to_have_text("−AgainstYoursRange: 60 km")
        expect(tab.entry("Fjord", SIZE)).to_have_text("+ForFolds: ✓")
        expect(remarks).to_have_text("−AgainstYoursThe Fjord is a joy.")


def test_options_are_revised(served, bikes, tab, restarted):
    tab.expected_errors.append("status of 400")
    tab.open(served)
    tab.link("Compare").click()
    tab.button("Revise Cookie Policy").click()
    tab.button("Dismiss this option").click()
    tab.button("Revise Fjord Mk2").click()
    tab.field("Name").fill("Fjord")
    tab.button("Rename").click()
    expect(tab.dialog).to_contain_text("If they are one, merge them")
    expect(tab.dialog).not_to_contain_text("input")
    tab.field("It is the same as").select_option("Fjord")
    tab.button("Merge").click()
    tab.button("Revise Tarn").click()
    tab.field("Name").fill("Tarn City")
    tab.button("Rename").click()
    tab.button("Revise Tarn City").click()
    tab.field("Choose it, because").fill("It fits the hall.")
    tab.button("Choose").click()
    tab.button("Add an option").click()
    tab.page.keyboard.type("Lynx\n")
    tab.told("Option added")
    for note in ("Ask for a test ride.", "A slip."):
        tab.field("A note of your own").fill(note)
        tab.button("Add the note").click()
        expect(tab.field("A note of your own")).to_be_empty()
    tab.button("Strike the note A slip.").click()
    tab.told("Note struck")

    with restarted():
        expect(tab.leader).to_contain_text("Your choiceTarn CityIt fits the hall.")
        tab.link("Compare").click()
        expect(tab.options).to_have_text(["Tarn City", "Fjord", "Lynx"])
        expect(tab.entry("Fjord", SIZE)).to_contain_text("The Fjord Mk2 is bulky.")
        expect(tab.page.locator("th[data-key=Lynx]")).to_contain_text("Added by you")
        notes = tab.card("Your notes").get_by_role("listitem")
        expect(notes).to_contain_text(["Ask for a test ride.", "Cookie Policy Dismissed by you"])
        expect(notes).to_have_count(2)


def test_a_dismissal_and_a_choice_are_withdrawn(served, bikes, tab, restarted):
    bikes.run("correct", candidate="Cookie Policy", dismiss=True)
    bikes.run("correct", candidate="Tarn", choose=True)
    tab.open(served)
    tab.link("Compare").click()
    tab.button("Bring back Cookie Policy").click()
    expect(tab.options).to_have_count(4)
    tab.button("Revise Tarn").click()
    tab.button("Withdraw my choice").click()
    tab.told("Choice withdrawn")
    tab.button("Revise Tarn").click()
    tab.dialog.get_by_label("A note of your own").fill("Ask about the hinge.")
    tab.page.keyboard.press("Enter")
    tab.told("Note added")

    with restarted():
        tab.link("Compare").click()
        expect(tab.options).to_have_count(4)
        expect(tab.leader.locator(".name")).to_have_text("Fjord")
        expect(tab.card("Your notes")).to_contain_text(re.compile("Tarn.*hinge|hinge.*Tarn"))


def test_no_change_is_claimed_for_an_option_that_stays_as_it_was(served, bikes, tab):
    tab.open(served)
    tab.link("Compare").click()
    tab.button("Revise Tarn").click()
    tab.button("Rename").click()
    expect(tab.page.get_by_role("dialog")).to_have_count(0)
    assert bikes.run("resume_goal")["undo"]["operation"] == "evaluate_page"
    tab.button("Add an option").click()
    tab.page.keyboard.type("tarn\n")
    tab.told("Tarn was listed already")


def test_an_erased_page_leaves_the_screen_and_undo_does_not_claim_it(served, door, tab):
    tab.open(served)
    tab.drop({"quote.md": "# A private quote\n\nThe dealer asks 1900 euro."})
    expect(tab.outcomes).to_have_text(["Judged high"])
    tab.rows.get_by_role("button", name="A private quote").click()
    tab.button("Erase…").click()
    tab.button("Erase for good").click()
    tab.told("The page is erased")
    expect(tab.main).not_to_contain_text("A private quote")
    tab.button("Undo erasing a page").click()
    tab.told("An erased page cannot come back")


def test_pages_are_judged_again_removed_and_erased(served, bikes, client, judge, tab, restarted):
    bikes.read(3)
    tab.open(served)
    for number, clicks in {
        1: ["Remove the page"],
        2: ["Erase…", "Erase for good"],
        3: ["Judge again"],
    }.items():
        judge.opinions = [opinion([0.55])]
        tab.rows.get_by_role("button", name=f"Review {number}").click()
        for name in clicks:
            tab.button(name).click()
    tab.told("Judged again")
    assert not any(b"is bulky" in data for data in client.files().values())

    with restarted():
        expect(tab.rows).to_have_count(1)
        expect(tab.cells("Review 3").first).to_contain_text("55%")
        tab.button("Undo judging 1 page again").click()
        expect(tab.cells("Review 3").first).to_contain_text("80%")


def test_goals_are_reopened_and_deleted(served, bikes, tab, restarted):
    tab.expected_errors.append("status of 404")
    bikes.run("generate_criteria", goal_slug=None, goal_text="choose a tent")
    tab.open(served)
    tab.button("Edit goal").click()
    tab.button("Delete the goal").click()
    expect(tab.page.get_by_role("heading", level=1)).to_have_text(GOAL)
    tab.link("Wrap-up").click()
    for way_back in ("Undo", "Reopen"):
        tab.button("Finish…").click()
        tab.button("Finish the goal").click()
        tab.told("Finished")
        tab.button(way_back).click()
        expect(tab.main.locator(".toolbar")).not_to_contain_text("Finished")

    with restarted():
        expect(tab.button("Undo reopening the goal")).to_be_visible()
        expect(tab.field("Goals").get_by_role("link")).to_contain_text([GOAL])
        expect(tab.field("Goals")).not_to_contain_text("tent")


def test_a_changed_file_takes_the_place_of_the_stored_one(served, door, tab, restarted):
    tab.open(served)
    tab.drop({"quote.md": "# A quote\n\nThe dealer asks 1900 euro."})
    for price, told in ((1900, "has not changed"), (1700, "is replaced")):
        tab.rows.get_by_role("button", name="A quote").click()
        with tab.page.expect_file_chooser() as chooser:
            tab.button("Replace the file…").click()
        text = f"# A quote\n\nThe dealer asks {price} euro.".encode()
        chooser.value.set_files({"name": "quote.md", "mimeType": "text/plain", "buffer": text})
        tab.told(told)

    with restarted():
        expect(tab.rows).to_have_count(1)
        tab.rows.get_by_role("button", name="A quote").click()
        tab.link("Read the page").click()
        expect(tab.main.locator(".stored-text")).to_contain_text("1700 euro")


def test_a_changed_web_page_is_fetched_again(served, door, tab, restarted):
    def offer(price):
        return 200, {}, f"<title>A shop</title><p>{TEXT} It costs {price} euro.</p>".encode()

    tab.open(served)
    with serving() as site:
        site.pages["/shop"] = offer(1900)
        tab.add_urls(f"{site.url}/shop")
        tab.rows.get_by_role("button", name="A shop").click()
        site.pages["/shop"] = offer(1700)
        tab.button("Fetch again").click()
        tab.told("is replaced")

    with restarted():
        expect(tab.rows).to_have_count(1)
        tab.rows.get_by_role("button", name="A shop").click()
        tab.link("Read the page").click()
        expect(tab.main.locator(".stored-text")).to_contain_text("1700 euro")


def test_undo_leaves_alone_what_another_door_has_changed_since(served, bikes, tab):
    tab.expected_errors.append("status of 400")
    tab.open(served)
    tab.field("Covered: Brakes").click()
    tab.told("Ticked")
    tab.button("Undo").hover()
    bikes.read(3)
    tab.button("Undo").click()
    tab.told("nothing was undone")
    expect(tab.rows).to_have_count(3)
