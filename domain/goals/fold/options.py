"""Which names are one option, and which options are candidates."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from math import inf, prod

from goalgraph.domain.goals.claims import LISTED_CONFIDENCE, Option
from goalgraph.domain.goals.edits import OptionCorrected
from goalgraph.domain.goals.fold.judgement import Judgement
from goalgraph.domain.goals.names import name_key


@dataclass
class _Sightings:
    name: str
    seq: float
    """When it was first met."""
    aliases: dict[str, str] = field(default_factory=dict)
    confidences: dict[str, float] = field(default_factory=dict)
    """By page."""
    doubt: float = 1.0


@dataclass(frozen=True)
class Roster:
    groups: dict[str, str]
    """From the key of any name to one key for its option."""
    candidates: dict[str, Option]
    """By that key, in the order met."""
    own: list[str]
    """The keys of those that the person added."""
    dismissed: list[str]

    def group_of(self, name: str) -> str:
        key = name_key(name)
        return self.groups.get(key, key)

    def name_of(self, name: str) -> str | None:
        """The candidate that goes, or once went, by this name."""
        candidate = self.candidates.get(self.group_of(name))
        return candidate.name if candidate else None


class Options:
    """The options that pages have named."""

    def __init__(self, pages: Iterable[Judgement] = ()) -> None:
        self._seen: dict[str, _Sightings] = {}
        for page in pages:
            self.add(page)

    def add(self, page: Judgement) -> None:
        for key, option in page.options.items() if page.counts else ():
            if (seen := self._seen.get(key)) is None:
                seen = self._seen[key] = _Sightings(option.name, page.seq)
            for alias in option.aliases:
                seen.aliases.setdefault(name_key(alias), alias)
            seen.confidences[page.key] = option.confidence
            seen.doubt *= 1 - option.confidence

    def roster(
        self, corrections: Sequence[OptionCorrected], listed: Iterable[tuple[int, str]]
    ) -> Roster:
        """`listed` names those that are candidates whatever pages say, each with its `seq`."""
        seen, sure = dict(self._seen), set()
        for seq, name in listed:
            sure.add(key := name_key(name))
            if (sightings := seen.setdefault(key, _Sightings(name, seq))).seq > seq:
                seen[key] = replace(sightings, name=name, seq=seq)
        links = _Links()
        for said in corrections:
            if said.kind == "add":
                seen.setdefault(name_key(said.candidate), _Sightings(said.candidate, inf))
            for name in said.names:
                links.join(name_key(said.candidate), name_key(name))
        shared = links.join_aliases(seen)

        groups = {key: links.root(key) for key in (*seen, *links.parents)}
        members: dict[str, list[_Sightings]] = {}
        for key in sorted(seen, key=lambda key: seen[key].seq) if sure else seen:
            members.setdefault(groups[key], []).append(seen[key])
        wishes = _Wishes(corrections, links)
        names = {group: found[0].name for group, found in members.items()} | wishes.names
        sure = {groups[key] for key in sure} | wishes.own.keys()
        candidates = {
            group: Option.model_construct(
                name=names[group],
                aliases=_aliases(names[group], found, wishes.spoken.get(group, ()), shared),
            )
            for group, found in members.items()
            if group not in wishes.dismissed and (group in sure or _is_sure(found))
        }
        own = [group for group in wishes.own if group in candidates]
        dismissed = [names[group] for group in wishes.dismissed if group in members]
        return Roster(groups, candidates, own, dismissed)


class _Wishes:
    """What the person has said of each option, by its key."""

    def __init__(self, corrections: Sequence[OptionCorrected], links: "_Links") -> None:
        self.names: dict[str, str] = {}
        self.spoken: dict[str, list[str]] = {}
        self.own: dict[str, None] = {}
        self.dismissed: dict[str, None] = {}
        for said in corrections:
            group = links.root(name_key(said.candidate))
            self.spoken.setdefault(group, []).extend((said.candidate, *said.names))
            if said.kind == "add":
                self.names[group], self.own[group] = said.candidate, None
                self.dismissed.pop(group, None)
            elif said.kind == "dismiss":
                self.dismissed[group] = None
            else:
                self.names[group] = said.names[0]


class _Links:
    """A union-find over the keys of names."""

    def __init__(self) -> None:
        self.parents: dict[str, str] = {}

    def root(self, key: str) -> str:
        while key in self.parents:
            key = self.parents[key]
        return key

    def join(self, key: str, other: str) -> None:
        root, other_root = self.root(key), self.root(other)
        if root != other_root:
            self.parents[other_root] = root

    def join_aliases(self, seen: dict[str, _Sightings]) -> set[str]:
        """Returns the aliases that different options share, which join nothing."""
        owners: dict[str, list[str]] = {}
        for key, sightings in seen.items():
            for alias in sightings.aliases:
                if alias != key:
                    owners.setdefault(alias, []).append(key)
        # Joining some names may show that the owners of another alias were one option.
        while settled := [a for a, keys in owners.items() if len(set(map(self.root, keys))) == 1]:
            for alias in settled:
                self.join(owners.pop(alias)[0], alias)
        return set(owners)


def _is_sure(found: list[_Sightings]) -> bool:
    doubt = min(sightings.doubt for sightings in found)
    if len(found) > 1 and 1 - doubt < LISTED_CONFIDENCE:
        by_page: dict[str, float] = {}
        for sightings in found:
            for page, confidence in sightings.confidences.items():
                by_page[page] = max(confidence, by_page.get(page, 0))
        doubt = prod(1 - confidence for confidence in by_page.values())
    return round(1 - doubt, 9) >= LISTED_CONFIDENCE


def _aliases(
    name: str, found: list[_Sightings], spoken: Iterable[str], shared: set[str]
) -> list[str]:
    others = {name_key(other): other for other in spoken}
    for sightings in found:
        others.setdefault(name_key(sightings.name), sightings.name)
        others |= {k: v for k, v in sightings.aliases.items() if k not in shared} | others
    others.pop(name_key(name), None)
    return list(others.values())
