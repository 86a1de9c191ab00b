"""What is still worth finding out, most telling first."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, islice

from goalgraph.domain.goals.conclusion import Evidence
from goalgraph.domain.goals.matrix.conflicts import conflicts
from goalgraph.domain.goals.matrix.ranking import LEAST_SOURCES, Matrix
from goalgraph.domain.goals.suggestions import Purpose

SHORTLIST = 3
MOST_ON_OPTIONS = 8


@dataclass(frozen=True)
class Need:
    kind: Purpose
    topic: str = ""
    """A constraint, an attribute or a criterion. Empty for the option as a whole."""
    candidate: str | None = None


def needs(evidence: Evidence, matrix: Matrix) -> list[Need]:
    """What could change the leader, and then each open criterion."""
    found = chain(_doubts(matrix), _unheard(matrix), _empty_cells(evidence, matrix))
    on_options = islice(dict.fromkeys(found), MOST_ON_OPTIONS)
    return [*on_options, *(Need("criterion", c.text) for c in evidence.criteria if not c.covered)]


def _doubts(matrix: Matrix) -> Iterator[Need]:
    shortlist = matrix.contenders[:SHORTLIST]
    for standing in shortlist[:2]:
        for text, ruling in standing.constraints("unknown").items():
            if ruling.remark != "disputed":
                yield Need("constraint", text, standing.name)
    names = [standing.name for standing in shortlist]
    for conflict in islice(conflicts(matrix), SHORTLIST):
        if conflict.candidate in names:
            yield Need("conflict", conflict.topic, conflict.candidate)


def _unheard(matrix: Matrix) -> Iterator[Need]:
    unread = [standing for standing in matrix.contenders if not standing.sources]
    for standing in (*unread[:SHORTLIST], *matrix.contenders[:SHORTLIST]):
        if len(standing.sources) < LEAST_SOURCES:
            yield Need("source", candidate=standing.name)
    if (leader := matrix.leader) and not leader.remarks("against"):
        yield Need("case_against", candidate=leader.name)


def _empty_cells(evidence: Evidence, matrix: Matrix) -> Iterator[Need]:
    for criterion in sorted(evidence.criteria, key=lambda criterion: -criterion.weight):
        for standing in matrix.contenders[:2]:
            if criterion.weight and criterion.text not in standing.cells:
                yield Need("cell", criterion.text, standing.name)
