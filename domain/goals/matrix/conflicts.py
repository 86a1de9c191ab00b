"""Where sources disagree, and neither is the newer or the measured one."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations, product

from goalgraph.domain.goals.claims import Claim
from goalgraph.domain.goals.figures import Magnitude, magnitude
from goalgraph.domain.goals.matrix.cells import figures_by_attribute
from goalgraph.domain.goals.matrix.precedence import best_founded
from goalgraph.domain.goals.matrix.ranking import Matrix, Standing

TOLERANCE = 0.05
"""Figures this close are one figure, rounded or converted."""
FIGURES_COMPARED = 12
OPINIONS = ("rating",)
"""Two reviewers' marks may differ with neither wrong."""


@dataclass(frozen=True)
class Conflict:
    candidate: str
    topic: str
    """A constraint, or an attribute."""
    first: Claim
    second: Claim


def conflicts(matrix: Matrix) -> Iterator[Conflict]:
    """Those of the best-placed options first, and each pair of quotes once."""
    for standing in matrix.standings:
        told: set[frozenset[str]] = set()
        for conflict in (*_on_constraints(standing), *_on_figures(standing)):
            if (pair := frozenset((conflict.first.id, conflict.second.id))) not in told:
                told.add(pair)
                yield conflict


def _on_constraints(standing: Standing) -> Iterator[Conflict]:
    for text, ruling in standing.rulings.items():
        if ruling.remark == "disputed":
            first, second = ruling.claims
            if first.source_url != second.source_url:
                yield Conflict(standing.name, text, first, second)


def _on_figures(standing: Standing) -> Iterator[Conflict]:
    """One for each attribute on which two sources have no figure in common."""
    for attribute, claims in figures_by_attribute(standing.claims).items():
        by_source: dict[str, list[tuple[Claim, Magnitude]]] = {}
        for claim in best_founded(claims)[:FIGURES_COMPARED]:
            if claim.figure and claim.source_url and attribute not in OPINIONS:
                by_source.setdefault(claim.source_url, []).append((claim, magnitude(claim.figure)))
        for ours, theirs in combinations(by_source.values(), 2):
            pairs = [(a, b) for a, b in product(ours, theirs) if a[1].is_comparable(b[1])]
            if pairs and all(a[1].differs_from(b[1], TOLERANCE) for a, b in pairs):
                (first, _), (second, _) = pairs[0]
                yield Conflict(standing.name, attribute.replace("_", " "), first, second)
                break
