"""Picks the statements that best show what a page says on each criterion."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

import numpy as np
from numpy.typing import ArrayLike

from goalgraph.domain.goals.claims import ClaimOpinion
from goalgraph.domain.goals.opinions import Brief
from goalgraph.domain.limits import MAX_FINDINGS_PER_PAGE
from goalgraph.domain.words import numbers, terms
from goalgraph.judges.local.goal_kind import goal_kind
from goalgraph.judges.local.models import Models, Vectors
from goalgraph.judges.local.page.cues import count_quantities
from goalgraph.judges.local.page.finding_types import finding_type
from goalgraph.judges.local.page.meaning import unit
from goalgraph.judges.local.page.reading import MOST_NUMBERS, Reading, contest
from goalgraph.judges.local.page.relevance import TOUCHED
from goalgraph.judges.local.page.rows import table_rows
from goalgraph.judges.local.page.statements import (
    Statement,
    concludes,
    is_personal,
    labelled_values,
    statements,
    tells_method,
)
from goalgraph.judges.local.page.weights import Features, Floats, Logistic

FEW_STATEMENTS = 3
LEAST_WORTH = 0.02
"""A criterion that the page only touches yields a finding or two, and not ten."""
COVERED_SHARE = 0.3
"""What a finding is worth once its criterion is ticked."""
REPEAT_SHARE = 0.9
"""What each further finding on one criterion is worth, against the one before."""
NEAR = 0.28
PAGE_PULL = 0.1
BEARS_ON = 0.4
"""The affinity at which a statement is about a criterion."""
ON_GOAL = 0.3
FIGURE_PULL = 0.04
CHAT_SHARE = 0.7
"""The strength left to a statement that has no figure, and draws no conclusion."""
SAME_WORDS = 0.7
MOST_ROWS = 3

Pick = tuple[Statement, int | None]
"""With the criterion that it bears on."""


@dataclass(frozen=True)
class Pool:
    """Statements to choose from. Arrays run over criteria, then over statements."""

    statements: list[Statement]
    vectors: Vectors
    affinity: Floats

    @cached_property
    def figures(self) -> Floats:
        counts = [count_quantities(statement.text) for statement in self.statements]
        return np.asarray(np.minimum(counts, MOST_NUMBERS), float)

    @property
    def excerpts(self) -> list[int]:
        return [statement.excerpt for statement in self.statements]


def pick_findings(
    brief: Brief, title: str, reading: Reading, scores: Floats, evidence: Logistic, models: Models
) -> list[ClaimOpinion]:
    kind = goal_kind(brief, models)
    found = [
        statement
        for statement in statements(reading.text, reading.excerpts)
        if kind == "research" or not tells_method(statement.text)
    ]
    is_data_sheet = len(found) < FEW_STATEMENTS
    rows = table_rows(reading.text, reading.excerpts, title)
    found += rows
    if is_data_sheet:
        taken = {statement.end for statement in found}
        values = labelled_values(reading.text, reading.excerpts, title)
        found += [value for value in values if value.end not in taken]
    if not found:
        return []
    covered = np.array([criterion.covered for criterion in brief.criteria], bool)
    needs = scores**2 * np.where(covered, COVERED_SHARE, 1)
    pool = pool_of(found, reading)
    picks = _without_repeats(pool, _picks(reading, pool, scores, needs, evidence))
    if not is_data_sheet:
        picks = _with_few(set(rows), picks)
    return [
        ClaimOpinion(
            type=finding_type(each.text, kind),
            start=each.quoted[0],
            end=each.quoted[1],
            criterion=None if criterion is None else brief.criteria[criterion].text,
            text=each.text,
        )
        for each, criterion in islice(picks, MAX_FINDINGS_PER_PAGE)
    ]


def pool_of(found: list[Statement], reading: Reading) -> Pool:
    embedded = reading.spans([(each.excerpt, each.start, each.end) for each in found])
    return Pool(found, embedded.vectors, reading.questions.affinity(embedded))


def evidence_features(reading: Reading, pool: Pool) -> Features:
    by_statement: dict[str, ArrayLike] = {
        "figures": pool.figures,
        "personal": [float(is_personal(each.text)) for each in pool.statements],
        "generality": pool.vectors @ unit(reading.commonplace),
        "lateness": np.log1p(pool.excerpts),
    }
    return {
        "affinity": pool.affinity,
        "excerpt_fit": reading.fit[:, pool.excerpts],
        "claim": contest(pool.affinity),
    } | {name: np.broadcast_to(row, pool.affinity.shape) for name, row in by_statement.items()}


def _picks(
    reading: Reading, pool: Pool, scores: Floats, needs: Floats, evidence: Logistic
) -> Iterator[tuple[int, int | None]]:
    """Statements on the criteria that the page serves, then its results on the goal at large."""
    is_result = (pool.figures > 0) | [concludes(each.text) for each in pool.statements]
    weight = np.where(is_result, 1, CHAT_SHARE)
    strength = evidence.predict(evidence_features(reading, pool)) * weight
    is_near = pool.affinity >= np.where(is_result, NEAR, BEARS_ON)
    picked = list(_in_turn(strength * is_near, needs))
    # "The other lasted 34 km" takes its subject from the passage around it.
    served = reading.affinity[scores >= TOUCHED].max(axis=0, initial=0) >= BEARS_ON
    is_datum = (pool.figures > 0) & served[pool.excerpts]
    on_goal = (pool.vectors + reading.embedded.vectors[pool.excerpts]) @ reading.questions.goal / 2
    promise = on_goal * weight + FIGURE_PULL * pool.figures
    order = np.argsort(-(promise + is_datum), kind="stable")
    others = [int(place) for place in order if place not in picked]
    room = FEW_STATEMENTS if needs.size else MAX_FINDINGS_PER_PAGE
    general = [
        place
        for rank, place in enumerate(others)
        if is_datum[place] or (rank < room and promise[place] >= ON_GOAL)
    ]
    for place in picked + general or others[:1]:
        # In a close call, it bears on the criterion that the page is about.
        affinity = pool.affinity[:, place] + PAGE_PULL * scores
        yield place, int(affinity.argmax()) if affinity.max(initial=0) >= BEARS_ON else None


def _in_turn(strength: Floats, needs: Floats) -> Iterator[int]:
    """Each statement once, the worthiest first. A criterion's need falls as it is served."""
    relative = strength / strength.max(axis=1, keepdims=True, initial=1e-9)
    worth = np.sqrt(relative) * needs[:, np.newaxis]
    while worth.max(initial=0) > LEAST_WORTH:
        criterion, place = np.unravel_index(worth.argmax(), worth.shape)
        yield int(place)
        worth[:, place] = 0
        worth[criterion] *= REPEAT_SHARE


def _without_repeats(pool: Pool, picks: Iterator[tuple[int, int | None]]) -> Iterator[Pick]:
    kept: list[Statement] = []
    for place, criterion in picks:
        statement = pool.statements[place]
        if not any(_repeats(statement, other) for other in kept):
            kept.append(statement)
            yield statement, criterion


def _with_few(rows: set[Statement], picks: Iterator[Pick]) -> Iterator[Pick]:
    """Rows are rich in figures, and would crowd out what the page makes of them."""
    seen = 0
    for statement, criterion in picks:
        seen += statement in rows
        if seen <= MOST_ROWS or statement not in rows:
            yield statement, criterion


def _repeats(one: Statement, other: Statement) -> bool:
    words, other_words = set(terms(one.text)), set(terms(other.text))
    alike = len(words & other_words) >= SAME_WORDS * len(words | other_words)
    overlap = one.start < other.end and other.start < one.end
    return overlap or (alike and numbers(one.text) == numbers(other.text))
