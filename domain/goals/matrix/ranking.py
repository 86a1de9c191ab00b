"""Where each option stands, which one leads, and whether the evidence carries it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import sqrt
from statistics import fmean
from typing import Literal

from goalgraph.domain.goals.claims import Claim, Stance
from goalgraph.domain.goals.conclusion import Evidence
from goalgraph.domain.goals.matrix.cells import Cell, compared_figures
from goalgraph.domain.goals.matrix.rulings import Ruling, own_ruling
from goalgraph.domain.goals.matrix.said import Said, remembered
from goalgraph.domain.goals.names import name_key
from goalgraph.domain.goals.session import Candidate, Criterion

LEAST_SOURCES = 2
HALF_A_VERDICT = 2
"""A page that praises an option on so many criteria is half way to all that it can say."""
FIGURE_WEIGHT = 0.5
"""Of a figure that belongs to no criterion."""
RATING_WEIGHT = 1.5
"""Added for a rating, which sums up many voices and is never sarcastic."""
YEARS_TO_GROW_OLD = 3
OLD_WEIGHT = 0.3
"""Of a page that is so much older than the newest on its option."""
CONSTRAINTS_WEIGHT = 0.8
BREACH_WEIGHT = 3
"""A constraint that is probably broken costs so many times what a met one gains."""
PLACE_DECAY = 0.98
"""A checklist has the most important first, which tips a close call."""
CLEAR_LEAD = 0.1
UNSURE_CLEAR_LEAD = 0.3
SURE_WEIGHT = 0.95

Obstacle = Literal[
    "no_options", "all_ruled_out", "one_source", "no_lead", "disliked", "no_case", "unchecked"
]


@dataclass(frozen=True, eq=False)
class Standing:
    candidate: Candidate
    claims: list[Claim]
    """Those that are not out of date."""
    sources: set[str]
    rulings: dict[str, Ruling]
    cells: dict[str, Cell]
    """By criterion. One on which nothing is said is left out."""
    edges: list[Claim]
    """Its figures that are clearly the best or the worst, with that stance."""
    merit: float
    """How well the sources think of it, on what the person cares about."""

    @property
    def name(self) -> str:
        return self.candidate.name

    @cached_property
    def score(self) -> float:
        met = len(self.constraints("met")) + sum(
            ruling.lean * (BREACH_WEIGHT if ruling.lean < 0 else 1)
            for ruling in self.rulings.values()
        )
        return self.merit + CONSTRAINTS_WEIGHT * met / max(len(self.rulings), 1)

    def constraints(self, status: str) -> dict[str, Ruling]:
        return {text: ruling for text, ruling in self.rulings.items() if ruling.status == status}

    def remarks(self, stance: Stance) -> list[Claim]:
        """The strongest first, and of those the ones that the other sources agree with."""

        def strength(claim: Claim) -> tuple[bool, bool, float]:
            cell = self.cells.get(claim.criterion or "")
            return claim.by_person, cell is None or cell.stance == stance, claim.weight

        return sorted((c for c in self.claims if c.stance == stance), key=strength, reverse=True)

    @property
    def is_surely_read(self) -> bool:
        """Whether its judges were sure of the stances that they gave."""
        weights = [claim.weight for claim in self.claims if claim.stance in ("for", "against")]
        return sum(weights) >= SURE_WEIGHT * len(weights) > 0


@dataclass(frozen=True)
class Matrix:
    constraints: list[str]
    criteria: list[str]
    contenders: list[Standing]
    """Those that break no constraint, best first."""
    ruled_out: list[Standing]
    chosen: Standing | None = None
    """The person's own choice."""

    @property
    def standings(self) -> list[Standing]:
        ranked = [*self.contenders, *self.ruled_out]
        return sorted(ranked, key=lambda standing: standing is not self.chosen)

    @property
    def leader(self) -> Standing | None:
        """The best so far. An option that no page speaks of cannot lead."""
        known = (s for s in self.contenders if s.claims or s.constraints("met"))
        return self.chosen or next(known, None)

    def named(self, name: str) -> Standing | None:
        key = name_key(name)
        spelled = (s for s in self.standings if name_key(s.name) == key)
        aliased = (s for s in self.standings if key in map(name_key, s.candidate.aliases))
        return next(spelled, None) or next(aliased, None)

    def rivals(self, leader: Standing) -> list[Standing]:
        return [standing for standing in self.contenders if standing is not leader]

    @cached_property
    def obstacle(self) -> Obstacle | None:
        """Why the leader cannot be recommended. None if it can."""
        leader = self.leader
        if leader is None:
            return "all_ruled_out" if self.ruled_out and not self.contenders else "no_options"
        return None if self.chosen else self._doubt(leader)

    def _doubt(self, leader: Standing) -> Obstacle | None:
        rivals = self.rivals(leader)
        is_last_standing = self.ruled_out and not rivals and not leader.constraints("unknown")
        leeway = (2 * bool(is_last_standing) + leader.is_surely_read) * CLEAR_LEAD
        least_lead = CLEAR_LEAD if leader.is_surely_read else UNSURE_CLEAR_LEAD
        doubts: dict[Obstacle, bool] = {
            "disliked": leader.merit < -leeway,
            "one_source": len(leader.sources) < LEAST_SOURCES,
            "no_lead": any(leader.score - rival.score < least_lead for rival in rivals),
            "no_case": leader.merit <= 0 and not leader.constraints("met"),
            # A judge that is unsure of praise may as well have missed what rules the option out.
            "unchecked": bool(leader.constraints("unknown")) and not leader.is_surely_read,
        }
        return next((doubt for doubt, holds in doubts.items() if holds), None)


def weigh(evidence: Evidence, settled: Mapping[tuple[str, str], Ruling] | None = None) -> Matrix:
    """`settled` holds, by option and constraint, what a judge ruled with all pages in view."""
    claims = _grouped(evidence.claims, "option")
    stated = [claim.constraint for claim in evidence.claims if claim.constraint]
    constraints = list(dict.fromkeys([*evidence.constraints, *stated]))
    ruled = dict(settled or {})
    ruled |= {(own.candidate, own.constraint): own_ruling(own) for own in evidence.rulings}
    said = {c.name: remembered(Said(claims.get(c.name, []))) for c in evidence.candidates}
    rulings = {
        name: {
            c: ruled.get((name, c)) or own.rulings.get(c, Ruling("unknown")) for c in constraints
        }
        for name, own in said.items()
    }
    out = {name for name, own in rulings.items() if "broken" in {r.status for r in own.values()}}
    edges = compared_figures({name: said[name].with_figures for name in said if name not in out})
    standings = [
        _standing(c, said[c.name], rulings[c.name], edges.get(c.name, []), evidence)
        for c in evidence.candidates
    ]
    standings.sort(key=lambda s: (not s.sources, -s.score, -len(s.sources)))
    choice = evidence.choice.candidate if evidence.choice else None
    return Matrix(
        constraints,
        [criterion.text for criterion in evidence.criteria],
        contenders=[standing for standing in standings if standing.name not in out],
        ruled_out=[standing for standing in standings if standing.name in out],
        chosen=next((standing for standing in standings if standing.name == choice), None),
    )


def _standing(
    candidate: Candidate,
    said: Said,
    rulings: dict[str, Ruling],
    edges: list[Claim],
    evidence: Evidence,
) -> Standing:
    weights = _weights(evidence.criteria)
    read = dict(said.cells(weights))
    for text, own in _grouped(edges, "criterion").items():
        read[text] = Cell([*own, *(read[text].claims if text in read else ())])
    cells = {text: read[text] for text in weights if text in read}
    usual = fmean(weights.values() or [1])
    weighed = [
        *((weights[text], cell) for text, cell in cells.items()),
        (usual, read[None]),
        (
            usual * RATING_WEIGHT,
            Cell([c for c in said.with_figures if c.stance and c.attribute == "rating"]),
        ),
        *((usual * FIGURE_WEIGHT, Cell([e])) for e in edges if e.criterion not in weights),
    ]
    return Standing(
        candidate,
        said.current,
        said.sources,
        rulings,
        cells,
        edges,
        _merit(weighed, _old_sources(said.current)),
    )


def _old_sources(claims: list[Claim]) -> set[str]:
    years = {claim.source_url: int(claim.date[:4]) for claim in claims if claim.date}
    newest = max(years.values(), default=0)
    return {source for source, year in years.items() if newest - year >= YEARS_TO_GROW_OLD}


def _merit(weighed: list[tuple[float, Cell]], old: set[str]) -> float:
    """No page's verdict passes 1. They add up as evidence does, by the root of their number."""
    totals: dict[str, float] = {}
    for weight, cell in weighed:
        for source, voice in cell.voices.items() if weight else ():
            totals[source] = totals.get(source, 0) + weight * voice
    verdicts = (
        total / (abs(total) + HALF_A_VERDICT) * (OLD_WEIGHT if source in old else 1)
        for source, total in totals.items()
    )
    return sum(verdicts) / sqrt(len(totals) + 1)


def _weights(criteria: Sequence[Criterion]) -> dict[str, float]:
    heaviest = max((criterion.weight for criterion in criteria), default=0) or 1
    return {c.text: c.weight / heaviest * PLACE_DECAY**place for place, c in enumerate(criteria)}


def _grouped(claims: Iterable[Claim], field: str) -> dict[str, list[Claim]]:
    groups: dict[str, list[Claim]] = {}
    for claim in claims:
        if key := getattr(claim, field):
            groups.setdefault(key, []).append(claim)
    return groups
