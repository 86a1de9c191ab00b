import socket

from playwright.sync_api import expect

from support import CRITERIA, GOAL, page
from web_support import running_server


def test_a_bad_link_is_explained_and_not_kept(served, browser, site):
    port = site.server_port
    for link, complaint in [
        ("just-a-token", "not a link"),
        (f"http://reviews.test:{port}/#token=a", "Only a server on this computer"),
        (served.url, "has no token"),
        (f"http://127.0.0.1@localhost.test:{port}/#token=a", "Only a server on this computer"),
        (f"{served.url}/#token=wrong", "refused the token"),
        (f"{site.url}/#token=a", "did not answer"),
    ]:
        browser.paste(link)
        browser.shows(complaint)
    assert browser.panel.evaluate("chrome.storage.local.get()") == {}


def test_it_can_reach_no_other_host_and_follows_no_redirect(browser, site, monkeypatch):
    fetch = "url => fetch(url, {mode: 'no-cors'}).then(() => 'reached', () => 'blocked')"
    assert browser.panel.evaluate(fetch, site.publish("/a", host="reviews.test")) == "blocked"
    assert browser.panel.evaluate(fetch, site.publish("/b", host="127.0.0.1")) == "reached"

    def allow(request):
        request.send_response(204)
        for name, value in cors.items():
            request.send_header(name, value)
        request.end_headers()

    cors = {"Access-Control-Allow-Origin": "*", "Access-Control-Allow-Headers": "Authorization"}
    monkeypatch.setattr(site.RequestHandlerClass, "do_OPTIONS", allow, raising=False)
    site.pages["/api/goals"] = (307, cors | {"Location": "/elsewhere"}, b"")
    browser.paste(f"{site.url}/#token=a")
    browser.shows("did not answer")
    assert [request.path for request in site.requests] == ["/b", "/api/goals"]


def test_the_panel_follows_the_server_through_every_state(judge, browser, monkeypatch):
    monkeypatch.setenv("GOALGRAPH_TOKEN", "a+b&c=%/")
    with running_server() as served:
        port = int(served.url.rpartition(":")[2])
        browser.paste(f" http://localhost:{port}/#token=a%2Bb%26c%3D%25%2F ")
        browser.shows("No goal is active")
        served.run("generate_criteria", goal_text=GOAL)
        expect(browser.panel.locator(".criterion")).to_have_text(CRITERIA)
        served.run("evaluate_page", page=page())
        browser.shows("1 page read")
    browser.shows("The server is down")
    browser.shows(f"goalgraph serve --port {port}")

    with running_server(port=port):
        browser.shows("1 page read")

    monkeypatch.setenv("GOALGRAPH_TOKEN", "another")
    with running_server(port=port) as served:
        browser.shows("The server refused the token")
        browser.paste(served.link)
        browser.shows("1 page read")
        browser.panel.get_by_role("button", name="Unpair").click()
        browser.shows("Pair with goalgraph")
        assert "pairing" not in browser.panel.evaluate("chrome.storage.local.get()")


def test_a_server_that_never_answers_counts_as_down(browser):
    with socket.create_server(("127.0.0.1", 0)) as suspended:
        pairing = {"origin": f"http://127.0.0.1:{suspended.getsockname()[1]}", "token": "a"}
        browser.panel.evaluate("pairing => chrome.storage.local.set({pairing})", pairing)
        browser.shows("The server is down")
        browser.shows("Unpair")


def test_a_script_in_a_page_cannot_read_the_token(paired, site):
    paired.judge(site.publish("/a"))
    read = """async () => {
        const [tab] = await chrome.tabs.query({active: true});
        const func = () => chrome.storage.local.get().catch((error) => error.message);
        const [{result}] = await chrome.scripting.executeScript({target: {tabId: tab.id}, func});
        return result;
    }"""
    assert "not allowed" in paired.panel.evaluate(read)
    assert paired.panel.evaluate("chrome.storage.sync.get()") == {}
