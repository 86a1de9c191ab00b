"""Running a goal in the dashboard, in a real browser."""

import re

from markdown_it import MarkdownIt
from playwright.sync_api import expect

from goalgraph.domain.errors import ModelError
from goalgraph.domain.goals.session import Candidate
from site_server import serving
from support import CRITERIA, GOAL, ROOT, SLUG, TEXT, opinion, pointed

EXAMPLES = sorted((ROOT / "examples" / "e-bike").glob("*.md"))
MARKUP = "<img src=x onerror=alert(1)><script>alert(2)</script>[a](javascript:alert(3))"
# A title loses its HTML, but keeps tags that could be wording. A browser would still parse these.
BARE_TAGS = " <img> and <script>"
WALL = b"""<title>Sign in</title><h1>Sign in to continue</h1>
<form><input type=email><input type=password><button>Log in</button></form>"""


def as_site(path):
    html = MarkdownIt().render(path.read_text("utf-8"))
    return 200, {}, f"<meta charset=utf-8><article>{html}</article>".encode()


def test_a_whole_goal_with_the_real_models(served_with_models, tab):
    tab.open(served_with_models)
    tab.field("Goal").fill("Choose a folding e-bike for my hilly commute")
    tab.field("Constraints").fill("under 2000 euro\nunder 20 kg")
    tab.button("Start the goal").click()
    expect(tab.card("Pages")).to_contain_text("No pages yet")

    with serving() as site:
        site.pages.update({f"/{path.stem}": as_site(path) for path in EXAMPLES[:3]})
        tab.add_urls(*(site.url + path for path in site.pages))
        tab.drop({path.name: path.read_text("utf-8") for path in EXAMPLES[3:]})
        expect(tab.outcomes).to_have_text(["Judged low", *[re.compile("Judged (hi|med)")] * 4])
        expect(tab.rows).to_have_count(5)

        tab.cells("Real-world range").and_(tab.page.locator("[data-quoted]")).first.click()
        quote = tab.dialog.locator("blockquote").first.inner_text()
        assert quote in EXAMPLES[1].read_text("utf-8")
        href = tab.link("On the web").first.get_attribute("href")
        assert href.startswith(f"{site.url}/2-range-test#:~:text={quote.split()[0]}")
        tab.button("Close").click()

    (row,) = served_with_models.http.get("/api/goals").json()["goals"]
    stored = served_with_models.http.get(f"/api/goals/{row['goal_slug']}").json()
    covered = sum(criterion["covered"] for criterion in stored["criteria"])
    assert covered > 0
    expect(tab.page.get_by_role("checkbox", checked=True)).to_have_count(covered)

    tab.link("Compare").click()
    expect(tab.leader).to_contain_text("Norrsken Fold")
    expect(tab.entry("Norrsken Fold", "under 2000 euro")).to_contain_text("1,790 euro")
    expect(tab.entry("Quillon Air", "under 2000 euro")).to_contain_text("Broken")
    expect(tab.card("Conflicts")).to_contain_text("1,190")

    tab.link("Ask").click()
    tab.field("Ask your pages").fill("How long is the warranty of the Norrsken Fold?")
    tab.button("Ask").click()
    expect(tab.main.locator(".report")).to_contain_text("5 years")
    tab.button("Pin into the matrix").first.click()
    expect(tab.field("Option")).to_have_value("Norrsken Fold")
    words = tab.field("The page’s words").input_value()
    expect(tab.main.locator(".report")).to_contain_text(words.rstrip("."))
    tab.button("Pin").click()
    tab.told("Pinned")
    question = "Who conducted the orchestra in Vienna?"
    tab.field("Ask your pages").fill(question)
    tab.button("Ask").click()
    tab.link("Research this").click()
    expect(tab.field("Search for this first")).to_have_value(question)
    pinned = tab.entry("Norrsken Fold", stored["criteria"][0]["text"])
    expect(pinned).to_contain_text(re.compile("Yours.*5 years"))

    tab.link("Search this goal").click()
    tab.field("Words").fill("warranty")
    tab.button("Search").click()
    expect(tab.main.locator("mark").first).to_have_text(re.compile("warranty", re.IGNORECASE))
    tab.main.locator(".hit a").first.click()
    expect(tab.main.locator("mark[aria-current]").first).to_be_in_viewport()

    tab.link("Wrap-up").click()
    expect(tab.card("Answer")).to_contain_text("Norrsken Fold")
    tab.button("Finish…").click()
    tab.button("Finish the goal").click()
    expect(tab.main.locator(".toolbar")).to_contain_text("Finished")
    assert "Norrsken Fold" in tab.export("Markdown")[1].split("##")[1]
    assert served_with_models.http.get("/api/goals").json()["goals"][0]["status"] == "finished"


def test_a_goal_with_own_criteria_keeps_what_was_typed_when_it_is_refused(served, tab):
    tab.expected_errors.append("status of 400")
    tab.open(served)
    tab.field("Goal").fill("电动自行车 #1?")
    tab.page.get_by_text("Write my own checklist").click()
    tab.field("Criteria").fill("A\nB")
    tab.button("Start the goal").click()
    expect(tab.main.get_by_role("alert")).to_contain_text("A checklist holds 4-10")
    expect(tab.main.get_by_role("alert")).not_to_contain_text("input")

    tab.field("Criteria").press_sequentially("\nC\n\nD")
    tab.button("Start the goal").click()
    expect(tab.main.locator(".criterion")).to_have_text(["A", "B", "C", "D"])
    tab.page.reload()
    expect(tab.page.get_by_role("heading", level=1)).to_have_text("电动自行车 #1?")


def test_edits_apply_together_and_earlier_pages_are_scored_for_them(served, door, tab):
    door.read(1)
    tab.open(served)
    tab.button("Edit checklist").click()
    tab.field("Text of criterion 1").fill("Range in winter")
    tab.button("Remove criterion 6").click()
    tab.button("Add a criterion").click()
    tab.page.keyboard.type("Lights")
    door.run("update_criteria", add=["Resale value"])
    door.judge.opinions.append(opinion([0.8, 0.4]))
    tab.button("Save").click()

    kept = ["Range in winter", *CRITERIA[1:5], "Resale value", "Lights"]
    expect(tab.main.locator(".criterion")).to_have_text(kept)
    scores = ["80%", "40%", "0%", "0%", "0%", "not judged", "40%"]
    expect(tab.cells("Review 1")).to_contain_text(scores)


def test_a_full_checklist_fits_the_heat_map_and_offers_a_swap(served, door, tab):
    added = [f"Independent long-term measurements of {part}" for part in "ABCD"]
    door.run("update_criteria", add=added)
    door.read(1, title="A long title, " * 9)
    tab.open(served)
    expect(tab.rows).to_have_count(1)
    assert tab.page.viewport_size["width"] == 1280
    assert tab.page.locator(".scroller").evaluate("box => box.scrollWidth <= box.clientWidth")

    tab.button("Edit checklist").click()
    tab.button("Add a criterion").click()
    tab.button("Swap it out").click()
    tab.page.keyboard.type("Lights\n")
    expect(tab.main.locator(".criterion")).to_have_text([*CRITERIA, *added[:3], "Lights"])


def test_each_source_gets_its_outcome(served, door, judge, tab):
    judge.opinions += [opinion(), ModelError("The model is asleep.")]
    tab.open(served)
    with serving() as site:
        site.pages.update({"/a": as_site(EXAMPLES[1]), "/wall": (200, {}, WALL)})
        urls = [site.url + path for path in ("/a", "/a#top", "/wall", "/gone")]
        tab.add_urls(*urls, "javascript:alert(1)")
        with tab.page.expect_file_chooser() as chooser:
            tab.page.locator(".drop-zone").click()
        chooser.value.set_files(EXAMPLES[2])
        rest = ["Failed", "Failed", "Behind a wall", "Duplicate", "Judged high"]
        expect(tab.outcomes).to_have_text(["Failed", *rest])
        expect(tab.field("Added pages")).to_contain_text("The model is asleep.")
        expect(tab.card("Add pages")).to_contain_text("6 of 6 done · 4 not read")

        tab.button("Try again").first.click()
        expect(tab.outcomes).to_have_text(["Judged high", *rest])
        tab.button("Clear").click()
        tab.drop({"links.txt": f"{urls[0]}\n{urls[2]}\n"})
        expect(tab.outcomes).to_have_text(["Behind a wall", "Duplicate"])
    expect(tab.rows).to_have_count(2)


def test_a_warning_stays_until_it_is_dismissed(served, door, client, tab):
    history = client.path("events")
    history.rename(history.with_name("moved"))
    history.write_text("A file stands where the events belong.")
    tab.page.clock.install()
    tab.open(served)
    tab.drop({"review.txt": TEXT})
    warnings = tab.field("Notices").locator(".warning")
    expect(warnings.first).to_contain_text("review.txt")

    tab.link("New goal").click()
    tab.page.clock.fast_forward("10:00")
    expect(warnings.first).to_contain_text("events")
    for _ in range(warnings.count()):
        tab.button("Dismiss").first.click()
    expect(warnings).to_have_count(0)


def test_a_warning_names_its_file_once(served, door, tab):
    reply = {"relevance": "low", "warnings": ["a.pdf: left out 1 scanned page.", "Disk full."]}
    items = [{"batch": "1", "number": 0, "source": "a.pdf", "state": "done", "reply": reply}]
    tab.open(served)
    tab.drop({"first.txt": TEXT})
    expect(tab.outcomes).to_have_text(["Judged high"])
    tab.page.route("**/queue", lambda route: route.fulfill(json={"items": items}))
    tab.drop({"a.pdf": ""})
    notices = tab.field("Notices")
    expect(notices).to_contain_text("a.pdf: Disk full.")
    assert notices.inner_text().count("a.pdf") == 2


def test_markup_stays_text_and_only_web_links_are_live(served, door, tab):
    text = f"It says {MARKUP} here."
    said = opinion(
        [0.9],
        findings=[pointed("fact", 0, len(text), criterion=0)],
        candidates=[Candidate(name=MARKUP, attributes={"note": MARKUP})],
    )
    door.run("update_criteria", add=[MARKUP])
    door.read(1, said, url="javascript:alert(4)", title=MARKUP + BARE_TAGS, extracted_text=text)
    door.read(2)
    row = "| Bike | Range |\n|---|---|\n| Fjord Mini | 71 km |"
    cited = [pointed("spec", 0, len(row), 0, "Fjord Mini – Range: 71 km")]
    door.read(3, opinion([0.9], findings=cited), extracted_text=row)
    tab.open(served)

    def shows_as_text(region, markup=MARKUP):
        expect(region).to_contain_text(markup)
        expect(tab.page.locator("main, dialog").locator("img, script")).to_have_count(0)
        expect(tab.page.locator("a[href*='javascript:']")).to_have_count(0)

    title = f"[a](javascript:alert(3)){BARE_TAGS}"
    shows_as_text(tab.rows.last, title)
    expect(tab.rows.last).not_to_contain_text("onerror")
    tab.rows.last.locator("td button").first.click()
    shows_as_text(tab.dialog.locator("blockquote"))
    expect(tab.link("On the web")).to_have_count(0)
    tab.dialog.get_by_role("link").first.click()
    shows_as_text(tab.main.locator(".stored-text mark"))
    shows_as_text(tab.main, title)
    tab.page.go_back()

    tab.cells("Review 2").first.click()
    link = tab.link("On the web")
    fragment = "#:~:text=The%20500%20Wh%20battery%20lasted%2071%20km."
    expect(link).to_have_attribute("href", f"https://example.org/2{fragment}")
    expect(link).to_have_attribute("rel", "noopener noreferrer")
    expect(link).to_have_attribute("target", "_blank")
    tab.button("Close").click()
    tab.cells("Review 3").first.click()
    expect(link).to_have_attribute("href", "https://example.org/3#:~:text=Fjord%20Mini,71%20km")
    tab.button("Close").click()

    for name, shown in {"Compare": "Matrix", "Read next": "Searches to try"}.items():
        tab.link(name).click()
        expect(tab.card(shown)).to_contain_text("alert")
        expect(tab.main.locator("img, script, a[href*='javascript:']")).to_have_count(0)
    tab.link("Wrap-up").click()
    shows_as_text(tab.card("Gaps"))
    tab.page.goto(f"{served.url}/#/search?q=onerror")
    shows_as_text(tab.main.locator(".hit").first)


def test_suggestions_can_be_copied_and_added(served, door, tab):
    themed = f"# Review\n\n{TEXT}\n\n## Theft insurance\n\nTheft insurance costs 9 euro a month."
    with serving() as site:
        site.pages["/warranty"] = as_site(EXAMPLES[3])
        links = [{"url": f"{site.url}/warranty", "text": "Warranty terms compared"}]
        door.read(1, extracted_text=themed, links=links)
        door.read(2, extracted_text=f"Buy theft insurance.\n\n{themed}")
        query = door.run("suggest_next")["queries"][0]["query"]
        tab.open(served)
        tab.link("Read next").click()

        tab.button(f"Copy {query}").click()
        expect(tab.field("Notices")).to_contain_text("Copied")
        assert tab.page.evaluate("navigator.clipboard.readText()") == query
        tab.button("Add the page Warranty terms compared").click()
        expect(tab.main.locator(".summary")).to_contain_text("3 pages")
        expect(tab.card("Unread links").get_by_role("link")).to_have_count(0)
    (theme,) = door.run("suggest_next")["new_criteria"]
    tab.button(f"Add the criterion {theme['text']}").click()
    tab.link("Overview").click()
    expect(tab.main.locator(".criterion").last).to_contain_text("insurance")
    expect(tab.cells("Review 1").last).not_to_have_text("not judged")


def test_a_sharper_criterion_takes_the_place_of_a_generic_one(served, door, tab):
    generic = "Problems reported with e-bikes"
    door.run("update_criteria", replace=[{"old": "Brakes", "new": generic}])
    for number in (1, 2):
        themed = f"## Theft insurance\n\nTheft insurance costs {number} euro a month."
        door.read(number, extracted_text=f"# Review\n\n{TEXT}\n\n{themed}")
    (theme,) = door.run("suggest_next")["new_criteria"]
    tab.open(served)
    tab.link("Read next").click()
    expect(tab.card("Sharper criteria")).to_contain_text(f"in place of “{generic}”")
    tab.button(f"Swap in the criterion {theme['text']}").click()
    tab.link("Overview").click()
    expect(tab.main.locator(".criterion")).to_have_text([*CRITERIA[:5], theme["text"]])


def test_a_draft_is_written_on_request_and_exported_as_shown(served, door, judge, tab):
    door.read(1)
    tab.open(served)
    tab.link("Wrap-up").click()
    toolbar = tab.main.locator(".toolbar")
    expect(toolbar).to_contain_text("Pages read: 1")
    door.read(2)
    asked = len(judge.briefs)
    expect(tab.main).to_contain_text("This draft is out of date")

    name, markdown = tab.export("Markdown")
    assert (name, markdown.splitlines()[0]) == (f"{SLUG}.md", f"# {GOAL}")
    assert "Pages read: 1" in markdown
    assert len(judge.briefs) == asked

    tab.button("Update the draft").click()
    expect(toolbar).to_contain_text("Pages read: 2")
    expect(tab.main).not_to_contain_text("out of date")
    name, html = tab.export("HTML")
    assert (name, f"<h1>{GOAL}</h1>" in html) == (f"{SLUG}.html", True)


def test_only_the_draft_that_was_read_is_stored_and_the_goal_can_go_on(served, door, client, tab):
    tab.expected_errors += ["status of 400", "status of 404"]
    door.read(1)
    tab.open(served)
    tab.link("Wrap-up").click()
    toolbar, state = tab.main.locator(".toolbar"), tab.main.locator(".facts .badge")
    tab.button("Finish…").click()
    door.read(2)
    tab.button("Finish the goal").click()
    expect(tab.main).to_contain_text("Not finished")
    expect(toolbar).to_contain_text("Pages read: 2")
    assert client.json()["status"] == "active"

    tab.button("Finish…").click()
    tab.button("Finish the goal").click()
    expect(state).to_have_text("Finished")
    expect(tab.main).not_to_contain_text("Not finished")
    assert client.json("wrap-up.json")["pages_evaluated"] == 2
    tab.button("Delete the goal").click()
    expect(tab.page.get_by_role("heading", level=1)).to_have_text("Start a goal")
    tab.button("Undo").click()
    tab.button("Reopen").click()
    expect(state).to_have_text("Active")
    expect(tab.rows).to_have_count(2)


def test_goals_are_viewed_without_being_made_active(served, door, tab):
    door.run("generate_criteria", goal_text="pick a tent")
    tab.open(served)
    expect(tab.page.get_by_role("heading", level=1)).to_have_text("pick a tent")
    tab.field("Goals").get_by_text(GOAL).click()
    expect(tab.page.get_by_role("heading", level=1)).to_have_text(GOAL)
    tab.drop({"review.txt": TEXT})
    expect(tab.rows).to_have_count(1)

    def active():
        return [
            g["goal_slug"] for g in served.http.get("/api/goals").json()["goals"] if g["active"]
        ]

    tab.button("Make active").click()
    expect(tab.main.locator(".facts .badge")).to_have_text("Active")
    assert active() == [SLUG]

    door.run("create_wrap_up")
    expect(tab.main.locator(".facts .badge")).to_have_text("Finished")
    expect(tab.button("Edit checklist").or_(tab.button("Read pages"))).to_have_count(0)
    expect(tab.rows).to_have_count(1)
    tab.link("Read next").click()
    expect(tab.main).to_contain_text("This goal is finished")


def test_a_long_goal_is_paged_and_the_address_keeps_the_place(served, door, tab):
    door.read(0, title="")
    for number in range(1, 27):
        door.read(number)
    tab.open(served)
    expect(tab.rows).to_have_count(25)
    tab.button("Older").click()
    expect(tab.rows).to_contain_text(["Review 1", "example.org/0"])
    tab.page.reload()
    expect(tab.field("More pages")).to_contain_text("26–27 of 27")
    tab.page.go_back()
    expect(tab.rows.first).to_contain_text("Review 26")


def test_a_missing_or_damaged_goal_says_so(served, door, client, tab):
    tab.expected_errors += ["status of 404", "status of 500"]
    tab.open(served)
    expect(tab.card("Checklist")).to_be_visible()
    whole = client.text("session.json")
    client.path("session.json").write_text("{")
    expect(tab.main.get_by_role("alert")).to_contain_text("session.json")
    client.path("session.json").write_text(whole, "utf-8")
    expect(tab.card("Checklist")).to_be_visible()

    tab.page.goto(f"{served.url}/#/goals/unheard-of")
    expect(tab.main).to_contain_text("No such goal")
