"""A GROWI server as a wiki."""

from dataclasses import dataclass

from pydantic import BaseModel, Field, RootModel

from goalgraph.domain.filing import markdown, paths
from goalgraph.domain.filing.wiki import Entry, Zone
from goalgraph.sources.wiki.growi_api import GrowiApi, PageClosedError
from goalgraph.sources.wiki.platform import growi_zone

IDS_A_REQUEST = 50


class _Item(BaseModel):
    id: str = Field(alias="_id")
    path: str
    descendants: int | None = Field(default=None, alias="descendantCount")
    is_empty: bool | None = Field(default=None, alias="isEmpty")


class _Listing(BaseModel):
    children: list[_Item]


class _Info(BaseModel):
    short_body: str | None = Field(default=None, alias="revisionShortBody")


class _Revision(BaseModel):
    body: str = ""


class _Page(BaseModel):
    revision: _Revision | None = None


class _PageReply(BaseModel):
    page: _Page | None


@dataclass(frozen=True)
class GrowiWiki:
    api: GrowiApi

    def children(self, path: str) -> list[Entry]:
        query = {"path": _without_slash(path)}
        listing = self.api.ask("GET", "/page-listing/children", _Listing, params=query)
        items = {
            child: item
            for item in listing.children
            if (child := paths.joined(paths.segments(item.path))) != path
            and paths.parent(child) == path
            and self.zone(child) == "shared"
        }
        starts = self._starts([item.id for item in items.values() if not item.is_empty])
        # A restricted page is listed, but has no info. Nothing is filed under a page that its
        # writer cannot open, though the way to open pages below it may lead through it.
        return [
            Entry(
                path=child,
                title=paths.last_name(child),
                snippet=markdown.unmarked(markdown.prose(starts.get(item.id, ""))),
                descendants=item.descendants or 0,
                can_hold=bool(item.is_empty or item.id in starts or item.descendants),
            )
            for child, item in items.items()
        ]

    def read(self, path: str) -> str:
        try:
            reply = self.api.ask("GET", "/page", _PageReply, params={"path": _without_slash(path)})
        except PageClosedError:
            return ""
        return reply.page.revision.body if reply.page and reply.page.revision else ""

    def zone(self, path: str) -> Zone:
        return growi_zone(path)

    def spell(self, path: str) -> str:
        return path

    def index(self) -> None:
        """Reading every body would take a request a page."""

    def _starts(self, ids: list[str]) -> dict[str, str]:
        """The first lines of the pages that may be read."""
        starts: dict[str, str] = {}
        for first in range(0, len(ids), IDS_A_REQUEST):
            query = {"pageIds[]": ids[first : first + IDS_A_REQUEST], "attachShortBody": "true"}
            infos = self.api.ask(
                "GET", "/page-listing/info", RootModel[dict[str, _Info]], params=query
            )
            starts |= {id_: info.short_body or "" for id_, info in infos.root.items()}
        return starts


def _without_slash(path: str) -> str:
    """With a trailing slash, GROWI finds nothing and does not say so."""
    return path.rstrip("/") or paths.ROOT
