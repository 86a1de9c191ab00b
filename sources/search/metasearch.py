"""The whole web with no key: a SearXNG server, or the `ddgs` library."""

from importlib.util import find_spec

from pydantic import BaseModel

from goalgraph.domain.errors import InvalidInputError, SourceError
from goalgraph.domain.text import one_line, shorten
from goalgraph.domain.urls import without_credentials
from goalgraph.sources.search.backend import MOST_HITS, Found, Hit
from goalgraph.sources.search.client import ApiClient

_JSON_IS_OFF = "Add json to search.formats in its settings.yml, and restart it."


class _Result(BaseModel):
    url: str | None = None
    title: str | None = None
    content: str | None = None


class _Answer(BaseModel):
    results: list[_Result]
    unresponsive_engines: list[tuple[str, str]] = []


class SearXNG:
    name = "searxng"

    def __init__(self, url: str, contact: str | None) -> None:
        self._url = url.rstrip("/").removesuffix("/search") + "/search"
        host = without_credentials(url).partition("//")[2].partition("/")[0]
        self.recipient = f"{host} and the engines that it asks"
        self._client = ApiClient("SearXNG", refusals={403: _JSON_IS_OFF}, contact=contact)

    def search(self, query: str) -> Found:
        # A word that begins with one of these picks an engine, a language or a redirect.
        words = " ".join(word.lstrip("!:<?") for word in query.split())
        answer = self._client.ask(_Answer, "GET", self._url, params={"q": words, "format": "json"})
        hits = [
            Hit(url=result.url, title=result.title or "", snippet=result.content or "")
            for result in answer.results
            if result.url
        ]
        silent = ", ".join(f"{engine} ({cause})" for engine, cause in answer.unresponsive_engines)
        warning = f"Some of SearXNG's engines did not answer: {shorten(one_line(silent), 200)}."
        return Found(hits[:MOST_HITS], [warning] if silent else [])


class Ddgs:
    name = "ddgs"
    recipient = "the search engines that ddgs picks, such as DuckDuckGo, Bing and Yandex"

    def __init__(self) -> None:
        if find_spec("ddgs") is None:
            raise InvalidInputError("ddgs needs its extra. In the clone: pip install '.[ddgs]'")

    def search(self, query: str) -> Found:
        from ddgs import DDGS
        from ddgs.exceptions import DDGSException

        try:
            rows = DDGS().text(query, max_results=MOST_HITS)
        except DDGSException as error:
            if str(error) == "No results found.":
                return Found([])
            raise SourceError(f"ddgs failed: {shorten(one_line(str(error)), 200)}") from error
        return Found([Hit(url=r["href"], title=r["title"], snippet=r["body"]) for r in rows])
