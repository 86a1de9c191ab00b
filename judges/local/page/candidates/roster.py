"""Settles which options a page presents, and the one name by which each goes."""

import re
from collections import Counter
from functools import cached_property

from goalgraph.domain.goals.attribution import NameIndex
from goalgraph.domain.goals.names import name_key, short_forms
from goalgraph.judges.local.choice import is_choice
from goalgraph.judges.local.page.candidates import leads
from goalgraph.judges.local.page.candidates.reading import Reading
from goalgraph.judges.local.page.candidates.spotting import cues

MOST_CANDIDATES = 20
MOST_LEADS = 60

_PEOPLE = re.compile(r"([A-Z]\w{2,}?)(?:ians|ans|ers|ese|ites)")


class Roster:
    def __init__(self, reading: Reading, declared: list[str]) -> None:
        self._reading = reading
        self._written = _written_names(reading, declared)
        self._known = {name_key(name): name for name in reversed(reading.known)}
        self.names: list[str] = []
        self.places: dict[str, int] = {}
        """The option that each of the page's spellings stands for."""
        places: dict[str, int] = {}
        for spelling in self._written:
            name = self._full_name(self._without_plan(spelling))
            key = name_key(name)
            if key not in places and len(self.names) < MOST_CANDIDATES and self._fits(name):
                places[key] = len(self.names)
                self.names.append(self._known.get(key, name))
            if key in places:
                self.places[spelling] = places[key]

    @cached_property
    def index(self) -> NameIndex:
        # A plan's name stays out, so that it is read as a condition of the price beside it.
        aliases = {s: place for s, place in self.places.items() if self._without_plan(s) == s}
        return NameIndex(self.names, self._nicknames() | aliases)

    @property
    def page_subject(self) -> int | None:
        """The one option that the page is about, if there is one."""
        titled = {naming.place for naming in self.index.find(self._reading.title)}
        if titled:
            return min(titled) if len(titled) == 1 else None
        first_sentence = self._reading.body.strip().partition("\n")[0]
        return 0 if len(self.names) == 1 and self.index.find(first_sentence) else None

    def _fits(self, name: str) -> bool:
        reading = self._reading
        if name_key(name) in self._known:
            return True
        # The Rome of "a week in Rome" is the goal's setting, and no option.
        is_setting = NameIndex([name]).find(reading.brief.goal_text)
        return not (is_setting or self._is_its_people(name) or leads.is_another_kind(name, reading))

    def _is_its_people(self, name: str) -> bool:
        """The Romans, in a trip to Rome."""
        people = _PEOPLE.fullmatch(name) if self._reading.kind == "travel" else None
        return people is not None and people[1] in self._reading.brief.goal_text

    def _without_plan(self, name: str) -> str:
        """The service Acme, for "Acme Premium"."""
        said = name.split()
        if self._reading.kind == "services" and name_key(name) not in self._known:
            while len(said) > 1 and said[-1].lower() in cues("plans"):
                del said[-1]
        return " ".join(said)

    def _full_name(self, name: str) -> str:
        """The name that this is short for, where there is just one: "Fjord Mini" for "Mini"."""
        reading = self._reading
        for key in map(name_key, (name, *short_forms(name))):
            if key in self._known:
                return self._known[key]
        fuller = [other for other in self._written if self._is_short_for(name, other)]
        coded = [other for other in reading.known if name in short_forms(other)]
        meant = {name_key(other): other for other in fuller + coded}
        return next(iter(meant.values())) if len(meant) == 1 else name

    def _is_short_for(self, name: str, other: str) -> bool:
        is_maker = self._reading.kind == "buying" and other.partition(" ")[0] == name != other
        return is_maker or other.endswith(f" {name}")

    def _nicknames(self) -> dict[str, int]:
        """A product's first or last word, where the page has no other name with that word."""
        reading = self._reading
        if reading.kind != "buying":
            return {}
        spotted = {s.name for block in reading.blocks for line in block.lines for s in line.spots}
        others = [name for name in spotted if " " in name and name not in self.places]
        uses = Counter(word for name in self.names + others for word in set(name.split()))
        return {
            word: place
            for place, name in enumerate(self.names)
            for word in (name.split()[0], name.split()[-1])
            if word in spotted and uses[word] == 1 and reading.usage.is_name(word)
        }


def _written_names(reading: Reading, declared: list[str]) -> list[str]:
    titled = leads.titled_names(reading)
    written = declared + titled
    written += leads.headed_names(reading, has_one_subject=len(set(titled)) == 1)
    written += leads.discussed_known_names(reading)
    if reading.kind != "careers" or is_choice(reading.brief.goal_text, reading.kind):
        written += leads.described_names(reading)
    return list(dict.fromkeys(written))[:MOST_LEADS]
