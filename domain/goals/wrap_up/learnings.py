"""Orders a goal's claims by how much each is worth keeping. The page judge put its best first."""

from collections import Counter
from itertools import chain, islice, zip_longest

from goalgraph.domain.goals.claims import Claim
from goalgraph.domain.goals.conclusion import Evidence
from goalgraph.domain.text import fold

SHORTLIST = 120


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
