"""Where each candidate stands: its constraints, the judge's appraisal, and its figures."""

from dataclasses import dataclass, field
from functools import cached_property
from statistics import median_low

from goalgraph.domain.goals.session import Candidate
from goalgraph.domain.goals.wrap_up.billing import cheapest_billing
from goalgraph.domain.goals.wrap_up.claims import Claim, cite, shown
from goalgraph.domain.goals.wrap_up.constraints import Check
from goalgraph.domain.goals.wrap_up.dossiers import Dossier, Reading
from goalgraph.domain.quantities import MONEY, Aspect

CLEAR_DIFFERENCE = 0.08
"""Figures closer than this share of the larger give neither candidate an edge."""
CONSTRAINT_WEIGHT = 0.5
FIGURE_WEIGHT = 0.6


@dataclass(frozen=True)
class Edge:
    """An aspect on which one candidate's figure is clearly better than another's."""

    aspect: Aspect
    better: Reading
    worse: Reading

    def __str__(self) -> str:
        (ours, our_claim), (theirs, their_claim) = self.better, self.worse
        figures = f"{ours.quantity.written} against {theirs.quantity.written}"
        return cite(f"{self.aspect.label}, {figures}", our_claim.source_url, their_claim.source_url)


@dataclass(eq=False)
class Standing:
    dossier: Dossier
    checks: dict[str, Check]
    merit: float = 0.0
    strengths: list[Claim] = field(default_factory=list)
    weaknesses: list[Claim] = field(default_factory=list)

    @property
    def name(self) -> str:
        return self.dossier.name

    def constraints(self, status: str) -> dict[str, Check]:
        return {text: check for text, check in self.checks.items() if check.status == status}

    @cached_property
    def score(self) -> float:
        """What can be said of it with no rival in view. The number of mentions plays no part."""
        met = len(self.constraints("met")) / len(self.checks) if self.checks else 0.0
        return self.merit + CONSTRAINT_WEIGHT * met

    @cached_property
    def figures(self) -> dict[Aspect, list[Reading]]:
        found: dict[Aspect, list[Reading]] = {}
        for measure, claim in self.dossier.readings:
            if measure.aspect and measure.aspect.better and measure.bound in (None, "at_most"):
                found.setdefault(measure.aspect, []).append((measure, claim))
        return found

    @cached_property
    def typical(self) -> dict[Aspect, Reading]:
        return {aspect: _typical(readings) for aspect, readings in self.figures.items()}

    def edges_over(self, rival: "Standing") -> list[Edge]:
        edges: list[Edge] = []
        for aspect in [aspect for aspect in self.figures if aspect in rival.figures]:
            ours, theirs = self.typical[aspect], rival.typical[aspect]
            one, other = ours[0].quantity, theirs[0].quantity
            is_better = (one.yearly > other.yearly) == (aspect.better == "higher")
            is_fair = ours[0].conditions == theirs[0].conditions or one.dimension == MONEY
            if (
                is_fair
                and is_better
                and one.is_comparable(other)
                and one.differs_from(other, CLEAR_DIFFERENCE)
            ):
                edges.append(Edge(aspect, ours, theirs))
        return edges

    def lead_over(self, rival: "Standing") -> float:
        won, lost = len(self.edges_over(rival)), len(rival.edges_over(self))
        return self.score - rival.score + FIGURE_WEIGHT * (won - lost) / (won + lost + 1)

    def compared(self) -> Candidate:
        """The candidate as the wrap-up lists it."""
        rows = [
            {
                "constraint": text,
                "status": check.status,
                "evidence": _evidence(check),
                "source_url": check.claims[0].source_url or None if check.claims else None,
            }
            for text, check in self.checks.items()
        ]
        return self.dossier.candidate.model_copy(update={"constraints": rows})


def _typical(readings: list[Reading]) -> Reading:
    """The middle one of the best-founded figures."""
    readings = [r for r in readings if not r[0].conditions] or readings
    readings = [r for r in readings if r[0].basis == "measured"] or readings
    if (aspect := readings[0][0].aspect) and aspect.name == "price":
        readings = cheapest_billing(readings)
    alike = [r for r in readings if r[0].quantity.is_comparable(readings[0][0].quantity)]
    middle = median_low(measure.quantity.yearly for measure, _ in alike)
    return next(r for r in alike if r[0].quantity.yearly == middle)


def _evidence(check: Check) -> str | None:
    if not check.claims:
        return None
    first, *others = check.claims
    quotes = " / ".join(
        [shown(first.quotation or first.wording), *(claim.cited for claim in others)]
    )
    return f"{quotes} ({check.note})" if check.note else quotes
