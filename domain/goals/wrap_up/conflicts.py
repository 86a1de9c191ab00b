"""Sources that give different values for the same thing."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations

from goalgraph.domain.goals.attribution import goes_on
from goalgraph.domain.goals.session import Finding
from goalgraph.domain.goals.wrap_up.claims import MAX_CLAIM_CHARS, Claim, cite, shown
from goalgraph.domain.goals.wrap_up.dossiers import Dossier, Reading
from goalgraph.domain.goals.wrap_up.quotations import quotation_for
from goalgraph.domain.goals.wrap_up.vocabulary import wording
from goalgraph.domain.phrases import tokens
from goalgraph.domain.quantities import MONEY, Quantity, read_quantities, unit_words
from goalgraph.domain.words import STOP_WORDS, numbers, stem

PRICE_TOLERANCE = 0.01
TOLERANCE = 0.05
"""Figures this close are one figure, rounded or converted."""
SOURCES_COMPARED = 12
LEAST_SHARED_TERMS = 2


@dataclass(frozen=True)
class Conflict:
    topic: str
    """Such as "the weight of Fjord Mini". Empty where the quotes alone say it."""
    first: Claim
    second: Claim
    dossier: Dossier | None = None

    def repeats(self, other: "Conflict") -> bool:
        wordings = {self.first.wording, self.second.wording}
        is_same_topic = self.topic == other.topic or "" in (self.topic, other.topic)
        return is_same_topic and wordings == {other.first.wording, other.second.wording}

    def __str__(self) -> str:
        opening = f"Sources disagree on {self.topic}" if self.topic else "Sources disagree"
        return f"{opening}: {self._side(self.first)} against {self._side(self.second)}."

    def _side(self, claim: Claim) -> str:
        """An attribute needs no label where the topic has just named it."""
        label, _, value = claim.wording.partition(": ")
        is_named = claim.origin == "attribute" and self.topic.startswith(f"the {label} of ")
        return cite(shown(value), claim.source_url) if is_named else claim.cited


def figure_conflicts(dossier: Dossier) -> Iterator[Conflict]:
    """One for each aspect on which two sources have no figure in common."""
    groups: dict[Hashable, dict[str, list[Reading]]] = {}
    for measure, claim in dossier.readings:
        aspect, amount = measure.aspect, measure.quantity
        # Two reviewers' marks are opinions, and "over 20 kg" is no value.
        if aspect and aspect.name != "rating" and measure.bound in (None, "at_most"):
            same = (aspect, measure.conditions, amount.unit, amount.times_a_year, amount.per_head)
            groups.setdefault(same, {}).setdefault(claim.source_url, []).append((measure, claim))
    for by_source in groups.values():
        by_source.pop("", None)
        for ours, theirs in combinations(list(by_source.values())[:SOURCES_COMPARED], 2):
            pairs = (
                (a, b) for a, _ in ours[:SOURCES_COMPARED] for b, _ in theirs[:SOURCES_COMPARED]
            )
            if all(_differ(a.quantity, b.quantity) for a, b in pairs):
                (measure, first), (_, second) = ours[0], theirs[0]
                label = measure.aspect.label if measure.aspect else ""
                yield Conflict(f"the {label} of {dossier.name}", first, second, dossier)
                break


def finding_conflicts(findings: Sequence[Finding], *, is_choice: bool) -> Iterator[Conflict]:
    """Findings that say the same in all but one figure, or but for a negation."""
    groups: dict[frozenset[str], dict[str, Claim]] = {}
    ignored = STOP_WORDS | unit_words()
    for place, finding in enumerate(findings):
        text, url = finding.text[:MAX_CLAIM_CHARS], finding.source_url
        said = [word for word in tokens(text) if word not in ignored and not word[0].isdigit()]
        gist = frozenset(map(stem, wording("reporting").without(wording("denials").without(said))))
        if url and len(gist) >= LEAST_SHARED_TERMS:
            by_source = groups.setdefault(gist, {})
            if url not in by_source and len(by_source) < SOURCES_COMPARED:
                by_source[url] = Claim("finding", text, text, url, place)
    for by_source in groups.values():
        if len(by_source) > 1:
            claims = [c for c in by_source.values() if _stands_alone(c.text, is_choice=is_choice)]
            opposed = (pair for pair in combinations(claims, 2) if _contradict(*pair))
            if pair := next(opposed, None):
                first, second = (
                    replace(
                        claim, quotation=quotation_for(claim.text, findings[claim.finding or 0])
                    )
                    for claim in pair
                )
                yield Conflict("", first, second)


def _differ(one: Quantity, other: Quantity) -> bool:
    return one.differs_from(other, PRICE_TOLERANCE if one.dimension == MONEY else TOLERANCE)


def _stands_alone(text: str, *, is_choice: bool) -> bool:
    """Two reviews may both say "The battery lasts…" or "I paid…", each of its own product."""
    has_name = any(word[0].isupper() for word in text.split()[1:])
    personal = wording("first_person").occur(tokens(text))
    return not goes_on(text) and not personal and (has_name or not is_choice)


def _contradict(one: Claim, other: Claim) -> bool:
    ours, theirs = read_quantities(one.text), read_quantities(other.text)
    if _labels(one.text, ours) != _labels(other.text, theirs) or len(ours) != len(theirs):
        return False
    pairs = list(zip(ours, theirs, strict=True))
    if not all(a.is_comparable(b) and a.times_a_year == b.times_a_year for a, b in pairs):
        return False
    differing = [_differ(a, b) for a, b in pairs]
    denials = [len(wording("denials").spans(tokens(claim.text))) for claim in (one, other)]
    if denials[0] != denials[1]:
        return sum(denials) == 1 and not any(differing)
    # With two figures, a first that differs is usually the condition: "A 2 TB plan costs $10".
    return differing.count(True) == 1 and differing[-1]


def _labels(text: str, quantities: list[Quantity]) -> list[str]:
    """The bare numbers and letters: "Line 2" is not "Line 3", nor "Plan A" "Plan D"."""
    edges = [0, *(edge for q in quantities for edge in (q.start, q.end)), len(text)]
    rest = " ".join(text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True))
    return numbers(rest) + [word for word in rest.split()[1:] if len(word) == 1 and word.isupper()]
