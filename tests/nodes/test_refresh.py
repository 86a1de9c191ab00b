import shutil

import pytest
from research_support import LIMIT
from search_server import small_web

SHOP = "Our prices follow.\nThe Fjord costs 1850 euro today.\nThe Dune costs 1700 euro."


@pytest.fixture
def decided(started, web):
    """The Fjord leads, on three pages."""
    urls = [
        web.add("/shop", "Shop", SHOP),
        web.add("/a", "A", "Price: fine. The Fjord is good on hills. The Dune is good enough."),
        web.add("/b", "B", "Brakes: fine. The Fjord is good in town."),
    ]
    started.ask("read_sources", sources=urls)
    web.judged.clear()
    web.requests.clear()
    return started


def test_unchanged_pages_are_asked_for_conditionally_and_not_judged(decided, web):
    reply = decided.ask("refresh")
    assert (reply["checked"], reply["changes"], reply["decision_stands"]) == (3, [], True)
    assert all(request.headers["If-None-Match"] for request in web.requests)
    assert (len(web.requests), web.judged) == (3, [])


def test_a_change_that_touches_no_quote_and_no_option_does_not_matter(decided, web):
    web.add("/shop", "Shop", f"{SHOP}\nUpdated on Monday.")
    assert (decided.ask("refresh")["changes"], web.judged) == ([], [])


def test_a_new_price_overturns_a_finished_goal_which_stays_as_it_is(decided, web):
    slug = decided.json()["goal_slug"]
    decided.ask("create_wrap_up")
    before = decided.files()
    web.add("/shop", "Shop", SHOP.replace("1850", "2350"))
    for _ in range(2):
        reply = decided.ask("refresh", goal_slug=slug)
        assert reply["changes"][0]["quotes"] == [
            {"was": "The Fjord costs 1850 euro today.", "now": "The Fjord costs 2350 euro today."}
        ]
        assert reply["rulings"] == [
            {"candidate": "Fjord", "constraint": LIMIT, "was": "met", "now": "broken"}
        ]
        assert reply["leading"] == {"was": "Fjord", "now": "Dune"}
        assert not reply["decision_stands"]
    assert decided.files() == before


def test_a_small_change_leaves_the_decision_standing_and_can_be_taken_in(decided, web):
    url = web.add("/shop", "Shop", SHOP.replace("1850", "1900") + "\nThe Dune is bad in rain.")
    reply = decided.ask("refresh")
    assert reply["changes"][0]["new_quotes"] == ["The Dune is bad in rain."]
    assert (reply["rulings"], reply["decision_stands"]) == ([], True)
    assert decided.ask("read_sources", sources=[url], again=True)["results"][0]["reply"]["replaced"]
    assert (decided.ask("refresh")["changes"], len(decided.json()["pages"])) == ([], 3)


def test_a_dead_page_is_a_change_and_a_failing_one_is_not(decided, web):
    del web.answers["/shop"]
    web.answers["/a"] = 500, {}, b""
    web.answers["/b"] = 200, {}, b"<title>Sign in</title><form><input type=password></form>"
    reply = decided.ask("refresh")
    assert [(change["status"], len(change["quotes"])) for change in reply["changes"]] == [
        ("dead", 2)
    ]
    assert (len(reply["unchecked"]), reply["rulings"][0]["now"]) == (2, "unknown")


def test_no_page_can_point_a_refresh_at_a_private_host(decided, web, tmp_path):
    with small_web() as private:
        url = private.add("/p", "P", "Private.")
        web.answers["/a"] = 302, {"Location": url}, b""
        assert len(decided.ask("refresh")["unchecked"]) == 1
        saved = tmp_path / "saved.html"
        saved.write_text(f'<link rel=canonical href="{url}"><p>Folded size: small enough.</p>')
        decided.ask("read_sources", sources=[str(saved)])
        assert len(decided.ask("refresh")["unchecked"]) == 2
        decided.ask("rejudge")
        shutil.rmtree(next(tmp_path.rglob("origins")))  # a working file guards nothing
        assert len(decided.ask("refresh")["unchecked"]) == 2
        assert private.requests == []
