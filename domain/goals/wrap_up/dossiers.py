"""Gathers, for each candidate, everything that the sources say of it."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from goalgraph.domain.goals.attribution import NameIndex, statements
from goalgraph.domain.goals.conclusion import Evidence
from goalgraph.domain.goals.names import name_key, short_forms
from goalgraph.domain.goals.session import Candidate, Finding, Mention
from goalgraph.domain.goals.wrap_up.claims import (
    MAX_CLAIM_CHARS,
    Claim,
    attribute_claims,
    may_be_implied,
)
from goalgraph.domain.goals.wrap_up.quotations import as_written, page_words, quotation_for
from goalgraph.domain.quantities import Measure, read_measures
from goalgraph.domain.text import fold, last_row_cells
from goalgraph.domain.words import numbers

SHORTEST_TRACEABLE = 8
"""A shorter value, such as "yes", could turn up in any finding."""
FINDINGS_TRACED = 50

_SENTENCE_BREAK = re.compile(r"(?<=[a-z0-9€%)]{2}[.!?]) (?=[A-Z])|(?<=。)(?=.)")

Reading = tuple[Measure, Claim]
Owned = tuple[int, Claim]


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
    stored = [list(_mentioned(dossier, place, index)) for place, dossier in enumerate(dossiers)]
    attributes = _attributes_by_source(stored)
    passages: dict[str, str] = {}
    for place, finding in enumerate(evidence.findings):
        if _retells_a_row(finding) or (only and not only(finding)):
            continue
        url = finding.source_url
        passages[url] = f"{passages.get(url, '')}\n{page_words(finding)}"
        claims = _finding_claims(finding, place, index, subjects.get(url), attributes.get(url, []))
        for owner, claim in claims:
            dossiers[owner].claims.append(claim)
    for place, (dossier, mentioned) in enumerate(zip(dossiers, stored, strict=True)):
        others = list(_unmentioned(dossier, place, index, mentioned))
        dossier.claims += [_with_quotation(claim, passages) for claim in mentioned + others]
    return dossiers


def _retells_a_row(finding: Finding) -> bool:
    """Read as a sentence, "Price – A: $5; B: $9" may give both to A. Attributes hold the table."""
    return " – " in finding.text and len(last_row_cells(finding.quote or "")) > 1


def _with_quotation(claim: Claim, passages: dict[str, str]) -> Claim:
    """A pro or a con is a judge's wording, unless a finding's quote shows it on the page."""
    if claim.origin == "attribute":
        return claim
    return replace(claim, quotation=as_written(claim.wording, passages.get(claim.source_url, "")))


def _attributes_by_source(stored: list[list[Claim]]) -> dict[str, list[Owned]]:
    attributes: dict[str, list[Owned]] = {}
    for place, claims in enumerate(stored):
        for claim in (claim for claim in claims if claim.origin == "attribute"):
            attributes.setdefault(claim.source_url, []).append((place, claim))
    return attributes


def _owner_of_figure(sentence: str, attributes: list[Owned]) -> int | None:
    """The one candidate to which the same page gave this sentence's figure as an attribute."""
    near = [
        (place, figure)
        for place, claim in attributes
        for figure in claim.measures
        if figure.aspect and figure.quantity.written in sentence
    ]
    said = {(m.aspect, m.quantity.written) for m in read_measures(sentence)} if near else set()
    owners = {place for place, figure in near if (figure.aspect, figure.quantity.written) in said}
    return owners.pop() if len(owners) == 1 and len(said) == 1 else None


def _finding_claims(
    finding: Finding, place: int, index: NameIndex, subject: int | None, attributes: list[Owned]
) -> Iterator[tuple[int, Claim]]:
    """Sentence by sentence, where "it" is the candidate last spoken of."""
    text, url = finding.text[:MAX_CLAIM_CHARS], finding.source_url

    def claim(part: str, sentence: str, *, is_implied: bool = False) -> Claim:
        quotation = quotation_for(sentence, finding)
        return Claim("finding", part, sentence, url, place, is_implied, quotation)

    last = subject
    for sentence in _SENTENCE_BREAK.split(text):
        if namings := index.find(sentence):
            said = statements(sentence, namings)
            yield from ((s.place, claim(s.text, sentence)) for s in said)
            last = said[0].place if len(said) == 1 else None
            continue
        if last is None or not may_be_implied(sentence):
            last = _owner_of_figure(sentence, attributes)
        if last is not None:
            yield last, claim(sentence, sentence, is_implied=True)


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


def _mentioned(dossier: Dossier, place: int, index: NameIndex) -> Iterator[Claim]:
    for mention in dossier.candidate.mentions:
        yield from _claims_in(mention, place, index)


def _unmentioned(
    dossier: Dossier, place: int, index: NameIndex, mentioned: list[Claim]
) -> Iterator[Claim]:
    """An attribute, pro or con that no mention holds takes its source from a finding."""
    candidate = dossier.candidate
    overall = Mention(
        source_url="", attributes=candidate.attributes, pros=candidate.pros, cons=candidate.cons
    )
    sourced = {claim.wording for claim in mentioned}
    for claim in _claims_in(overall, place, index):
        if claim.wording not in sourced:
            yield replace(claim, source_url=_source_of(claim, dossier.claims))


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
    value = fold(claim.wording.partition(": ")[2] if claim.origin == "attribute" else claim.wording)
    figures = set(numbers(value))
    if not figures and len(value) < SHORTEST_TRACEABLE:
        return ""
    for finding in findings[:FINDINGS_TRACED]:
        if figures.issubset(numbers(finding.text)) if figures else value in fold(finding.text):
            return finding.source_url
    return ""
