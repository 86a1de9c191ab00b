"""Searches Wikipedia, or any other MediaWiki."""

import re
from collections.abc import Iterator
from urllib.parse import quote, urljoin, urlsplit

from pydantic import BaseModel

from goalgraph.domain.errors import SourceError
from goalgraph.domain.text import one_line
from goalgraph.domain.urls import without_credentials
from goalgraph.domain.words import STOP_WORDS
from goalgraph.sources.search.backend import MOST_HITS, Found, Hit
from goalgraph.sources.search.client import ApiClient, NoSuchPathError, without_markup

GAP_SECONDS = 0.2
MOST_WORDS = 12
MAX_QUERY_CHARS = 300
_FORBIDDEN = "Wikimedia wants to know whom to write to: set GOALGRAPH_CONTACT to your address."
_WORD = re.compile(r"""[^\s"*?~!\\:|(),;]+""")


class _Page(BaseModel):
    title: str
    snippet: str = ""


class _Site(BaseModel):
    articlepath: str = "/wiki/$1"


class _Query(BaseModel):
    search: list[_Page] = []
    general: _Site = _Site()


class _Fault(BaseModel):
    info: str = ""


class _Answer(BaseModel):
    query: _Query = _Query()
    error: _Fault | None = None


class MediaWiki:
    name = "wikipedia"

    def __init__(self, url: str, contact: str | None) -> None:
        """`url` is the wiki's api.php, or the place that has it as api.php or w/api.php."""
        base = url.rstrip("/")
        self._apis = [base] if base.endswith(".php") else [f"{base}/w/api.php", f"{base}/api.php"]
        self.recipient = without_credentials(url).partition("//")[2].partition("/")[0]
        self._client = ApiClient(
            self.recipient, refusals={403: _FORBIDDEN}, gap_seconds=GAP_SECONDS, contact=contact
        )

    def search(self, query: str) -> Found:
        for wording in _ever_looser(query):
            api, answer = self._ask(wording)
            if answer.error:
                raise SourceError(f"{self.recipient} refused: {one_line(answer.error.info)[:200]}")
            if answer.query.search:
                path = urlsplit(answer.query.general.articlepath)._replace(scheme="", netloc="")
                return Found([_hit(page, api, path.geturl()) for page in answer.query.search])
        return Found([])

    def _ask(self, wording: str) -> tuple[str, _Answer]:
        params = {
            "action": "query",
            "format": "json",
            "list": "search",
            "meta": "siteinfo",
            "srsearch": wording,
            "srwhat": "text",
            "srprop": "snippet",
            "srlimit": MOST_HITS,
        }
        api, *others = self._apis
        try:
            return api, self._client.ask(_Answer, "GET", api, params=params)
        except NoSuchPathError:
            if not others:
                raise
        self._apis = others
        return self._ask(wording)


def _ever_looser(query: str) -> Iterator[str]:
    """A wiki wants every word. Only CirrusSearch knows OR, so the leading words come last."""
    found = (word.strip("-+.'’") for word in _WORD.findall(query.lower()))
    words = [word for word in found if word and word not in STOP_WORDS][:MOST_WORDS]
    wordings = (" ".join(words), " OR ".join(words), " ".join(words[:2]))
    return (wording[:MAX_QUERY_CHARS] for wording in dict.fromkeys(wordings) if wording)


def _hit(page: _Page, api: str, article_path: str) -> Hit:
    name = quote(page.title.replace(" ", "_"), safe="/:(),")
    url = urljoin(without_credentials(api), article_path).replace("$1", name)
    return Hit(url=url, title=page.title, snippet=without_markup(page.snippet))
