import threading

import pytest
from playwright.sync_api import expect


def switch(browser):
    return browser.panel.get_by_role("switch", name="Judge every page as it opens")


def wait_for_badge(browser, text):
    browser.until(lambda: browser.panel.evaluate("chrome.action.getBadgeText({})") == text)


def turn_on(browser):
    browser.allow_all_sites()
    switch(browser).click()
    browser.shows("Judging every page you open")
    wait_for_badge(browser, "ON")


@pytest.fixture
def auto(paired):
    turn_on(paired)
    return paired


def test_it_is_off_until_turned_on_and_gives_its_access_back(paired, served, site, sent):
    expect(switch(paired)).not_to_be_checked()
    paired.open(site.publish("/before"))
    turn_on(paired)
    paired.open(served.url)
    paired.shows("goalgraph’s own page")
    paired.open(during := site.publish("/during"))
    paired.shows("Highly relevant")

    switch(paired).press("Space")
    wait_for_badge(paired, "")
    paired.until(lambda: paired.panel.evaluate("chrome.permissions.getAll()")["origins"] == [])
    paired.open(site.publish("/after"))
    paired.judge(clicked := site.publish("/clicked"))
    assert [url for url, _ in sent] == [during, clicked]


def test_sites_on_the_list_are_skipped_with_their_subdomains(auto, site, sent):
    auto.panel.get_by_text("Sites to skip").click()
    field = auto.panel.get_by_label("A site to skip")
    field.fill("HTTPS://www.Bank.test:8443/a,b?c=d *.mail.test,bücher.test. mybank <b>")
    field.press("Enter")
    listed = auto.panel.locator("#skipped span")
    expect(listed).to_have_text(["bank.test", "mail.test", "xn--bcher-kva.test"])
    auto.shows("is not a site")

    auto.open(site.publish("/account", host="my.bank.test"))
    auto.shows("but not on this site")
    auto.open(first := site.publish("/1", host="riverbank.test"))
    auto.shows("1 page read")
    auto.panel.get_by_role("button", name="Skip this site").click()
    auto.shows("but not on this site")
    auto.open(site.publish("/2", host="riverbank.test"))

    auto.panel.get_by_role("button", name="Remove mail.test").click()
    expect(listed).to_have_text(["bank.test", "riverbank.test", "xn--bcher-kva.test"])
    auto.open(last := site.publish("/3", host="mail.test"))
    auto.shows("2 pages read")
    assert [url for url, _ in sent] == [first, last]


def test_what_a_form_put_in_the_address_waits_for_a_click(auto, site, sent):
    results = site.publish("/results")
    form = site.publish("/form", "<form action=/results><input name=ailment></form>") + "?id=7"
    tab = auto.open(f"{form}#:~:text=We%20rode")
    auto.shows("1 page read")
    tab.get_by_role("textbox").fill("rash")
    tab.keyboard.press("Enter")
    auto.shows("what you typed into a form")
    assert [url for url, _ in sent] == [form]

    auto.panel.get_by_role("button", name="Judge this page").click()
    auto.shows("2 pages read")
    assert sent[1][0] == f"{results}?ailment=rash"


def test_a_single_page_application_is_judged_once_its_new_text_has_come(auto, site, sent):
    tab = auto.open(url := site.publish("/app"))
    auto.shows("Highly relevant")
    assert auto.highlighted()
    auto.stop_worker()
    tab.evaluate("document.body.append('Loading…'); history.pushState(null, '', '/app/next')")
    auto.shows("Waiting for the page")
    assert auto.highlighted() == ""
    tab.wait_for_timeout(1_600)  # long enough for the old text to pass for settled
    tab.evaluate("document.body.innerHTML = `<p>${'The second view has come. '.repeat(12)}`")
    auto.shows("2 pages read")
    assert [url for url, _ in sent] == [url, f"{url}/next"]
    assert "The second view" in sent[1][1]


def test_pages_that_it_misses_are_listed(auto, served, site, judge):
    asked, released = threading.Event(), threading.Event()
    judge.meanwhile = lambda: (asked.set(), released.wait())
    try:
        auto.open(site.publish("/slow", title="Cut off"))
        auto.until(asked.is_set)
        auto.stop_worker()
    finally:
        released.set()
    auto.open("about:blank")
    auto.shows("The browser stopped the extension")

    served.stop()
    auto.open(site.publish("/unheard", title="Unheard"))
    auto.shows("2 pages could not be judged")
    expect(auto.panel.locator("#missed a")).to_have_text(["Unheard", "Cut off"])
    wait_for_badge(auto, "ON!")
    auto.panel.get_by_role("button", name="Dismiss").click()
    wait_for_badge(auto, "ON")


def test_it_turns_off_when_the_browser_takes_its_access_away(auto):
    auto.panel.evaluate("chrome.permissions.remove({origins: ['https://*/*']})")
    expect(switch(auto)).not_to_be_checked()
    wait_for_badge(auto, "")
    auto.until(lambda: auto.panel.evaluate("chrome.permissions.getAll()")["origins"] == [])
