"""Where research looks for pages: search engines and folders, behind one protocol."""

from pathlib import Path

from goalgraph.domain.errors import InvalidInputError
from goalgraph.domain.settings import Settings
from goalgraph.sources.search.backend import Backend, Found, Hit, RefusedError
from goalgraph.sources.search.folder import Folder
from goalgraph.sources.search.mediawiki import MediaWiki
from goalgraph.sources.search.metasearch import Ddgs, SearXNG
from goalgraph.sources.search.paid import Brave, Tavily

__all__ = ["Backend", "Folder", "Found", "Hit", "RefusedError", "backends"]

NAMES = ("wikipedia", "searxng", "brave", "tavily", "ddgs", "folder")
_TAKE_THE_URL = ("folder", "searxng", "wikipedia")
"""GOALGRAPH_SEARCH_URL belongs to the first of these that is in use."""


def backends(settings: Settings, language: str, index: Path) -> tuple[list[Backend], list[str]]:
    """Those that the settings name, and a warning for each that is not set up."""
    if unknown := [name for name in settings.search if name not in NAMES]:
        raise InvalidInputError(
            f"GOALGRAPH_SEARCH: {unknown[0]!r} is unknown. Use any of: {', '.join(NAMES)}."
        )
    ready, faults = [], []
    for name in dict.fromkeys(settings.search):
        try:
            ready.append(_backend(name, settings, language, index))
        except InvalidInputError as error:
            faults.append(str(error))
    if not ready:
        raise InvalidInputError(" ".join(faults))
    return ready, faults


def _backend(name: str, settings: Settings, language: str, index: Path) -> Backend:
    owner = next((taker for taker in _TAKE_THE_URL if taker in settings.search), None)
    url = settings.search_url if name == owner else None
    match name:
        case "wikipedia":
            wiki = _web_address(url, name) if url else f"https://{language}.wikipedia.org/w/api.php"
            return MediaWiki(wiki, settings.contact)
        case "searxng":
            return SearXNG(_web_address(url, name), settings.contact)
        case "brave":
            return Brave(_key(settings.brave_key, "BRAVE_API_KEY", name))
        case "tavily":
            return Tavily(_key(settings.tavily_key, "TAVILY_API_KEY", name))
        case "ddgs":
            return Ddgs()
    return Folder(url, index)


def _web_address(url: str | None, name: str) -> str:
    if not url or not url.lower().startswith(("http://", "https://")):
        raise InvalidInputError(f"{name} needs GOALGRAPH_SEARCH_URL to be its http(s) address.")
    return url


def _key(key: str | None, variable: str, name: str) -> str:
    if not key or not (key.isascii() and key.isprintable()):
        raise InvalidInputError(f"{name} needs its key in {variable}.")
    return key.strip()
