"""Which of a goal's options a question or a passage is about."""

import re
from collections import Counter
from functools import cache, cached_property

from goalgraph.domain.goals.asking import Passage
from goalgraph.domain.goals.claims import Option
from goalgraph.domain.goals.conclusion import Evidence
from goalgraph.domain.phrases import load_data
from goalgraph.domain.text import one_line
from goalgraph.domain.words import terms
from goalgraph.judges.layout import Span
from goalgraph.judges.local.claims.spotting import NameIndex

MOST_OPTIONS = 6

_QUALIFIER = re.compile(r" (?:for|that|with|für|mit|para|con|pour|avec) ")
"""What a goal seeks stands before it."""


class Options:
    def __init__(self, evidence: Evidence) -> None:
        self._evidence = evidence
        self.names = [candidate.name for candidate in evidence.candidates]

    def named_in(self, text: str) -> list[str]:
        return list(dict.fromkeys(self.names[found.place] for found in self._index.find(text)))

    def asked_about(self, question: str) -> list[str]:
        """Those that need an answer each: none, or at least two."""
        named = self.named_in(question)
        if not named and self._group_in(question):
            claims = Counter(claim.option for claim in self._evidence.claims)
            named = sorted(self.names, key=lambda name: -claims[name])
        return named[:MOST_OPTIONS] if len(named) > 1 else []

    def put_to(self, question: str, name: str) -> str:
        """The question as if it were about this option alone."""
        if named := self._index.find(question):
            return f"{question[: named[0].start]}{name}{question[named[-1].end :]}"
        group = self._group_in(question)
        return f"{question[: group.start()]}{name}{question[group.end() :]}" if group else question

    def without_names(self, text: str) -> str:
        for found in reversed(self._index.find(text)):
            text = text[: found.start] + text[found.end :]
        return one_line(text)

    def subjects_of(self, passage: Passage) -> list[str]:
        """Those that it or its heading names, or failing that the claims in it or its title."""
        return (
            self.named_in(f"{passage.heading}\n{passage.text}")
            or self.claimed_in(passage, Span(0, len(passage.text)))
            or self.named_in(passage.title)
        )

    def claimed_in(self, passage: Passage, part: Span) -> list[str]:
        claims = self._claimed.get(passage.source_url, ())
        return list({name: 0 for at, name in claims if part.start <= at - passage.start < part.end})

    def is_about_others(self, passage: Passage, names: list[str]) -> bool:
        subjects = {*self.subjects_of(passage), *self.named_in(passage.title)}
        return bool(names and subjects) and subjects.isdisjoint(names)

    def _group_in(self, question: str) -> re.Match[str] | None:
        group, which = _patterns()
        subject = set(terms(_QUALIFIER.split(self._evidence.goal_text)[0]))
        nouns = (found for found in which.finditer(question) if subject & set(terms(found[1])))
        return next(nouns, None) or group.search(question)

    @cached_property
    def _index(self) -> NameIndex:
        candidates = self._evidence.candidates
        return NameIndex([Option(name=each.name, aliases=each.aliases) for each in candidates])

    @cached_property
    def _claimed(self) -> dict[str, list[tuple[int, str]]]:
        found: dict[str, list[tuple[int, str]]] = {}
        for claim in self._evidence.claims:
            if claim.option and claim.start is not None:
                found.setdefault(claim.source_url, []).append((claim.start, claim.option))
        return found


@cache
def _patterns() -> tuple[re.Pattern[str], re.Pattern[str]]:
    cues = load_data("goalgraph.judges.local.asking", "options")
    group, which = "|".join(cues["groups"]), cues["which"]
    return re.compile(group, re.IGNORECASE), re.compile(which, re.IGNORECASE)
