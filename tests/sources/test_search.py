import socket
from dataclasses import replace

import pytest
from search_server import KEY, as_json, small_web

from goalgraph.domain.errors import InvalidInputError, SourceError
from goalgraph.domain.settings import Settings
from goalgraph.sources.guest import DisallowedError, Guest
from goalgraph.sources.public_hosts import PrivateHostError
from goalgraph.sources.search import RefusedError, backends, mediawiki
from goalgraph.sources.search.paid import Brave, Tavily

PATHS = {"searxng": "/search", "wikipedia": "/w/api.php", "brave": "/brave", "tavily": "/tavily"}


@pytest.fixture
def web(monkeypatch):
    with small_web() as web:
        web.add("/wiki/R&D_bike", "R&D bike", "The battery <lasts> 71 km & folds.")
        web.add("/wiki/Bread", "Bread", "Sourdough needs time.")
        monkeypatch.setattr(Brave, "url", f"{web.url}/brave")
        monkeypatch.setattr(Brave, "gap_seconds", 0)
        monkeypatch.setattr(Tavily, "url", f"{web.url}/tavily")
        monkeypatch.setattr(mediawiki, "GAP_SECONDS", 0)
        yield web


def settings(names, url, **others):
    fields = {"search_url": url, "brave_key": KEY, "tavily_key": KEY} | others
    return replace(Settings.from_environment(), search=tuple(names.split(",")), **fields)


def backend(name, url, **others):
    chosen = settings(name, url, **others)
    return backends(chosen, "en", chosen.workspace / "index.db")[0][0]


@pytest.mark.parametrize("name", PATHS)
def test_each_api_gives_plain_hits_and_finding_nothing_is_no_error(web, name):
    asked = backend(name, web.url)
    (hit,) = asked.search("battery " + "very long " * 100).hits
    assert (hit.title, hit.snippet) == ("R&D bike", "The battery <lasts> 71 km & folds.")
    assert hit.url.replace("%26", "&") == f"{web.url}/wiki/R&D_bike"
    assert asked.search("zebra").hits == []


@pytest.mark.parametrize("name", PATHS)
@pytest.mark.parametrize("answer", [(500, {}, b""), (200, {}, b"<html>"), as_json([1])])
def test_a_failing_api_is_an_error_that_may_pass(web, name, answer):
    web.answers[PATHS[name]] = answer
    with pytest.raises(SourceError) as failure:
        backend(name, web.url).search("battery")
    assert not isinstance(failure.value, RefusedError)


@pytest.mark.parametrize(
    ("name", "status", "remedy"),
    [
        ("searxng", 403, "search.formats"),
        ("wikipedia", 403, "GOALGRAPH_CONTACT"),
        ("brave", 422, "BRAVE_API_KEY"),
        ("tavily", 401, "TAVILY_API_KEY"),
        ("tavily", 432, "plan's limit"),
        ("tavily", 433, "pay-as-you-go"),
        ("tavily", 429, "Try again in 60 minutes"),
    ],
)
def test_a_refusal_names_its_remedy(web, name, status, remedy):
    web.answers[PATHS[name]] = status, {"Retry-After": "3600"}, b""
    with pytest.raises(RefusedError, match=remedy):
        backend(name, web.url).search("battery")
    assert len(web.requests) == 1


@pytest.mark.parametrize("header", [{"Retry-After": "0"}, {"X-RateLimit-Reset": "0, 1419704"}])
def test_a_short_wait_is_taken(web, header):
    search = web.answers["/brave"]
    web.answers["/brave"] = lambda r: (429, header, b"") if len(web.requests) < 2 else search(r)
    assert len(backend("brave", None).search("battery").hits) == 1


def test_a_key_follows_no_redirect(web):
    web.answers["/brave"] = 302, {"Location": "/wiki/Bread"}, b""
    with pytest.raises(SourceError):
        backend("brave", None).search("battery")
    assert len(web.requests) == 1


def test_searxng_gets_no_bangs_and_names_its_silent_engines(web):
    web.silent_engines = [["google", "CAPTCHA"]]
    found = backend("searxng", f"{web.url}/search").search("!!g :de battery")
    assert web.requests[0].query["q"] == "g de battery"
    assert "google (CAPTCHA)" in found.warnings[0]


def test_a_wiki_is_found_at_either_path_gets_no_syntax_and_is_told_whom_to_write_to(web):
    web.answers["/api.php"] = web.answers.pop("/w/api.php")
    wiki = backend("wikipedia", web.url, contact="ann@example.org")
    assert len(wiki.search('-battery insource:"zebra"').hits) == 1
    wordings = [request.query["srsearch"] for request in web.asked("/api.php")]
    assert wordings == ["battery insource zebra", "battery OR insource OR zebra"]
    assert web.requests[-1].headers["User-Agent"].endswith("(ann@example.org)")


def test_wikipedia_is_the_default_in_the_goals_language(tmp_path):
    (wiki,), _ = backends(Settings.from_environment(), "de", tmp_path)
    assert wiki.recipient == "de.wikipedia.org"


def test_ddgs_finding_nothing_is_no_error(monkeypatch):
    """The real library, with its engines replaced."""
    ddgs = pytest.importorskip("ddgs.ddgs")
    from ddgs.results import TextResult

    class Engine:
        name = provider = "mock"

        def search(self, query, **_):
            if query == "down":
                raise OSError("no route")
            return [TextResult("Bike", "https://example.org/a", "A bike")] * (query == "bike")

    monkeypatch.setattr(ddgs.DDGS, "_get_engines", lambda *_: [Engine()])
    search = backend("ddgs", None).search
    assert [hit.url for hit in search("bike").hits] == ["https://example.org/a"]
    assert search("zebra").hits == []
    with pytest.raises(SourceError, match="no route"):
        search("down")


def test_a_folder_is_searched_as_it_now_is_and_nothing_outside_it(tmp_path):
    (folder := tmp_path / "notes").mkdir()
    (folder / "a.md").write_text("# Bikes\n\nThe batteries last long.")
    (folder / "b.txt").write_text("自転車の電池は長持ちします")
    (folder / "broken.pdf").write_bytes(b"%PDF-1.7\n\0")
    (tmp_path / "secret.md").write_text("A secret battery")
    (folder / "link.md").symlink_to(tmp_path / "secret.md")

    def found(query):
        return [
            hit.url.rpartition("/")[2] for hit in backend("folder", str(folder)).search(query).hits
        ]

    assert (found('battery" OR'), found("電池")) == (["a.md"], ["b.txt"])
    assert "broken.pdf" in backend("folder", str(folder)).search("x").warnings[0]
    (folder / "a.md").write_text("# Bread")
    (folder / "b.txt").unlink()
    assert (found("battery 電池"), found("bread")) == ([], ["a.md"])
    with pytest.raises(SourceError, match="not in the folder"):
        backend("folder", str(folder)).file((folder / "link.md").as_uri())


def test_a_back_end_that_is_not_set_up_is_named(web, tmp_path):
    ready, warnings = backends(settings("brave,searxng", web.url, brave_key=None), "en", tmp_path)
    assert ([one.name for one in ready], "BRAVE_API_KEY" in warnings[0]) == (["searxng"], True)
    for name in ("bing", "searxng", "folder"):
        with pytest.raises(InvalidInputError, match=name):
            backend(name, None)


def test_a_server_that_is_down_is_asked_no_more():
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        with pytest.raises(RefusedError, match="cannot be reached"):
            backend("searxng", f"http://127.0.0.1:{unheard.getsockname()[1]}").search("a")


def test_a_guest_obeys_robots_after_a_redirect_too(web):
    web.answers["/robots.txt"] = 200, {}, b"User-agent: goalgraph\nDisallow: /wiki/Bread"
    web.answers["/short"] = 302, {"Location": "/wiki/Bread"}, b""
    guest = Guest(settings("searxng", web.url))
    assert guest.fetch(f"{web.url}/wiki/R&D_bike").status == 200
    with pytest.raises(DisallowedError):
        guest.fetch(f"{web.url}/short")
    assert (len(web.asked("/robots.txt")), web.asked("/wiki/Bread")) == (1, [])


def test_a_guest_leaves_a_site_alone_whose_robots_fail(web):
    web.answers["/robots.txt"] = 500, {}, b""
    with pytest.raises(SourceError, match="left alone"):
        Guest(settings("searxng", web.url)).fetch(f"{web.url}/wiki/Bread")


def test_a_guest_keeps_off_private_hosts_that_are_not_listed(web):
    with small_web() as other:
        url = other.add("/a", "A", "Private.")
        web.answers["/short"] = 302, {"Location": url}, b""
        for address in (url, f"{web.url}/short"):
            with pytest.raises(PrivateHostError):
                Guest(settings("searxng", web.url)).fetch(address)
        assert other.requests == []
        listed = settings("searxng", web.url, allowed_hosts=(other.url,))
        assert Guest(listed).fetch(url).status == 200
