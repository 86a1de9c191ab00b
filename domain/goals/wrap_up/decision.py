"""Who leads and whether they are recommended: the person's word, the judge's, or the matrix's."""

from dataclasses import dataclass
from typing import Literal

from goalgraph.domain.goals.conclusion import Evidence
from goalgraph.domain.goals.matrix import Matrix, Obstacle, Ruling, Standing, weigh
from goalgraph.domain.goals.matrix.ranking import LEAST_SOURCES
from goalgraph.domain.goals.opinions import Conclusion, GivenRuling
from goalgraph.domain.goals.session import progress
from goalgraph.domain.goals.wrap_up.checking import Checker
from goalgraph.domain.text import fold

CONFIDENCE_RANGE = (0.25, 0.9)


@dataclass(frozen=True)
class Decision:
    matrix: Matrix
    leader: Standing | None
    obstacle: Obstacle | Literal["not_a_choice", "unsure"] | None
    """Why nothing is recommended."""
    conclusion: Conclusion
    """The judge's, less its prose where that argues for a pick that does not stand."""

    @property
    def is_choice(self) -> bool:
        return self.obstacle != "not_a_choice"

    @property
    def rivals(self) -> list[Standing]:
        return self.matrix.rivals(self.leader) if self.leader else []


def decide(evidence: Evidence, conclusion: Conclusion, checker: Checker) -> Decision:
    matrix = weigh(evidence)
    if settled := dict(filter(None, (_settled(r, matrix, checker) for r in conclusion.rulings))):
        matrix = weigh(evidence, settled)
    pick = matrix.named(conclusion.pick) if conclusion.pick else None
    unargued = Conclusion(learnings=conclusion.learnings)
    if matrix.chosen:
        return Decision(
            matrix, matrix.chosen, None, conclusion if pick is matrix.chosen else unargued
        )
    if not conclusion.is_choice:
        return Decision(matrix, None, "not_a_choice", conclusion)
    if conclusion.pick and (pick is None or pick in matrix.ruled_out):
        fault = "breaks a constraint" if pick else "is not one of the goal's options"
        checker.warnings.append(f"Dropped the pick {conclusion.pick[:80]!r}, which {fault}.")
        return Decision(matrix, matrix.leader, matrix.obstacle, unargued)
    if pick is None:
        withheld = matrix.obstacle or ("unsure" if conclusion.answer else None)
        return Decision(matrix, matrix.leader, withheld, conclusion)
    if len(pick.sources) < LEAST_SOURCES:
        return Decision(matrix, pick, "one_source", conclusion)
    return Decision(matrix, pick, None if conclusion.is_firm else "unsure", conclusion)


def confidence(evidence: Evidence, decision: Decision, conflicts: int) -> float:
    """A rule of thumb, not a probability. It never reaches certainty."""
    winner = decision.leader
    assert winner
    lead = min((winner.score - rival.score for rival in decision.rivals), default=0.3)
    value = (
        0.45
        + 0.2 * progress(evidence.criteria)
        + 0.15 * max(0, min(lead, 1))
        + 0.05 * min(len(winner.sources) - 1, 3)
        - 0.1 * (len(winner.rulings) - len(winner.constraints("met")))
        - 0.05 * conflicts
        - 0.1 * (len(decision.matrix.standings) == 1)
    )
    return round(min(max(value, CONFIDENCE_RANGE[0]), CONFIDENCE_RANGE[1]), 2)


def _settled(
    given: GivenRuling, matrix: Matrix, checker: Checker
) -> tuple[tuple[str, str], Ruling] | None:
    """It may settle what is unknown or find a breach, but never clears one."""
    standing, claims = matrix.named(given.candidate), checker.claims(given.cites)
    text = next((t for t in matrix.constraints if fold(t) == fold(given.constraint)), None)
    if not (standing and text and claims):
        checker.warnings.append(
            f"Dropped a ruling on {given.candidate[:80]!r}: its option, its constraint or a claim "
            "that it cites is not stored."
        )
        return None
    if standing.rulings[text].status in ("broken", given.status):
        return None
    return (standing.name, text), Ruling(given.status, claims)
