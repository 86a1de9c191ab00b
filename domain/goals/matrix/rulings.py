"""Holds one option to one constraint: met, broken or unknown."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import prod
from typing import Literal

from goalgraph.domain.goals.claims import Claim, Status
from goalgraph.domain.goals.corrections import OwnRuling
from goalgraph.domain.goals.figures import held_to, magnitude, with_fees
from goalgraph.domain.goals.matrix.precedence import best_founded, current, sources

OVERWHELMING = 3
"""So many times as many sources on one side settle a dispute."""
LIKELY = 0.5

Remark = Literal["disputed", "outdated", "incomparable", "with_fees"]


@dataclass(frozen=True)
class Ruling:
    status: Status | Literal["unknown"]
    claims: tuple[Claim, ...] = ()
    """What it rests on, best first. For an unknown one, what came nearest to settling it."""
    remark: Remark | None = None
    by_person: bool = False
    lean: float = 0
    """For an unknown one: from -1, probably broken, to 1, probably met."""


def rule(claims: Sequence[Claim]) -> Ruling:
    """`claims` are those on this option that name this constraint."""
    fees = _fees(claims)
    outcomes = {id(claim): _outcome(claim, fees) for claim in claims}
    deciding = _cheapest_billing(best_founded([c for c in claims if outcomes[id(c)]]))
    sides: dict[Status, list[Claim]] = {"met": [], "broken": []}
    for claim in sorted(deciding, key=lambda claim: (-claim.weight, not claim.quote)):
        sides[outcomes[id(claim)] or "met"].append(claim)
    (status, most), (_, fewest) = sorted(sides.items(), key=lambda side: -_voices(side[1]))
    if not most:
        return _nearest(claims)
    if _voices(most) < OVERWHELMING * _voices(fewest):
        return Ruling("unknown", (sides["met"][0], sides["broken"][0]), "disputed")
    if doubt := _later_doubt(most[0], status, claims):
        return Ruling("unknown", (doubt, most[0]), "disputed")
    if added := _added_to(most[0], fees):
        return Ruling(status, (most[0], *added), "with_fees")
    return Ruling(status, (most[0],))


def own_ruling(said: OwnRuling) -> Ruling:
    words = Claim(quote=said.quote or "", source_url=said.source_url or "", option=said.candidate)
    return Ruling(said.status, (words,) if said.quote else (), by_person=True)


def _later_doubt(deciding: Claim, status: Status, claims: Sequence[Claim]) -> Claim | None:
    """Newer or measured words that settle nothing, but make the other outcome likelier."""
    against = (c for c in claims if c.leaning not in (None, status) and c.weight > LIKELY)
    return next((c for c in against if deciding not in best_founded([deciding, c])), None)


def _voices(claims: list[Claim]) -> int:
    return len(sources(claims)) or min(len(claims), 1)


def _is_fee(claim: Claim) -> bool:
    return bool(claim.figure and claim.figure.is_fee)


def _fees(claims: Sequence[Claim]) -> list[Claim]:
    """A fee that two pages give is paid once."""
    fees = {magnitude(c.figure): c for c in current(claims) if c.figure and c.figure.is_fee}
    return list(fees.values())


def _added_to(claim: Claim, fees: list[Claim]) -> list[Claim]:
    is_bare_price = claim.figure and claim.limit and not claim.figure.includes_fees
    return fees if is_bare_price and not _is_fee(claim) else []


def _outcome(claim: Claim, fees: list[Claim]) -> Status | None:
    figure, limit = claim.figure, claim.limit
    if not (figure and limit) or figure.is_fee:
        return claim.status
    bare = held_to(magnitude(figure), limit)
    if bare is None:  # the judge may know what code does not, such as what a unit means
        return claim.status
    added = [fee.figure for fee in _added_to(claim, fees) if fee.figure]
    total = with_fees(figure, added, limit.period)
    computed = held_to(total, limit) if total else "broken" if bare == "broken" else None
    # A judge that agrees with neither sum has seen something else, or has erred.
    return computed if claim.status in (None, bare, computed) else None


def _cheapest_billing(claims: list[Claim]) -> list[Claim]:
    """Where one page says "$9 a month or $72 a year", the buyer is free to pay the less."""
    offers = [
        (claim, magnitude(claim.figure))
        for claim in claims
        if claim.figure and claim.limit and claim.limit.bound in ("below", "at_most")
    ]
    periods: dict[str, int] = {}
    for claim, cost in sorted(offers, key=lambda offer: offer[1].low):
        if cost.times_a_year:
            periods.setdefault(claim.source_url, cost.times_a_year)
    dearer = {
        id(claim)
        for claim, cost in offers
        if cost.times_a_year and cost.times_a_year != periods[claim.source_url]
    }
    return [claim for claim in claims if id(claim) not in dearer]


def _nearest(claims: Sequence[Claim]) -> Ruling:
    if not claims:
        return Ruling("unknown")
    near = max(claims, key=lambda c: (c.basis != "outdated", bool(c.limit), c.weight))
    if near.basis == "outdated":
        return Ruling("unknown", (near,), "outdated")
    figure, limit = near.figure, near.limit
    is_foreign = figure and limit and limit.unit and not figure.is_fee
    if is_foreign and figure and limit and not magnitude(figure).is_comparable(magnitude(limit)):
        return Ruling("unknown", (near,), "incomparable")
    return Ruling("unknown", (near,), lean=_lean(current(claims)))


def _lean(claims: Sequence[Claim]) -> float:
    met, broken = (
        1 - prod(1 - claim.weight for claim in claims if claim.leaning == status)
        for status in ("met", "broken")
    )
    return met - broken
