"""Which claims count when several speak of one thing."""

from collections.abc import Sequence

from goalgraph.domain.goals.claims import Claim


def current(claims: Sequence[Claim]) -> list[Claim]:
    return [claim for claim in claims if claim.basis != "outdated"]


def best_founded(claims: Sequence[Claim]) -> list[Claim]:
    """A measurement beats the seller's word, the newer the older, and a total a bare price."""
    kept = current(claims)
    if any(claim.basis == "measured" for claim in kept):
        kept = [claim for claim in kept if claim.basis != "claimed"]
    newest = max((claim.date for claim in kept if claim.date), default="")
    # "2025" is not older than "2025-06".
    kept = [claim for claim in kept if not claim.date or newest.startswith(claim.date)]
    kept = [claim for claim in kept if claim.basis == "measured"] or kept
    return [claim for claim in kept if claim.figure and claim.figure.includes_fees] or kept


def sources(claims: Sequence[Claim]) -> set[str]:
    return {claim.source_url for claim in claims if claim.source_url}
