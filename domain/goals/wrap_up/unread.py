"""Findings and candidates that have no claims: an older version's, or a client's own.

They are laid out as pages for a judge to read, and what it says is traced back to their sources.
"""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from goalgraph.domain.goals.claims import Claim, Option
from goalgraph.domain.goals.conclusion import Evidence
from goalgraph.domain.goals.names import name_key
from goalgraph.domain.goals.opinions import Brief
from goalgraph.domain.goals.page import Page
from goalgraph.domain.goals.session import Candidate, Mention
from goalgraph.domain.json_values import json_text
from goalgraph.domain.text import fold, one_line, shorten
from goalgraph.domain.words import numbers

SHEET_CHARS = 8_000
MAX_ENTRY_CHARS = 600
SHORTEST_TRACEABLE = 8
"""A shorter value, such as "yes", could turn up in any finding."""


@dataclass
class Sheet:
    """Some of the entries as one page."""

    text: str = ""
    starts: list[int] = field(default_factory=list)
    entries: list[Claim] = field(default_factory=list)

    @property
    def page(self) -> Page:
        return Page(url="about:findings", extracted_text=self.text)

    def add(self, heading: str, entry: Claim) -> None:
        self.text += f"## {heading}\n\n" if heading else ""
        self.starts.append(len(self.text))
        self.entries.append(entry)
        self.text += f"{'- ' if entry.option else ''}{_wording(entry)}\n\n"

    def traced(self, claim: Claim) -> Claim:
        """The judge's claim on the sheet, as one on the entry's own source."""
        entry = self.entries[max(bisect_right(self.starts, claim.start or 0) - 1, 0)]
        if entry.stance and claim.stance and claim.criterion:
            # A pro stays a pro. The judge adds only where it belongs.
            return entry.model_copy(update={"criterion": claim.criterion})
        # Only a finding's quote is known to be the page's words.
        is_quoted = claim.quote in entry.quote
        origin = {
            "quote": claim.quote if is_quoted else entry.quote,
            "text": claim.text if is_quoted else claim.text or claim.quote,
            "source_url": entry.source_url,
            "option": entry.option or claim.option,
            "stance": None if entry.stance else claim.stance,
        }
        return claim.model_copy(update=origin | dict.fromkeys(("start", "end", "heading")))


def unread_entries(evidence: Evidence) -> list[Claim]:
    """Each as a claim that says no more than its fields did: a pro is for, a con against."""
    read = {claim.source_url for claim in evidence.claims if not claim.by_person}
    findings = [
        Claim(
            quote=finding.quote or "",
            text=finding.text,
            type=finding.type,
            criterion=finding.criterion,
            source_url=finding.source_url,
        )
        for finding in evidence.findings
        if finding.source_url not in read and finding.text.strip()
    ]
    remarks = (
        claim for candidate in evidence.candidates for claim in _remarks(candidate, findings, read)
    )
    return [*findings, *remarks]


def sheets(evidence: Evidence, entries: Sequence[Claim]) -> Iterator[Sheet]:
    titles = {page.url: one_line(page.title or "")[:200] for page in evidence.pages}
    sheet, last = Sheet(), None
    for entry in entries:
        if len(sheet.text) > SHEET_CHARS:
            yield sheet
            sheet, last = Sheet(), None
        section = (entry.option, entry.source_url)
        heading = one_line(entry.option or "") or titles.get(entry.source_url) or "Notes"
        sheet.add(heading if section != last else "", entry)
        last = section
    if sheet.entries:
        yield sheet


def brief_of(evidence: Evidence) -> Brief:
    return Brief(
        goal_text=evidence.goal_text,
        constraints=evidence.constraints,
        criteria=evidence.criteria,
        candidate_names=[candidate.name for candidate in evidence.candidates],
        own_options=[Option(name=c.name, aliases=c.aliases) for c in evidence.candidates],
    )


def with_claims(evidence: Evidence, claims: Sequence[Claim]) -> Evidence:
    """A claim on an option that the goal does not list is kept, as one on no option.

    A pro or con that the judge has placed under a criterion counts there alone.
    """
    names = {name_key(n): c.name for c in evidence.candidates for n in (*c.aliases, c.name)}
    placed = {claim.id for claim in claims if claim.stance and claim.criterion}
    named = [
        claim.model_copy(update={"option": names.get(name_key(claim.option or ""))})
        for claim in claims
        if claim.criterion or not claim.stance or claim.id not in placed
    ]
    return evidence.model_copy(update={"claims": [*evidence.claims, *named]})


def _remarks(candidate: Candidate, findings: list[Claim], read: set[str]) -> Iterator[Claim]:
    name, sourced = candidate.name, set()
    for mention in candidate.mentions:
        for said in _said(mention):
            sourced.add(said["text"])
            if mention.source_url not in read:
                yield Claim(quote="", option=name, source_url=mention.source_url, **said)
    overall = Mention(source_url="", **candidate.model_dump(include={"attributes", "pros", "cons"}))
    for said in (said for said in _said(overall) if said["text"] not in sourced):
        claim = Claim(quote="", option=name, **said)
        yield claim.model_copy(update={"source_url": _source_of(claim, findings)})


def _said(mention: Mention) -> Iterator[dict[str, Any]]:
    """The fields of claims, since most are never needed."""
    for key, value in mention.attributes.items():
        if value is not None:
            written = json_text(value)[:MAX_ENTRY_CHARS]
            yield {
                "text": f"{key.replace('_', ' ')}: {written}",
                "attribute": key,
                "value": written,
            }
    for stance, remarks in (("for", mention.pros), ("against", mention.cons)):
        yield from ({"text": remark, "stance": stance} for remark in remarks)


def _source_of(claim: Claim, findings: list[Claim]) -> str:
    """That of a finding that names the option and holds the same figures, or the same words."""
    words, name = fold(claim.value or claim.text or ""), fold(claim.option or "")
    figures = set(numbers(words))
    if not figures and len(words) < SHORTEST_TRACEABLE:
        return ""
    for finding in findings:
        text = fold(finding.text or "")
        if name in text and (figures.issubset(numbers(text)) if figures else words in text):
            return finding.source_url
    return ""


def _wording(entry: Claim) -> str:
    return shorten(one_line(entry.text or entry.quote), MAX_ENTRY_CHARS)
