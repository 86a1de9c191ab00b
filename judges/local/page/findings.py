"""Picks the statements that best show what a page says on each criterion."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

import numpy as np

from goalgraph.domain.goals.opinions import Brief, FindingOpinion
from goalgraph.domain.limits import MAX_FINDINGS_PER_PAGE
from goalgraph.domain.words import numbers, terms
from goalgraph.judges.local.goal_kind import goal_kind
from goalgraph.judges.local.models import Models
from goalgraph.judges.local.page.finding_types import finding_type
from goalgraph.judges.local.page.meaning import Embedded, embed
from goalgraph.judges.local.page.reading import Reading
from goalgraph.judges.local.page.statements import Statement, labelled_values, statements
from goalgraph.judges.local.page.weights import Features, Floats, Logistic

SHORTLIST = 24
FEW_STATEMENTS = 3
LEAST_SCORE = 0.2
COVERED_SHARE = 0.5
"""What a finding is worth once its criterion is ticked."""
REPEAT_SHARE = 0.75
"""What each further finding on one criterion is worth, against the one before."""
BEARS_ON = 0.36
"""The affinity at which a statement is about a criterion."""
ON_GOAL = 0.3
SAME_MEANING = 0.9


@dataclass(frozen=True)
class Pool:
    """Statements that a model has read. Arrays run over criteria, then over statements."""

    statements: list[Statement]
    embedded: Embedded
    affinity: Floats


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
    needs = np.where(scores >= LEAST_SCORE, scores**2, 0) * np.where(covered, COVERED_SHARE, 1)
    pool = pool_of(_shortlist(reading, found, needs, evidence), reading, models)
    picks = _without_repeats(pool, _picks(reading, pool, needs, evidence))
    kind = goal_kind(brief, models)
    return [
        FindingOpinion(finding_type(each.text, kind), each.start, each.end, criterion, each.text)
        for each, criterion in islice(picks, MAX_FINDINGS_PER_PAGE)
    ]


def pool_of(found: list[Statement], reading: Reading, models: Models) -> Pool:
    embedded = embed([each.text for each in found], models.embedder(english=reading.english))
    return Pool(found, embedded, reading.questions.affinity(embedded))


def evidence_features(reading: Reading, found: list[Statement], affinity: Floats) -> Features:
    places = [statement.excerpt for statement in found]
    held = [set(terms(statement.text)) for statement in found]
    shared = [
        [len(own & each) / max(len(own), 1) for each in held] for own in reading.criterion_terms
    ]
    has_number = [float(bool(numbers(statement.text))) for statement in found]
    return {
        "affinity": affinity,
        "shared_words": np.reshape(shared, affinity.shape),
        "excerpt_fit": reading.fit[:, places],
        "excerpt_claim": reading.claims[:, places],
        "has_number": np.broadcast_to(has_number, affinity.shape),
        "lateness": np.broadcast_to(np.log1p(places), affinity.shape),
    }


def _shortlist(
    reading: Reading, found: list[Statement], needs: Floats, evidence: Logistic
) -> list[Statement]:
    """Until a model has read a statement, its excerpt's affinity stands in for its own."""
    places = [statement.excerpt for statement in found]
    strength = evidence.predict(evidence_features(reading, found, reading.affinity[:, places]))
    on_goal = (reading.embedded.vectors @ reading.questions.goal)[places]
    turns = [place for place, _ in islice(_in_turn(strength, needs), SHORTLIST)]
    order = dict.fromkeys([*turns, *np.argsort(-on_goal, kind="stable").tolist()])
    return [found[place] for place in islice(order, SHORTLIST)]


def _picks(
    reading: Reading, pool: Pool, needs: Floats, evidence: Logistic
) -> Iterator[tuple[int, int | None]]:
    """Statements on the criteria that the page serves, then a few on the goal at large."""
    strength = evidence.predict(evidence_features(reading, pool.statements, pool.affinity))
    places = [statement.excerpt for statement in pool.statements]
    # "Prices start at $40" takes its subject from the passage around it.
    in_context = np.maximum(pool.affinity, (pool.affinity + reading.affinity[:, places]) / 2)
    bears = in_context >= BEARS_ON
    picked = set()
    for place, _ in _in_turn(strength * bears, needs):
        picked.add(place)
        yield place, int(np.argmax(in_context[:, place] * (needs > 0)))
    on_goal = pool.embedded.vectors @ reading.questions.goal
    on_goal = (on_goal + (reading.embedded.vectors @ reading.questions.goal)[places]) / 2
    rest = [int(place) for place in np.argsort(-on_goal) if place not in picked]
    room = FEW_STATEMENTS if needs.size else MAX_FINDINGS_PER_PAGE
    for rank, place in enumerate(rest[:room]):
        if on_goal[place] >= ON_GOAL or not (picked or rank):
            yield place, None


def _in_turn(strength: Floats, needs: Floats) -> Iterator[tuple[int, int]]:
    """Each statement once, with its criterion. A criterion's need falls as it is served."""
    if not needs.any():
        return
    relative = strength / np.maximum(strength.max(axis=1, keepdims=True), 1e-9)
    worth = np.sqrt(relative) * needs[:, np.newaxis]
    while worth.max() > 0:
        criterion, place = map(int, np.unravel_index(worth.argmax(), worth.shape))
        yield place, criterion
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
    alike = pool.embedded.vectors[place] @ pool.embedded.vectors[other_place] >= SAME_MEANING
    overlap = one.start < other.end and other.start < one.end
    return overlap or (bool(alike) and numbers(one.text) == numbers(other.text))
