import pytest

from goalgraph.domain.urls import page_key, source_name, without_credentials


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("https://Example.org/a/?utm_source=x#top", "https://example.org/a"),
        ("http://www.example.org:80/a", "https://example.org/a"),
        ("https://example.org/a?b=1&c=2&fbclid=x", "https://example.org/a?c=2&b=1"),
        ("https://example.org/caf%C3%A9", "https://example.org/café"),
        ("https://bücher.example/", "https://xn--bcher-kva.example"),
        ("https://example.org/a#:~:text=range", "https://example.org/a"),
        ("https://example.org/#/", "https://example.org/"),
        ("https://example.org/#/a/?utm_source=x", "https://example.org/#/a"),
        ("https://example.org/a#utm_source=x", "https://example.org/a"),
        ("https://u:p@example.org/b/.././a;jsessionid=1?PHPSESSID=2", "https://example.org/a"),
    ],
)
def test_one_page(one, other):
    assert page_key(one) == page_key(other)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("https://example.org/a?id=1", "https://example.org/a?id=2"),
        ("https://example.org/#/a", "https://example.org/#/b"),
        ("https://example.org/#!a", "https://example.org/#!b"),
        ("https://example.org/a.txt#L1-L9", "https://example.org/a.txt#L10-L20"),
        ("https://example.org/a.pdf#page=2", "https://example.org/a.pdf#page=3"),
        ("https://example.org/#/a?id=1", "https://example.org/#/a?id=2"),
        ("https://example.org/A", "https://example.org/a"),
        ("https://example.org/a%2Fb", "https://example.org/a/b"),
        ("https://example.org/%82%A0", "https://example.org/%82%A2"),
        ("https://example.org:8443/a", "https://example.org/a"),
        ("http://[broken", "http://[broken2"),
    ],
)
def test_two_pages(one, other):
    assert page_key(one) != page_key(other)


def test_source_name():
    assert source_name("https://www.example.org/a") == "example.org"
    assert source_name("file:///notes/my%20page.md") == "my page.md"


def test_only_credentials_are_taken_out():
    assert without_credentials("https://ann:p@ss@Example.org/@a") == "https://Example.org/@a"
    assert without_credentials("https://example.org?to=a@b") == "https://example.org?to=a@b"
