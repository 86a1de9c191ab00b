"""The search APIs that need a key: Brave and Tavily."""

from pydantic import BaseModel

from goalgraph.sources.search.backend import MOST_HITS, Found, Hit
from goalgraph.sources.search.client import ApiClient, without_markup

MAX_QUERY_CHARS = 400
MOST_QUERY_WORDS = 50


def _clipped(query: str) -> str:
    return " ".join(query.split()[:MOST_QUERY_WORDS])[:MAX_QUERY_CHARS]


class _Result(BaseModel):
    url: str
    title: str | None = None
    description: str | None = None
    content: str | None = None


class _Results(BaseModel):
    results: list[_Result]


class _BraveAnswer(BaseModel):
    web: _Results = _Results(results=[])
    """Left out when nothing is found."""


class Brave:
    name = "brave"
    recipient = "Brave"
    url = "https://api.search.brave.com/res/v1/web/search"
    gap_seconds = 1.0
    """Its smallest plan allows one search a second."""

    def __init__(self, key: str) -> None:
        refusals = dict.fromkeys((401, 403, 422), "Check BRAVE_API_KEY.")
        self._client = ApiClient(
            "Brave",
            refusals=refusals | {402: "The plan's limit is reached."},
            gap_seconds=self.gap_seconds,
            key={"X-Subscription-Token": key},
        )

    def search(self, query: str) -> Found:
        params = {"q": _clipped(query), "count": MOST_HITS, "result_filter": "web"}
        results = self._client.ask(_BraveAnswer, "GET", self.url, params=params).web.results
        return Found(
            [
                Hit(url=r.url, title=without_markup(r.title), snippet=without_markup(r.description))
                for r in results
            ]
        )


class Tavily:
    name = "tavily"
    recipient = "Tavily"
    url = "https://api.tavily.com/search"

    def __init__(self, key: str) -> None:
        refusals = {
            401: "Check TAVILY_API_KEY.",
            403: "Check TAVILY_API_KEY.",
            432: "The key's or the plan's limit is reached.",
            433: "The pay-as-you-go limit is reached.",
        }
        self._client = ApiClient(
            "Tavily", refusals=refusals, key={"Authorization": f"Bearer {key}"}
        )

    def search(self, query: str) -> Found:
        body = {"query": _clipped(query), "max_results": MOST_HITS, "search_depth": "basic"}
        results = self._client.ask(_Results, "POST", self.url, json=body).results
        return Found(
            [Hit(url=r.url, title=r.title or "", snippet=r.content or "") for r in results]
        )
