"""Picks the statements that best show what a page says on each criterion."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

import numpy as np
from numpy.typing import ArrayLike

from goalgraph.domain.goals.opinions import Brief, FindingOpinion
from goalgraph.domain.limits import MAX_FINDINGS_PER_PAGE
from goalgraph.domain.words import numbers, terms
from goalgraph.judges.local.goal_kind import goal_kind
from goalgraph.judges.local.models import Models, Vectors
from goalgraph.judges.local.page.cues import count_quantities
from goalgraph.judges.local.page.finding_types import finding_type
from goalgraph.judges.local.page.meaning import embed, unit
from goalgraph.judges.local.page.reading import MOST_NUMBERS, Reading
from goalgraph.judges.local.page.statements import (
    Statement,
    is_personal,
    labelled_values,
    statements,
)
from goalgraph.judges.local.page.weights import Features, Floats, Logistic

SHORTLIST = 24
FEW_STATEMENTS = 3
SHARED_WORDS = 0.3
LEAST_WORTH = 0.02
"""A criterion that the page only touches yields a finding or two, and not ten."""
COVERED_SHARE = 0.3
"""What a finding is worth once its criterion is ticked."""
REPEAT_SHARE = 0.8
"""What each further finding on one criterion is worth, against the one before."""
NEAR = 0.33
PAGE_PULL = 0.1
BEARS_ON = 0.45
"""The affinity at which a statement is about a criterion."""
ON_GOAL = 0.3
SAME_MEANING = 0.9


@dataclass(frozen=True)
class Pool:
    """Statements to choose from. Arrays run over criteria, then over statements."""

    statements: list[Statement]
    vectors: Vectors
    affinity: Floats

    @property
    def excerpts(self) -> list[int]:
        return [statement.excerpt for statement in self.statements]


def pick_findings(
    brief: Brief, title: str, reading: Reading, scores: Floats, evidence: Logistic, models: Models
) -> list[FindingOpinion]:
    found = statements(reading.text, reading.excerpts)
    if len(found) < FEW_STATEMENTS:
        taken = {statement.start for statement in found}
        values = labelled_values(reading.text, reading.excerpts, title)
        found += [value for value in values if value.start not in taken]
    if not found:
        return []
    covered = np.array([criterion.covered for criterion in brief.criteria], bool)
    needs = scores**2 * np.where(covered, COVERED_SHARE, 1)
    pool = pool_of(_shortlist(reading, found, needs, evidence), reading)
    picks = _without_repeats(pool, _picks(reading, pool, scores, needs, evidence))
    kind = goal_kind(brief, models)
    return [
        FindingOpinion(finding_type(each.text, kind), each.start, each.end, criterion, each.text)
        for each, criterion in islice(picks, MAX_FINDINGS_PER_PAGE)
    ]


def pool_of(found: list[Statement], reading: Reading) -> Pool:
    embedded = embed([each.text for each in found], reading.embedder)
    return Pool(found, embedded.vectors, reading.questions.affinity(embedded))


def evidence_features(reading: Reading, pool: Pool) -> Features:
    by_statement: dict[str, ArrayLike] = {
        "figures": [min(count_quantities(each.text), MOST_NUMBERS) for each in pool.statements],
        "personal": [float(is_personal(each.text)) for each in pool.statements],
        "generality": pool.vectors @ unit(reading.commonplace),
        "lateness": np.log1p(pool.excerpts),
    }
    return {
        "affinity": pool.affinity,
        "excerpt_fit": reading.fit[:, pool.excerpts],
        "excerpt_claim": reading.claims[:, pool.excerpts],
    } | {name: np.broadcast_to(row, pool.affinity.shape) for name, row in by_statement.items()}


def _shortlist(
    reading: Reading, found: list[Statement], needs: Floats, evidence: Logistic
) -> list[Statement]:
    """Until a model has read a statement, its excerpt and its words stand in for it."""
    places = [statement.excerpt for statement in found]
    held = [set(terms(statement.text)) for statement in found]
    shared = [
        [len(own & each) / max(len(own), 1) for each in held] for own in reading.criterion_terms
    ]
    affinity = reading.affinity[:, places] + SHARED_WORDS * np.reshape(shared, (-1, len(found)))
    guess = Pool(found, reading.embedded.vectors[places], affinity)
    strength = evidence.predict(evidence_features(reading, guess))
    on_goal = np.argsort(-guess.vectors @ reading.questions.goal, kind="stable")
    order = dict.fromkeys([*islice(_in_turn(strength, needs, 0), SHORTLIST), *on_goal.tolist()])
    return [found[place] for place in islice(order, SHORTLIST)]


def _picks(
    reading: Reading, pool: Pool, scores: Floats, needs: Floats, evidence: Logistic
) -> Iterator[tuple[int, int | None]]:
    """Statements on the criteria that the page serves, then a few on the goal at large."""
    strength = evidence.predict(evidence_features(reading, pool))
    # "Prices start at $40" takes its subject from the passage around it.
    in_context = (2 * pool.affinity + reading.affinity[:, pool.excerpts]) / 3
    picked = list(_in_turn(strength * (in_context >= NEAR), needs, LEAST_WORTH))
    on_goal = (pool.vectors + reading.embedded.vectors[pool.excerpts]) @ reading.questions.goal / 2
    others = [int(place) for place in np.argsort(-on_goal) if place not in picked]
    room = FEW_STATEMENTS if needs.size else MAX_FINDINGS_PER_PAGE
    general = [place for place in others[:room] if on_goal[place] >= ON_GOAL]
    for place in picked + general or others[:1]:
        # In a close call, it bears on the criterion that the page is about.
        affinity = in_context[:, place] + PAGE_PULL * scores
        yield place, int(affinity.argmax()) if affinity.max(initial=0) >= BEARS_ON else None


def _in_turn(strength: Floats, needs: Floats, least_worth: float) -> Iterator[int]:
    """Each statement once, the worthiest first. A criterion's need falls as it is served."""
    relative = strength / strength.max(axis=1, keepdims=True, initial=1e-9)
    worth = np.sqrt(relative) * needs[:, np.newaxis]
    while worth.max(initial=0) > least_worth:
        criterion, place = np.unravel_index(worth.argmax(), worth.shape)
        yield int(place)
        worth[:, place] = 0
        worth[criterion] *= REPEAT_SHARE


def _without_repeats(
    pool: Pool, picks: Iterator[tuple[int, int | None]]
) -> Iterator[tuple[Statement, int | None]]:
    kept: list[int] = []
    for place, criterion in picks:
        if not any(_repeats(pool, place, other) for other in kept):
            kept.append(place)
            yield pool.statements[place], criterion


def _repeats(pool: Pool, place: int, other_place: int) -> bool:
    one, other = pool.statements[place], pool.statements[other_place]
    alike = pool.vectors[place] @ pool.vectors[other_place] >= SAME_MEANING
    overlap = one.start < other.end and other.start < one.end
    return overlap or (bool(alike) and numbers(one.text) == numbers(other.text))
