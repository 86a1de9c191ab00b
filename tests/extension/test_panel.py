"""What the side panel does besides judging: removing the page, and asking."""

from urllib.parse import parse_qs

from playwright.sync_api import expect

SENTENCE = "The battery lasted 71 km on the hilly route."


def test_the_page_just_judged_is_removed_and_put_back(paired, site, quote):
    quote(SENTENCE)
    paired.judge(site.publish("/a", f"<p>{SENTENCE}</p>"))
    paired.panel.get_by_role("button", name="Remove this page").click()
    paired.shows("0 pages read")
    paired.shows("Removed from the goal")
    paired.tab.wait_for_function("!CSS.highlights.get('goalgraph-quote')?.size")

    paired.panel.get_by_role("button", name="Undo").click()
    paired.shows("1 page read")
    paired.shows("Highly relevant")
    paired.tab.wait_for_function("CSS.highlights.get('goalgraph-quote')?.size")
    assert paired.highlighted() == SENTENCE


def test_a_question_is_answered_or_offered_for_research(served_with_models, browser):
    served = served_with_models
    browser.pair(served)
    said = {
        "relevance": "high",
        "scores": [0.5] * len(served.run("resume_goal").json()["criteria"]),
    }
    page = {"url": "https://example.org/1", "title": "A review", "extracted_text": SENTENCE}
    served.run("evaluate_page", page=page, opinion=said).raise_for_status()
    question, answer = browser.panel.get_by_label("Question"), browser.panel.locator("#answer")

    def asked_of_the_dashboard(link):
        return parse_qs(answer.get_by_role("link", name=link).get_attribute("href").split("?")[1])

    question.fill("How far did the battery last on the hilly route?")
    question.press("Enter")
    expect(answer).to_contain_text("71 km")
    assert asked_of_the_dashboard("Pin")["quote"] == [SENTENCE]
    question.fill("Who conducted the orchestra?")
    question.press("Enter")
    assert asked_of_the_dashboard("Research this") == {"search": ["Who conducted the orchestra?"]}
