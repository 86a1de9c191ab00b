"""Constraints without a figure: "must work on Linux", "no subscription"."""

import re
from dataclasses import dataclass

from goalgraph.domain.goals.wrap_up.claims import Claim
from goalgraph.domain.goals.wrap_up.constraints.check import Check, settle
from goalgraph.domain.goals.wrap_up.dossiers import Dossier
from goalgraph.domain.goals.wrap_up.vocabulary import plain_words, spellings_of, wording
from goalgraph.domain.words import STOP_WORDS, stem

WORDS_BEFORE = 8
WORDS_AFTER = 5

_EXCLUSION = re.compile(
    r"\b(?:anything (?:but|except)|not (?:made )?(?:by|from)|nothing (?:by|from)) ", re.IGNORECASE
)
_CLAUSE_BREAK = re.compile(r"[;(]|[.!] |, (?=no\b|not\b)")


@dataclass(frozen=True)
class Requirement:
    terms: tuple[str, ...]
    """The stems that a statement must hold to bear on it."""
    is_wanted: bool
    """False for "no subscription"."""

    def check(self, dossier: Dossier) -> Check:
        if not self.is_wanted and self._is_called(dossier.name):
            return Check("broken", (Claim("attribute", dossier.name, f"name: {dossier.name}", ""),))
        meeting: list[Claim] = []
        breaking: list[Claim] = []
        signs = (*spellings_of(self.terms[-1]), "only")
        for claim in dossier.claims:
            lowered = claim.text.lower()
            if not any(sign in lowered for sign in signs):
                continue
            has_it = self._has_it(claim)
            if has_it is not None:
                (meeting if has_it == self.is_wanted else breaking).append(claim)
        return settle(meeting, breaking)

    def _is_called(self, name: str) -> bool:
        """The constraint "not Acme" rules out the Acme Mini, but not Acme-Free Soap."""
        said = tuple(map(stem, plain_words(name)))
        return said[: len(self.terms)] == self.terms and "free" not in said

    def _has_it(self, claim: Claim) -> bool | None:
        """Whether the claim says that the candidate has the thing. None if it does not say."""
        if claim.text.endswith("?"):
            return None
        for said in _clauses(claim.text):
            if wording("hedges").occur(said):
                continue
            stems = [stem(word) for word in said]
            if not set(self.terms).issubset(stems):
                if self._is_shut_out(said):
                    return False
                continue
            places = [stems.index(term) for term in self.terms]
            denied = _is_denied(said, min(places), max(places))
            if denied is not False:
                return False if denied else None
            if self.is_wanted:  # "The Linux app is a mess" is no assurance
                return None if claim.origin == "con" else True
            is_stated = claim.origin in ("con", "attribute") or wording("having").occur(said)
            return True if is_stated else None
        return None

    def _is_shut_out(self, said: list[str]) -> bool:
        """The words "Windows only" rule Linux out without naming it."""
        platforms = wording("platforms")
        if "only" not in said or not all(_is_platform(term) for term in self.terms):
            return False
        rest = wording("platform_words").without(wording("filler").without(said))
        others = [w for w in platforms.without(rest) if w not in STOP_WORDS and w != "only"]
        return platforms.occur(said) and not others


def read_requirement(text: str) -> Requirement | None:
    said = plain_words(_EXCLUSION.sub("not ", text))
    negators = wording("negators")
    telling = [w for w in negators.without(wording("filler").without(said)) if w not in STOP_WORDS]
    # In "a Linux laptop" it is Linux that a page would speak of.
    telling = [word for word in telling if word in wording("platforms")] or telling
    terms = tuple(dict.fromkeys(map(stem, telling)))
    return Requirement(terms, is_wanted=len(negators.spans(said)) % 2 == 0) if terms else None


def _is_platform(term: str) -> bool:
    return any(word in wording("platforms") for word in (term, f"{term}s"))


def _clauses(text: str) -> list[list[str]]:
    clauses: list[list[str]] = []
    for part in _CLAUSE_BREAK.split(text):
        clauses.append([])
        for word in wording("false_negators").without(plain_words(part)):
            if word in wording("turns"):
                clauses.append([])
            else:
                clauses[-1].append(word)
    return clauses


def _is_denied(said: list[str], first: int, last: int) -> bool | None:
    """None where a negation is near but is of something else: "no dark mode on Linux"."""
    negators, filler = wording("negators"), wording("filler")
    after = said[last + 1 : last + 1 + WORDS_AFTER]
    for start, end in wording("absent").spans(after):
        is_bare_no = after[start:end] in (["no"], ["none"]) and end < len(after)
        if not is_bare_no and "and" not in after[:start] and _says_nothing(after[:start]):
            return True
    if negators.occur(said[first:last]):
        return True
    before = said[max(0, first - WORDS_BEFORE) : first]
    spans = negators.spans(before)
    if not spans:
        return False
    between = before[spans[-1][1] :]
    if wording("affirming").occur(between[1:]):  # "has no ads and runs on Linux"
        return False
    if _says_nothing(between):
        return True
    listed = between[-1:] in (["or"], ["nor"]) and len(filler.without(between)) <= WORDS_AFTER
    return True if listed else None


def _says_nothing(said: list[str]) -> bool:
    rest = wording("platform_words").without(wording("filler").without(said))
    return STOP_WORDS.issuperset(wording("platforms").without(rest))
