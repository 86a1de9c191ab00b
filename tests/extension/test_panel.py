"""What the side panel does besides judging: removing the page, and asking."""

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
