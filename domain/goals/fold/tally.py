"""What the pages add up to: ticks, findings and candidates. A further page adds to it."""

from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from goalgraph.domain.goals.claims import Option
from goalgraph.domain.goals.coverage import Coverage, add_scores
from goalgraph.domain.goals.edits import CandidateAmended, StatedCoverage
from goalgraph.domain.goals.fold.judgement import Judgement, Renaming, by_fold
from goalgraph.domain.goals.fold.ledger import Ledger, finding_key
from goalgraph.domain.goals.fold.options import Roster
from goalgraph.domain.goals.meaning import Gist, Said
from goalgraph.domain.goals.session import Candidate, Criterion, Finding, Mention
from goalgraph.domain.limits import MAX_ATTRIBUTE_KEYS
from goalgraph.domain.text import fold


class Ticks:
    def __init__(self, ledger: Ledger, pages: Iterable[Judgement]) -> None:
        self._rows = ledger.rows
        self._coverage = [Coverage(is_settled=row.covered is not None) for row in self._rows]
        self._keys: list[dict[str, Any]] = [{} for _ in self._rows]
        stated = deque(ledger.coverage)
        for page in pages:
            while stated and stated[0][0] < page.seq:
                self._take(stated.popleft()[1])
            self.add(page)
        for _, statement in stated:
            self._take(statement)

    def add(self, page: Judgement) -> None:
        if page.counts:
            add_scores(self._coverage, [row.score(page.scores) or 0.0 for row in self._rows])

    def _take(self, stated: StatedCoverage) -> None:
        for place, row in enumerate(self._rows):
            if row.id == stated.id:
                self._keys[place] = stated.keys.applied_to(self._keys[place])
                coverage = self._coverage[place]
                for bound, limits in ((max, stated.at_least), (min, stated.at_most)):
                    for name, limit in limits.items():
                        setattr(coverage, name, bound(getattr(coverage, name), limit))

    def criteria(self) -> list[Criterion]:
        return [
            Criterion(
                **keys,
                text=row.text,
                covered=coverage.covered if row.covered is None else row.covered,
                best_relevance=coverage.best_relevance,
                sources=coverage.sources,
                weight=row.weight,
                by_person=row.covered is not None,
            )
            for row, coverage, keys in zip(self._rows, self._coverage, self._keys, strict=True)
        ]


class Findings:
    def __init__(self, ledger: Ledger, pages: Iterable[Judgement], criterion: Renaming) -> None:
        self.listed: list[Finding] = []
        self._said = Said()
        self._criterion = criterion
        self._amended = ledger.amended_findings
        self._amended_pages = {page for page, _ in self._amended}
        added = deque(ledger.added_findings)
        for page in pages:
            while added and added[0][0] < page.seq:
                self._take(added.popleft()[1])
            self.add(page)
        for _, finding in added:
            self._take(finding)

    def add(self, page: Judgement) -> None:
        is_amended = page.key in self._amended_pages
        for finding, gist in page.findings if page.counts else ():
            if not self._said.add(gist):
                continue
            was = finding.criterion
            now = (self._criterion(was) or was) if was else None
            shown = finding if now == was else finding.model_copy(update={"criterion": now})
            if is_amended:
                self._list_amended(shown)
            else:
                self.listed.append(shown)

    def _take(self, finding: Finding) -> None:
        """Another client's, which it has already found to be new."""
        is_new = self._said.add(Gist.of(finding.text))
        twins = (f for f in self.listed if f.text == finding.text)
        if is_new or all(twin.source_url != finding.source_url for twin in twins):
            self._list_amended(finding)

    def _list_amended(self, finding: Finding) -> None:
        for amendment in self._amended.get(finding_key(finding.source_url, finding.text), ()):
            if amendment is None:
                return
            finding = Finding.model_validate(amendment.applied_to(finding.model_dump()))
        self.listed.append(finding)


@dataclass
class _Merged:
    attributes: dict[str, Any] = field(default_factory=dict)
    pros: dict[str, str] = field(default_factory=dict)
    cons: dict[str, str] = field(default_factory=dict)
    mentions: list[Mention] = field(default_factory=list)
    candidate: Candidate | None = None
    """Until another page mentions it."""


class Candidates:
    """An attribute keeps its first value. `mentions` holds all that each page said."""

    def __init__(self, ledger: Ledger, pages: Iterable[Judgement], roster: Roster) -> None:
        self._merged: dict[str, _Merged] = {}
        self._columns: set[str] = set()
        self._amended = ledger.amended_candidates
        for page in pages:
            self.add(page, roster)

    def add(self, page: Judgement, roster: Roster) -> None:
        for key in page.options if page.counts else ():
            group = roster.groups.get(key, key)
            if group not in roster.candidates:
                continue
            if (merged := self._merged.get(group)) is None:
                merged = self._merged[group] = _Merged()
            mention, pros, cons = page.remarks(key)
            merged.mentions.append(mention)
            merged.candidate = None
            for side, new in ((merged.pros, pros), (merged.cons, cons)):
                for folded, text in new.items():
                    side.setdefault(folded, text)
            for column, value in mention.attributes.items():
                # A page is judged before the lock, so others may since have used up the columns.
                if len(self._columns) < MAX_ATTRIBUTE_KEYS or not page.is_ours:
                    self._columns.add(column)
                if column in self._columns:
                    merged.attributes.setdefault(column, value)

    def listed(self, roster: Roster) -> list[Candidate]:
        listed = {
            group: self._candidate(group, option, group in roster.own)
            for group, option in roster.candidates.items()
        }
        for _, amendment in self._amended:
            if (group := roster.group_of(amendment.added.name)) in listed:
                listed[group] = _amended(listed[group], amendment)
        return list(listed.values())

    def _candidate(self, group: str, option: Option, is_own: bool) -> Candidate:
        merged = self._merged.setdefault(group, _Merged())
        made = merged.candidate
        if made is None or (made.name, made.aliases) != (option.name, option.aliases):
            made = merged.candidate = Candidate(
                name=option.name,
                aliases=option.aliases,
                attributes=merged.attributes,
                pros=list(merged.pros.values()),
                cons=list(merged.cons.values()),
                mentions=merged.mentions,
                by_person=is_own,
            )
        return made


def _amended(candidate: Candidate, amendment: CandidateAmended) -> Candidate:
    added, gone = amendment.added, set(map(fold, amendment.dropped_remarks))
    attributes = (added.attributes if amendment.is_new else {}) | candidate.attributes
    attributes |= added.attributes

    def side(old: list[str], new: list[str]) -> list[str]:
        kept = [text for text in old if fold(text) not in gone]
        return list(by_fold([*new, *kept] if amendment.is_new else [*kept, *new]).values())

    fields = dict(candidate) | (added.model_extra or {})
    return Candidate(
        **{name: value for name, value in fields.items() if name not in amendment.dropped_keys}
        | {
            "attributes": {
                k: v for k, v in attributes.items() if k not in amendment.dropped_attributes
            },
            "pros": side(candidate.pros, added.pros),
            "cons": side(candidate.cons, added.cons),
            "mentions": [*candidate.mentions, *added.mentions],
        }
    )
