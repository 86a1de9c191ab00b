"""One option's claims, sorted once. A correction leaves most options' claims as they were."""

from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache

from goalgraph.domain.goals.claims import Claim
from goalgraph.domain.goals.matrix.cells import Cell
from goalgraph.domain.goals.matrix.precedence import current, sources
from goalgraph.domain.goals.matrix.rulings import Ruling, rule

OPTIONS_REMEMBERED = 256


class Said:
    """Equal for the very same claim objects, which nobody changes."""

    def __init__(self, claims: Sequence[Claim]) -> None:
        self._claims = claims
        self._ids = tuple(map(id, claims))
        self._cells: dict[tuple[str, ...], dict[str | None, Cell]] = {}

    def __hash__(self) -> int:
        return hash(self._ids)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Said) and self._ids == other._ids

    @cached_property
    def current(self) -> list[Claim]:
        return current(self._claims)

    @cached_property
    def sources(self) -> set[str]:
        return sources(self.current)

    @cached_property
    def with_figures(self) -> list[Claim]:
        return [claim for claim in self._claims if claim.figure]

    @cached_property
    def rulings(self) -> dict[str, Ruling]:
        """For the constraints that it bears on."""
        bearing: dict[str, list[Claim]] = {}
        for claim in self._claims:
            if claim.constraint:
                bearing.setdefault(claim.constraint, []).append(claim)
        return {constraint: rule(claims) for constraint, claims in bearing.items()}

    def cells(self, criteria: Iterable[str]) -> dict[str | None, Cell]:
        """By criterion, and under None for the claims on none of them."""
        if (key := tuple(sorted(criteria))) not in self._cells:
            groups: dict[str | None, list[Claim]] = {None: []}
            for claim in self.current:
                criterion = claim.criterion
                groups.setdefault(criterion if criterion in key else None, []).append(claim)
            self._cells[key] = {criterion: Cell(claims) for criterion, claims in groups.items()}
        return self._cells[key]


@lru_cache(maxsize=OPTIONS_REMEMBERED)
def remembered(said: Said) -> Said:
    return said
