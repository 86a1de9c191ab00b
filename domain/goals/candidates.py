"""An option with its attributes, pros and cons, as its claims give them."""

from collections.abc import Sequence

from goalgraph.domain.goals.claims import Claim, Option, Stance
from goalgraph.domain.goals.session import Candidate
from goalgraph.domain.limits import MAX_FINDING_CHARS
from goalgraph.domain.text import one_line, shorten

MOST_REMARKS = 3
"""For each side, from one page."""


def candidate_of(option: Option, claims: Sequence[Claim]) -> Candidate:
    """`claims` are those of one page."""
    own = [c for c in claims if c.option == option.name and c.basis != "outdated"]
    attributes: dict[str, str] = {}
    for claim in own:
        if claim.attribute and claim.value and not (claim.figure and claim.figure.is_fee):
            attributes.setdefault(claim.attribute, claim.value)
    return Candidate(
        name=option.name,
        aliases=option.aliases,
        attributes=attributes,
        pros=_remarks(own, "for"),
        cons=_remarks(own, "against"),
    )


def wording(claim: Claim) -> str:
    return shorten(one_line(claim.text or claim.quote), MAX_FINDING_CHARS)


def _remarks(claims: list[Claim], stance: Stance) -> list[str]:
    strongest = sorted((c for c in claims if c.stance == stance), key=lambda c: -c.weight)
    return list(dict.fromkeys(map(wording, strongest)))[:MOST_REMARKS]
