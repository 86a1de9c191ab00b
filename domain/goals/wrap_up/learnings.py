"""Orders a goal's claims by how much each is worth keeping. The page judge put its best first."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import chain, islice, zip_longest

from goalgraph.domain.goals.claims import FAINT_WEIGHT, Claim
from goalgraph.domain.goals.conclusion import Evidence
from goalgraph.domain.goals.session import Candidate
from goalgraph.domain.quantities import read_quantities
from goalgraph.domain.quantities.quantity import COUNT
from goalgraph.domain.text import fold

MOST_LEARNINGS = 10
SHORTLIST = 120
FEWEST = 3


def worth_telling(evidence: Evidence, options: Sequence[Candidate]) -> list[Claim]:
    """Away from its page, "Somewhat slow" teaches nothing about a choice.

    So a claim must name one of the options or give a figure, unless too few do.
    """
    claims = [
        claim
        for claim in in_turn_by_criterion(evidence)
        # A bare value is in the matrix.
        if claim.weight >= FAINT_WEIGHT and (claim.quote or not _is_bare_value(claim))
    ]
    if not options:
        return claims[:MOST_LEARNINGS]
    names = "|".join(re.escape(name) for each in options for name in (each.name, *each.aliases))
    naming = re.compile(f"(?<![A-Za-z])(?:{names})(?![A-Za-z])")

    def stands_alone(claim: Claim) -> bool:
        words = claim.quote or claim.text or ""
        return bool(
            any(claim.option == each.name for each in options)
            or naming.search(words)
            or any(quantity.dimension != COUNT for quantity in read_quantities(words))
        )

    telling = list(islice(filter(stands_alone, claims), MOST_LEARNINGS))
    return [*telling, *(c for c in claims if c not in telling)][: max(len(telling), FEWEST)]


def in_turn_by_criterion(evidence: Evidence) -> list[Claim]:
    """The best on each criterion, then the second best on each, with no quote twice."""
    criteria = sorted(evidence.criteria, key=lambda criterion: not criterion.covered)
    queues: dict[str | None, list[tuple[tuple[int, int], Claim]]] = {c.text: [] for c in criteria}
    on_page: Counter[str] = Counter()
    on_topic: Counter[tuple[str, str | None]] = Counter()
    for claim in evidence.claims:
        if claim.source_url and claim.basis != "outdated":
            topic = claim.criterion if claim.criterion in queues else None
            place = (on_topic[claim.source_url, topic], on_page[claim.source_url])
            queues.setdefault(topic, []).append((place, claim))
            on_page[claim.source_url] += 1
            on_topic[claim.source_url, topic] += 1
    ordered = (sorted(queue, key=lambda entry: entry[0]) for queue in queues.values())
    turns = filter(None, chain.from_iterable(zip_longest(*ordered)))
    distinct: dict[str, Claim] = {}
    for _, claim in islice(turns, 2 * SHORTLIST):
        distinct.setdefault(fold(claim.quote or claim.text or ""), claim)
    return list(distinct.values())[:SHORTLIST]


def _is_bare_value(claim: Claim) -> bool:
    return bool(claim.value and (claim.text or "").endswith(f": {claim.value}"))
