"""The dashboard follows other doors, and disturbs nothing that the user is doing."""

from urllib.parse import urlsplit

from playwright.sync_api import expect

from support import page
from web_support import running_server

SET_HIDDEN = """(hidden) => {
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""


def is_stream(request):
    return request.url.endswith("/api/changes")


def test_an_update_keeps_text_focus_scroll_and_dialog(served, door, client, tab):
    door.read(1)
    tab.page.set_viewport_size({"width": 500, "height": 500})
    tab.open(served)
    addresses = tab.field("Addresses, one a line")
    addresses.fill("https://half")
    client.read(2)
    expect(tab.rows).to_have_count(2)
    expect(addresses).to_be_focused()

    cell = tab.cells("Review 1").last
    cell.focus()
    place, down = cell.bounding_box(), tab.page.evaluate("scrollY")
    sideways = tab.page.locator(".scroller").evaluate("box => box.scrollLeft")
    assert sideways > 0
    door.read(3)
    expect(tab.rows).to_have_count(3)
    expect(cell).to_be_focused()
    assert cell.bounding_box()["x"] == place["x"]
    assert tab.page.evaluate("scrollY") >= down > 0

    cell.press("Enter")
    door.read(4)
    expect(tab.main.locator("tbody tr")).to_have_count(4)
    expect(tab.dialog).to_contain_text("Review 1")
    tab.page.keyboard.press("Escape")
    expect(cell).to_be_focused()
    expect(addresses).to_have_value("https://half")


def test_it_says_when_the_server_is_down_and_catches_up_afterwards(served, door, client, tab):
    tab.expected_errors.append("net::ERR_")
    door.read(1)
    tab.open(served)
    expect(tab.rows).to_have_count(1)
    served.stop()
    banner = tab.page.locator(".banner")
    expect(banner).to_contain_text("The server is down")
    tab.link("Read next").click()
    expect(tab.main.get_by_role("alert")).to_contain_text("not answering")
    tab.link("Overview").click()
    expect(tab.rows).to_have_count(1)

    client.read(2)
    with running_server(port=urlsplit(served.url).port):
        expect(tab.rows).to_have_count(2)
        expect(banner).to_be_empty()


def test_a_hidden_tab_lets_go_of_the_stream(served, door, tab):
    tab.open(served)
    with tab.page.expect_event("requestfailed", is_stream):
        tab.page.evaluate(SET_HIDDEN, True)
    door.read(1)
    tab.page.evaluate(SET_HIDDEN, False)
    expect(tab.rows).to_have_count(1)
    expect(tab.page.locator(".banner")).to_be_empty()


def test_a_late_answer_does_not_replace_a_newer_one(served, door, tab):
    door.run("evaluate_page", page=page(1, "The saddle is hard on any long ride."))
    tab.open(served)
    tab.link("Search").click()
    held = []
    tab.page.route("**/api/search?q=zebra*", lambda route: held.append(route))
    with tab.page.expect_request("**/api/search?q=zebra*"):
        tab.field("Words").fill("zebra")
        tab.button("Search").click()
    tab.field("Words").fill("saddle")
    tab.button("Search").click()
    count = tab.main.locator(".count")
    expect(count).to_contain_text("saddle")

    with tab.page.expect_request_finished(lambda request: "zebra" in request.url):
        held[0].continue_()
    # A later round trip, by whose end the page has handled that answer.
    tab.page.evaluate("fetch('/').then((response) => response.text())")
    assert "saddle" in count.inner_text()
