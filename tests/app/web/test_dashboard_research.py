"""Research and the choice of a model, from the dashboard."""

import pytest
from playwright.sync_api import expect
from research_support import LIMIT, add_guides

from chat_server import KEY, MODEL, ChatServer, judged, says
from support import CRITERIA, GOAL, page
from web_support import running_server


@pytest.fixture
def served():
    """With whatever judge and search back end the test's earlier fixtures have set."""
    with running_server() as served:
        yield served


def test_a_run_is_reviewed_watched_stopped_and_undone(web, served, tab):
    web.add("/fjord", "Fjord e-bike review", "An e-bike. Price: The Fjord costs 1500 euro.")
    add_guides(web, 3)
    tab.open(served)
    tab.link("Research").click()
    expect(tab.card("Research")).to_contain_text("go to")
    tab.field("Search for this first").fill("Fjord e-bike review")
    tab.field("Ask me before each round of reading").check()
    tab.button("Start research").click()

    review, run = tab.card("Read these pages?"), tab.field("The latest run")
    expect(review.get_by_role("checkbox", name="Fjord")).to_be_checked()
    for box in review.get_by_role("checkbox", name="Guide").all():
        box.uncheck()
    tab.button("Read the ticked pages").click()
    expect(tab.entry("Fjord", "under 2000 euro")).to_contain_text("Met")
    expect(run.get_by_label("Searches").last).to_contain_text("Fjord e-bike review")
    expect(run).to_contain_text("You passed it over.")
    expect(run).to_contain_text("1 page added")
    assert web.judged == ["Fjord e-bike review"]

    tab.button("Undo this run").click()
    expect(tab.card("Matrix")).to_contain_text("No options yet")
    expect(run).to_contain_text("This run was undone")
    web.add("/more", "Another e-bike guide", "An e-bike guide. Range on hills: fine.")
    tab.button("Start research").click()
    expect(review).to_be_visible()
    tab.button("Stop").click()
    expect(run).to_contain_text("0 pages added. Stopped, as you asked.")
    expect(run).to_contain_text("The run stopped first.")


def test_every_search_is_shown_and_so_is_their_failure(web, served, tab):
    web.answers["/search"] = 500, {}, b""
    tab.open(served)
    tab.link("Research").click()
    tab.button("Start research").click()
    run = tab.field("The latest run")
    expect(run).to_contain_text("Every search failed.")
    expect(run.get_by_label("Searches").locator("li")).to_have_count(len(web.asked("/search")))


def test_changed_sources_are_reported_and_taken_in(web, served, tab):
    def price(euro):
        return web.add("/shop", "Shop", f"The Fjord costs {euro} euro.\nThe Dune costs 1700 euro.")

    review = web.add("/a", "Hills", "Price: fine. The Fjord is good on hills.")
    served.run("read_sources", sources=[price(1850), review]).raise_for_status()
    price(2350)
    del web.answers["/a"]
    tab.open(served)
    tab.button("Check for changes").click()
    tab.button("Check").click()
    expect(tab.dialog).to_contain_text("The decision would change: Dune leads, where Fjord did.")
    expect(tab.dialog.locator("ins")).to_have_text("The Fjord costs 2350 euro.")
    tab.button("Take the change in").click()
    tab.button("Remove the page").click()
    expect(tab.dialog.locator(".badge")).to_have_text(["Taken in", "Removed"])
    tab.button("Close").click()
    expect(tab.leader.locator(".name")).to_have_text("Dune")

    tab.add_urls(price(1950))
    tab.button("Read it again").click()
    expect(tab.outcomes).to_have_text(["Judged high"])
    tab.link("Compare").click()
    expect(tab.entry("Fjord", LIMIT)).to_contain_text("1950")


def test_a_chat_model_is_chosen_and_its_calls_are_agreed_to_first(served, tab):
    tab.expected_errors.append("status of 502")
    served.run("generate_criteria", goal_text=GOAL, criteria=CRITERIA)
    for number in (1, 2):
        said = {"relevance": "high", "scores": [0.5] * len(CRITERIA)}
        served.run("evaluate_page", page=page(number), opinion=said).raise_for_status()
    with ChatServer() as model:
        tab.open(served)
        tab.link("Model").click()
        expect(tab.main).to_contain_text("In use: the local judge")
        tab.field("Judge").select_option("Another address")
        tab.field("Address").fill(model.url)
        tab.field("API key").fill(KEY)
        tab.button("List its models").click()
        expect(tab.field("Model")).to_have_value(MODEL)
        tab.button("Test it").click()
        expect(tab.main).to_contain_text("nothing to say")
        model.play(says({"ready": True}))
        tab.button("Test it").click()
        expect(tab.main).to_contain_text(f"{MODEL} answered")
        tab.main.get_by_text("Longest request").click()
        tab.field("Input tokens").fill("9000")
        tab.button("Save").click()
        expect(tab.main).to_contain_text(f"In use: {MODEL}")
        expect(tab.field("API key")).to_be_empty()
        expect(tab.field("Input tokens")).to_have_value("9000")  # or the next save would drop it
        assert KEY not in served.http.get("/api/model").text + tab.page.content()

        model.requests.clear()
        model.play(says(judged([0.9])))
        tab.field("Goals").get_by_text(GOAL).click()
        tab.button("Edit checklist").click()
        tab.field("Text of criterion 6").fill("Lights")
        tab.button("Save").click()
        expect(tab.dialog).to_contain_text("Judging 2 pages again takes 2 calls")
        assert not model.requests
        tab.button("Make 2 calls").click()
        expect(tab.cells("A review").last).to_have_text("90%")
        assert len(model.requests) == 2

        model.play(says({"queries": {}}))
        tab.link("Read next").click()
        expect(tab.card("Searches to try")).to_be_visible()
        asked = len(model.requests)
        served.run("correct", criterion="Price", covered=True)
        expect(tab.button("Suggest again")).to_be_visible()
        assert len(model.requests) == asked > 2
