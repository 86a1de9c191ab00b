"""Getting into the dashboard, and using it by keyboard, on a phone and in the dark."""

import json
import shlex

import pytest
from playwright.sync_api import expect

from goalgraph.domain.goals.session import Candidate
from goalgraph.nodes.operations import OPERATIONS
from support import GOAL, opinion

TOKEN = "a+b/c=%41&#d"
ENCODED = "a%2Bb%2Fc%3D%2541%26%23d"
MOST_TABS = 60


@pytest.fixture
def odd_token(workspace, monkeypatch):
    monkeypatch.setenv("GOALGRAPH_TOKEN", TOKEN)


def heading(tab):
    return tab.page.get_by_role("heading", level=1)


def test_a_link_signs_in_and_leaves_no_token_in_the_history(odd_token, served, tab):
    link = f"{served.url}/#token={ENCODED}"
    tab.page.goto(served.url)
    expect(heading(tab)).to_have_text("Sign in")
    tab.page.goto(link)
    expect(heading(tab)).to_have_text("Start a goal")
    tab.page.reload()
    tab.button("Pair the extension").click()
    expect(tab.field("Notices")).to_contain_text("Copied")
    assert tab.page.evaluate("navigator.clipboard.readText()") == link
    history = tab.page.evaluate("navigation.entries().map((entry) => entry.url)")
    assert history == [f"{served.url}/", f"{served.url}/#/new"]

    tab.expected_errors.append("status of 401")
    tab.page.goto(f"{served.url}/#token=wrong")
    expect(tab.field("Notices")).to_contain_text("still signed in")

    tab.button("Sign out").click()
    expect(heading(tab)).to_have_text("Sign in")
    assert tab.page.evaluate("localStorage.length") == 0


def test_the_form_takes_a_token_or_a_link_and_refuses_others(odd_token, served, tab):
    tab.expected_errors.append("status of 401")
    tab.page.goto(served.url)
    for wrong in ("wrong", "密码"):
        tab.field("Token or link").fill(wrong)
        tab.button("Sign in").click()
        expect(tab.main.get_by_role("alert")).to_contain_text("not this server’s token")
    for right in (f" {TOKEN} ", f"{served.url}/#token={ENCODED}"):
        tab.field("Token or link").fill(right)
        tab.button("Sign in").click()
        tab.button("Sign out").click()

    tab.page.evaluate("localStorage.setItem('goalgraph.token', 'outdated')")
    tab.page.reload()
    expect(tab.main.get_by_role("alert")).to_contain_text("token has changed")


def test_a_code_works_once(served, tab):
    tab.expected_errors.append("status of 401")
    link = f"{served.url}/#code={served.server.credentials.new_code()}"
    tab.page.goto(link)
    tab.button("Sign out").click()
    assert "code" not in tab.page.url
    tab.page.goto(link)
    expect(tab.main.get_by_role("alert")).to_contain_text("works once")


def test_a_goal_can_be_run_by_keyboard_alone(served, door, tab):
    door.read(1)
    door.read(2)
    tab.open(served)
    expect(tab.rows).to_have_count(2)
    keys, focused = tab.page.keyboard, tab.page.locator(":focus")

    def tab_to(target, key="Tab"):
        expect(target).to_be_visible()
        for _ in range(MOST_TABS):
            if target.and_(focused).count():
                break
            keys.press(key)
        expect(target).to_have_css("outline-style", "solid")

    tab_to(tab.button("Skip to the content"))
    keys.press("Enter")
    tab_to(tab.rows.first.get_by_role("button").first)
    newer, older = tab.cells("Review 2"), tab.cells("Review 1")
    for key, cell in [
        ("End", newer.last),
        ("ArrowRight", newer.last),
        ("ArrowDown", older.last),
        ("ArrowLeft", older.nth(4)),
        ("Control+Home", tab.rows.first.get_by_role("button").first),
        ("ArrowRight", newer.first),
    ]:
        keys.press(key)
        expect(cell).to_be_focused()
    keys.press("Shift+Tab")
    expect(tab.button("Check for changes")).to_be_focused()
    keys.press("Tab")
    expect(newer.first).to_be_focused()
    keys.press("Enter")
    expect(tab.dialog).to_contain_text("Scores 80%")
    keys.press("Escape")

    tab_to(tab.button("Edit checklist"), "Shift+Tab")
    keys.press("Enter")
    tab_to(tab.button("Add a criterion"))
    keys.press("Enter")
    keys.type("Lights\n")
    expect(tab.main.locator(".criterion").last).to_have_text("Lights")
    expect(tab.button("Edit checklist")).to_be_focused()

    tab_to(tab.link("Wrap-up"), "Shift+Tab")
    keys.press("Enter")
    tab_to(tab.button("Finish…"))
    keys.press("Enter")
    tab_to(tab.button("Finish the goal"))
    keys.press("Enter")
    expect(tab.main.locator(".toolbar")).to_contain_text("Finished")
    expect(tab.main.locator(":focus")).to_have_count(1)


def test_the_focus_stays_near_when_a_dialog_outlives_its_button(served, door, tab):
    door.read(1)
    tab.open(served)
    tab.link("Wrap-up").click()
    tab.button("Finish…").click()
    door.run("create_wrap_up")
    expect(tab.main.locator(".toolbar")).to_contain_text("Finished")
    tab.page.keyboard.press("Escape")
    expect(tab.main.locator(".region:focus")).to_contain_text("Finished")


def test_no_view_scrolls_sideways_on_a_phone(served, door, tab):
    word = "W" * 110
    slug = door.run("generate_criteria", goal_text=f"{word} {GOAL}", constraints=[word])[
        "goal_slug"
    ]
    door.run("update_criteria", goal_slug=slug, add=[word])
    sentences = dict.fromkeys("abc", "It folds in one move, and stands by itself when folded")
    candidate = Candidate(name=word, attributes=sentences)
    door.judge.opinions.append(opinion([0.8], candidates=[candidate]))
    page = {"url": f"https://example.org/{word}", "title": word, "extracted_text": f"{word} km."}
    door.run("evaluate_page", goal_slug=slug, page=page)
    tab.page.set_viewport_size({"width": 360, "height": 640})
    tab.open(served)
    tab.add_urls(word)
    expect(tab.outcomes).to_have_text(["Failed"])
    tab.button("Menu").click()
    expect(tab.button("Sign out")).to_be_visible()
    assert not tab.scrolls_sideways()

    tab.rows.get_by_role("button").first.click()
    assert tab.dialog.evaluate("box => box.scrollWidth <= box.clientWidth")
    tab.button("Close").click()
    tab.link("Compare").click()
    assert tab.entry(word, "a").bounding_box()["width"] >= 180
    for address, sign in {
        f"#/goals/{slug}/compare": "table",
        f"#/goals/{slug}/next": ".suggestion",
        f"#/goals/{slug}/wrap-up": "[data-key=gaps]",
        f"#/goals/{slug}/page?url={page['url']}": ".stored-text",
        f"#/goals/{slug}/research": "form",
        "#/settings": "form",
        "#/search?q=km": ".hit",
        "#/new": ".steps",
        "docs": "pre",
    }.items():
        tab.page.goto(f"{served.url}/{address}")
        expect(tab.main.locator(sign).first).to_be_visible()
        assert not tab.scrolls_sideways(), address


def test_it_follows_the_colour_scheme(served, tab):
    tab.open(served)
    brightness = "body => Number(getComputedStyle(body).backgroundColor.match(/\\d+/)[0])"
    assert tab.page.locator("body").evaluate(brightness) > 200
    tab.page.emulate_media(color_scheme="dark")
    assert tab.page.locator("body").evaluate(brightness) < 50


def test_the_api_page_needs_no_token_and_its_examples_are_valid(served, tab):
    tab.page.goto(f"{served.url}/docs#evaluate_page")
    expect(tab.page.locator("#evaluate_page")).to_be_in_viewport()
    expect(tab.page.locator("#type-NewPage")).to_contain_text("extracted_text required")
    expect(tab.card("GET /api/search")).to_contain_text("Words, each of which must occur.")
    for path, methods in served.http.get("/openapi.json").json()["paths"].items():
        for method in methods:
            expect(tab.card(f"{method.upper()} {path}")).to_contain_text(f"curl '{served.url}/api/")

    for name, operation in OPERATIONS.items():
        request = json.loads(shlex.split(tab.card(name).locator("pre").inner_text())[-1])
        assert request["operation"] == name
        operation.request.model_validate(request["input"])
