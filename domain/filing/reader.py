"""One document's view of a wiki, in which nothing is fetched twice."""

from dataclasses import dataclass, field

from goalgraph.domain.filing import markdown, paths
from goalgraph.domain.filing.wiki import Entry, Wiki, Zone


@dataclass(frozen=True)
class Reading:
    """A node read in full. A box has no body, and is known by its children."""

    path: str
    body: str
    children: list[Entry]
    can_hold: bool = True


@dataclass(frozen=True)
class Site:
    """A proposed path, looked at level by level."""

    path: str
    zone: Zone
    levels: list[Reading]
    """From the root down, for as long as the path exists."""

    @property
    def exists(self) -> bool:
        return self.levels[-1].path == self.path


@dataclass
class Reader:
    source: Wiki
    listings: dict[str, list[Entry]] = field(default_factory=dict)
    bodies: dict[str, str] = field(default_factory=dict)

    def children(self, path: str) -> list[Entry]:
        """The shared ones: no document is sent to someone's own space, or to the trash."""
        if path not in self.listings:
            found = self.source.children(path)
            self.listings[path] = [e for e in found if self.source.zone(e.path) == "shared"]
        return self.listings[path]

    def body(self, path: str) -> str:
        """Empty for a box."""
        if path not in self.bodies:
            body = self.source.read(path)
            self.bodies[path] = "" if markdown.is_box(body) else markdown.judged_part(body)
        return self.bodies[path]

    def entry(self, path: str) -> Entry | None:
        return next((e for e in self.children(paths.parent(path)) if e.path == path), None)

    def reading(self, path: str) -> Reading:
        entry = self.entry(path)
        if entry is None:
            return Reading(path, self.body(path), self.children(path))
        children = self.children(path) if entry.descendants else []
        return Reading(path, self.body(path), children, entry.can_hold)

    def site(self, path: str) -> Site:
        levels = [self.reading(paths.ROOT)]
        for level in paths.levels(path)[1:]:
            if self.entry(level) is None:
                break
            levels.append(self.reading(level))
        return Site(path, self.source.zone(path), levels)
