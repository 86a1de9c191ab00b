"""Secrets and form values that stand in an address."""

import pytest

CALL = "async ([name, url]) => (await import('/shared/parameters.js'))[name](url)"
PAGE = "https://example.org/a"
LONG = "0123456789abcdef"


@pytest.mark.parametrize(
    ("given", "kept"),
    [
        ("?token=x", ""),
        ("?a=1&Access_Token=x&b=%20+#top", "?a=1&b=%20+#top"),
        ("?user%5Bpassword%5D=x&pin=1&id=2", "?id=2"),
        (f"?X-Amz-Signature=x&code={LONG}&state={LONG}#top", "#top"),
        ("#id_token=x&expires=9", "#expires=9"),
        ("#/reset?api-key=x", "#/reset"),
        ("?any=eyJhbGciOi.eyJzdWIi.c2ln", ""),
        (";jsessionid=x?id=2", "?id=2"),
        ("?code=FR&key=BUG-1&tokenizer=bert&spin=1", "?code=FR&key=BUG-1&tokenizer=bert&spin=1"),
    ],
)
def test_a_secret_is_taken_out_and_the_rest_stays_as_written(chromium, given, kept):
    assert chromium.panel.evaluate(CALL, ["withoutSecrets", PAGE + given]) == PAGE + kept


@pytest.mark.parametrize(
    ("given", "is_private"),
    [
        ("", False),
        ("?id=7&page=2&utm_source=mail#top", False),
        ("#/topics/7", False),
        ("?q=rash", True),
        ("?id=7&surname=", True),
        ("#/search?q=rash", True),
        ("#access_token=x", True),
        ("?id=eyJhbGciOi.eyJzdWIi.c2ln", True),
    ],
)
def test_only_parameters_that_are_known_to_be_plain_pass(chromium, given, is_private):
    assert chromium.panel.evaluate(CALL, ["mayBePrivate", PAGE + given]) is is_private


def test_a_click_sends_no_secret_of_the_address_or_of_a_link(paired, site, sent):
    links = "<a href=#top>Top</a> <a href=/leave?csrf=SECRET>Leave</a> <a href=/b?size=m>Next</a>"
    url = site.publish("/a", links)
    paired.judge(f"{url}?token=SECRET&size=m#access_token=SECRET")
    paired.judge(f"{url}?size=m&token=ANOTHER", "Already read")
    paired.shows("1 quote highlighted")
    assert [address for address, _ in sent] == [f"{url}?size=m"] * 2
    assert "SECRET" not in sent[0][1]
    assert "/b?size=m" in sent[0][1]


def test_what_the_browser_hides_from_a_page_does_not_make_it_another(paired, site, sent):
    url = site.publish("/a")
    paired.judge(f"{url}#:~:text=We%20rode")
    assert [address for address, _ in sent] == [url]

    seen = "async (url) => (await import('/shared/addresses.js')).asPageSeesIt(url)"
    assert paired.panel.evaluate(seen, "http://me:x@a.test/@b#c:~:text=d") == "http://a.test/@b#c"
