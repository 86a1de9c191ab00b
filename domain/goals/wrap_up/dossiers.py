"""Gathers, for each candidate, everything that the sources say of it."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from goalgraph.domain.goals.attribution import NameIndex, statements
from goalgraph.domain.goals.names import name_key, short_forms
from goalgraph.domain.goals.session import Candidate, Finding, Mention
from goalgraph.domain.goals.wrap_up.claims import (
    MAX_CLAIM_CHARS,
    Claim,
    attribute_claims,
    may_be_implied,
)
from goalgraph.domain.goals.wrap_up.contract import Evidence
from goalgraph.domain.quantities import Measure
from goalgraph.domain.text import fold
from goalgraph.domain.words import numbers

SHORTEST_TRACEABLE = 8
"""A shorter value, such as "yes", could turn up in any finding."""
FINDINGS_TRACED = 50

_SENTENCE_BREAK = re.compile(r"(?<=[a-z0-9€%)]{2}[.!?]) (?=[A-Z])|(?<=。)(?=.)")

Reading = tuple[Measure, Claim]


@dataclass(eq=False)
class Dossier:
    candidate: Candidate
    places: list[int]
    """Where the evidence lists it: more than once if under several spellings."""
    claims: list[Claim] = field(default_factory=list)
    is_named_by_goal: bool = False

    @property
    def name(self) -> str:
        return self.candidate.name

    @cached_property
    def sources(self) -> set[str]:
        return {claim.source_url for claim in self.claims if claim.source_url}

    @cached_property
    def readings(self) -> list[Reading]:
        return [(measure, claim) for claim in self.claims for measure in claim.measures]


def gather_dossiers(
    evidence: Evidence, only: Callable[[Finding], bool] | None = None
) -> list[Dossier]:
    """Within a dossier findings come first, since a sentence makes a better quote than a value."""
    dossiers = _merge_spellings(evidence.candidates)
    if not dossiers:
        return []
    index = NameIndex([dossier.name for dossier in dossiers])
    for naming in index.find(evidence.goal_text):
        dossiers[naming.place].is_named_by_goal = True
    subjects = _page_subjects(evidence, dossiers, index)
    for place, finding in enumerate(evidence.findings):
        if only and not only(finding):
            continue
        for owner, claim in _finding_claims(
            finding, place, index, subjects.get(finding.source_url)
        ):
            dossiers[owner].claims.append(claim)
    for place, dossier in enumerate(dossiers):
        dossier.claims += list(_stored_claims(dossier, place, index))
    return dossiers


def _finding_claims(
    finding: Finding, place: int, index: NameIndex, subject: int | None
) -> Iterator[tuple[int, Claim]]:
    """Sentence by sentence, where "it" is the candidate last spoken of."""
    text, url = finding.text[:MAX_CLAIM_CHARS], finding.source_url
    last = subject
    for sentence in _SENTENCE_BREAK.split(text):
        if namings := index.find(sentence):
            said = statements(sentence, namings)
            yield from ((s.place, Claim("finding", s.text, sentence, url, place)) for s in said)
            last = said[0].place if len(said) == 1 else None
        elif last is not None and may_be_implied(sentence):
            yield last, Claim("finding", sentence, sentence, url, place, is_implied=True)
        else:
            last = None


def _merge_spellings(candidates: Sequence[Candidate]) -> list[Dossier]:
    keys = [name_key(candidate.name) for candidate in candidates]
    full_keys: dict[str, set[str]] = {}
    for key, candidate in zip(keys, candidates, strict=True):
        for short in short_forms(candidate.name):
            full_keys.setdefault(name_key(short), set()).add(key)
    groups: dict[str, list[int]] = {}
    for place, key in enumerate(keys):
        fuller = full_keys.get(key, set())
        groups.setdefault(min(fuller) if len(fuller) == 1 else key, []).append(place)
    return [Dossier(_merged([candidates[p] for p in places]), places) for places in groups.values()]


def _merged(spellings: list[Candidate]) -> Candidate:
    if len(spellings) == 1:
        return spellings[0]
    attributes = dict(spellings[0].attributes)
    for spelling in spellings[1:]:
        attributes |= {k: v for k, v in spelling.attributes.items() if k not in attributes}
    merged = {
        "name": max((spelling.name for spelling in spellings), key=lambda n: len(name_key(n))),
        "attributes": attributes,
        "pros": list(dict.fromkeys(pro for spelling in spellings for pro in spelling.pros)),
        "cons": list(dict.fromkeys(con for spelling in spellings for con in spelling.cons)),
        "mentions": [mention for spelling in spellings for mention in spelling.mentions],
    }
    return spellings[0].model_copy(update=merged)


def _page_subjects(evidence: Evidence, dossiers: list[Dossier], index: NameIndex) -> dict[str, int]:
    """For each page that is about one candidate alone, that candidate."""
    presented: dict[str, set[int]] = {}
    for place, dossier in enumerate(dossiers):
        for mention in dossier.candidate.mentions:
            presented.setdefault(mention.source_url, set()).add(place)
    subjects: dict[str, int] = {}
    for page in evidence.pages:
        titled = {naming.place for naming in index.find((page.title or "")[:MAX_CLAIM_CHARS])}
        if len(titled) == 1 and presented.get(page.url, titled) == titled:
            subjects[page.url] = titled.pop()
    return subjects


def _stored_claims(dossier: Dossier, place: int, index: NameIndex) -> Iterator[Claim]:
    """Its attributes, pros and cons. One that no mention holds takes its source from a finding."""
    candidate = dossier.candidate
    overall = Mention(
        source_url="", attributes=candidate.attributes, pros=candidate.pros, cons=candidate.cons
    )
    sourced: set[str] = set()
    for mention in candidate.mentions:
        for claim in _claims_in(mention, place, index):
            sourced.add(claim.quote)
            yield claim
    for claim in _claims_in(overall, place, index):
        if claim.quote not in sourced:
            yield Claim(claim.origin, claim.text, claim.quote, _source_of(claim, dossier.claims))


def _claims_in(mention: Mention, place: int, index: NameIndex) -> Iterator[Claim]:
    def own_part(remark: str) -> str:
        namings = index.find(remark)
        own = [said.text for said in statements(remark, namings) if said.place == place]
        return own[0] if own else remark[: namings[0].start] if namings else remark

    yield from attribute_claims(mention.attributes, mention.source_url)
    for pro in mention.pros:
        yield Claim("pro", own_part(pro[:MAX_CLAIM_CHARS]), pro, mention.source_url)
    for con in mention.cons:
        yield Claim("con", own_part(con[:MAX_CLAIM_CHARS]), con, mention.source_url)


def _source_of(claim: Claim, findings: list[Claim]) -> str:
    value = fold(claim.quote.partition(": ")[2] if claim.origin == "attribute" else claim.quote)
    figures = set(numbers(value))
    if not figures and len(value) < SHORTEST_TRACEABLE:
        return ""
    for finding in findings[:FINDINGS_TRACED]:
        if figures.issubset(numbers(finding.text)) if figures else value in fold(finding.text):
            return finding.source_url
    return ""
