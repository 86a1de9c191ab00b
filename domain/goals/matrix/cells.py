"""What the sources together say of one option on one criterion."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from statistics import median_low

from goalgraph.domain.goals.claims import Claim, Stance
from goalgraph.domain.goals.figures import Magnitude, magnitude
from goalgraph.domain.goals.matrix.precedence import best_founded, sources

SIGNS: dict[Stance | None, int] = {"for": 1, "against": -1, "neutral": 0, None: 0}
CLEAR_DIFFERENCE = 0.08
"""Figures closer than this share of the larger give neither option an edge."""
EVEN = 0.05


@dataclass(frozen=True)
class Cell:
    claims: Sequence[Claim]

    @cached_property
    def voices(self) -> dict[str, float]:
        """By source, from -1 to 1: each has one voice, however much it says."""
        sums: dict[str, float] = {}
        for claim in [claim for claim in self.claims if claim.by_person] or self.claims:
            if sign := SIGNS[claim.stance]:
                sums[claim.source_url] = sums.get(claim.source_url, 0) + sign * claim.weight
        return {source: max(-1, min(voice, 1)) for source, voice in sums.items()}

    @cached_property
    def value(self) -> float:
        return sum(self.voices.values()) / (len(self.voices) + 1)

    @property
    def stance(self) -> Stance:
        return "neutral" if abs(self.value) < EVEN else "for" if self.value > 0 else "against"

    @cached_property
    def best(self) -> Claim:
        """The claim that shows its stance."""
        sign = SIGNS[self.stance]
        return max(
            self.claims,
            key=lambda c: (SIGNS[c.stance] == sign, c.by_person, bool(c.quote), c.weight),
        )

    @cached_property
    def sides(self) -> tuple[Claim, Claim] | None:
        """The best for and the best against, if it is neutral only because they cancel out."""
        if self.stance != "neutral" or any(claim.by_person for claim in self.claims):
            return None
        ranked = sorted(self.claims, key=lambda c: (bool(c.quote), c.weight), reverse=True)
        pro, con = (next((c for c in ranked if c.stance == s), None) for s in ("for", "against"))
        return (pro, con) if pro and con else None

    @cached_property
    def firmness(self) -> float:
        return max(claim.firmness for claim in self.claims)

    @cached_property
    def sources(self) -> int:
        return len(sources(self.claims))


def compared_figures(claims: Mapping[str, Sequence[Claim]]) -> dict[str, list[Claim]]:
    """For each option, its figures that are clearly the best or the worst, with that stance."""
    columns: dict[tuple[str, str, bool], dict[str, tuple[Claim, Magnitude]]] = {}
    for name, own in claims.items():
        for attribute, figures in figures_by_attribute(own).items():
            if typical := _typical(figures):
                size = typical[1]
                column = (attribute, size.kind, bool(size.times_a_year))
                columns.setdefault(column, {})[name] = typical
    found: dict[str, list[Claim]] = {name: [] for name in claims}
    for rivals in columns.values():
        sizes = sorted((size for _, size in rivals.values()), key=lambda size: size.low)
        for name, (claim, size) in rivals.items():
            is_high = size.differs_from(sizes[0], CLEAR_DIFFERENCE)
            is_low = size.differs_from(sizes[-1], CLEAR_DIFFERENCE)
            if is_high != is_low and claim.figure and claim.figure.better and not claim.stance:
                is_good = is_high == (claim.figure.better == "higher")
                stance = "for" if is_good else "against"
                found[name].append(claim.model_copy(update={"stance": stance}))
    return found


def figures_by_attribute(claims: Sequence[Claim]) -> dict[str, list[Claim]]:
    found: dict[str, list[Claim]] = {}
    for claim in claims:
        if claim.attribute and claim.figure and not claim.figure.is_fee:
            found.setdefault(claim.attribute, []).append(claim)
    return found


def _typical(claims: list[Claim]) -> tuple[Claim, Magnitude] | None:
    """The middle one of the best-founded figures."""
    sized = [(claim, magnitude(claim.figure)) for claim in best_founded(claims) if claim.figure]
    alike = [(claim, size) for claim, size in sized if size.is_comparable(sized[0][1])]
    middle = median_low(size.low for _, size in alike) if alike else None
    return next((pair for pair in alike if pair[1].low == middle), None)
