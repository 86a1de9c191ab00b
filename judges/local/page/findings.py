"""Picks the statements that best show what a page says on each criterion."""

from collections.abc import Iterator
from itertools import islice

import numpy as np

from goalgraph.domain.goals.claims import ClaimOpinion
from goalgraph.domain.goals.opinions import Brief
from goalgraph.domain.limits import MAX_FINDINGS_PER_PAGE
from goalgraph.domain.words import numbers, terms
from goalgraph.judges.local.goal_kind import GoalKind
from goalgraph.judges.local.page.finding_types import finding_type
from goalgraph.judges.local.page.reading import Reading, cosines
from goalgraph.judges.local.page.rows import table_rows
from goalgraph.judges.local.page.statements import Statement, labelled_values, statements
from goalgraph.judges.local.page.weights import Features, Floats, Logistic

LEAST_EVIDENCE = 0.015
COVERED_SHARE = 0.2
"""What a finding is worth once its criterion is ticked."""
REPEAT_SHARE = 0.8
"""What each further finding on one criterion is worth, against the one before."""
SAME_WORDS = 0.7


def evidence_features(reading: Reading) -> Features:
    return {
        "in_context": reading.fit,
        "with_goal": cosines(reading.with_goal, reading.vectors),
        "wording": reading.wording,
        "across_languages": np.array([float(reading.across_languages)]),
        "figure": reading.figures,
        "prose": np.array([sentence.kind == "prose" for sentence in reading.sentences], float),
        # The more sentences there are, the less likely that any one is the one to keep.
        "rivals": np.log([len(reading.sentences)]),
    }


def pick_findings(
    brief: Brief, reading: Reading, scores: Floats, model: Logistic, kind: GoalKind
) -> list[ClaimOpinion]:
    text, title, excerpts = reading.page.extracted_text, reading.page.title, reading.excerpts
    rows = table_rows(text, excerpts, title)
    taken = {row.end for row in rows}
    values = [value for value in labelled_values(text, excerpts, title) if value.end not in taken]
    if not (found := statements(text, excerpts) + rows + values):
        return []
    by_sentence = model.predict(evidence_features(reading))
    starts = [sentence.start for sentence in reading.sentences]
    spans = np.searchsorted(starts, [(each.start, each.end) for each in found])
    evidence = np.column_stack([by_sentence[:, first:end].max(axis=1) for first, end in spans])
    names = [*(criterion.text for criterion in brief.criteria), None]
    needs = [*(COVERED_SHARE if criterion.covered else 1 for criterion in brief.criteria), 1]
    picks = _without_repeats(found, _in_turn(evidence, scores, np.array(needs, float)))
    return [
        ClaimOpinion(
            type=finding_type(each.text, kind),
            start=each.quoted[0],
            end=each.quoted[1],
            criterion=names[query],
            text=each.text,
        )
        for each, query in islice(picks, MAX_FINDINGS_PER_PAGE)
    ]


def _in_turn(evidence: Floats, scores: Floats, needs: Floats) -> Iterator[tuple[int, int]]:
    """Each statement's place and its query's, the worthiest first. A need falls as it is served."""
    bears = (evidence >= LEAST_EVIDENCE) & (scores > 0)[:, np.newaxis]
    # The goal takes only what no criterion does.
    bears[-1] = ~bears[:-1].any(axis=0)
    queries, strength = (evidence * bears).argmax(axis=0), (evidence * bears).max(axis=0)
    waiting = [int(place) for place in np.flatnonzero(strength >= LEAST_EVIDENCE)]
    waiting = waiting or [int(strength.argmax())]
    while waiting:
        place = waiting.pop(int((strength * needs[queries])[waiting].argmax()))
        needs[queries[place]] *= REPEAT_SHARE
        yield place, int(queries[place])


def _without_repeats(
    found: list[Statement], picks: Iterator[tuple[int, int]]
) -> Iterator[tuple[Statement, int]]:
    kept: list[Statement] = []
    for place, query in picks:
        if not any(_repeats(found[place], other) for other in kept):
            kept.append(found[place])
            yield found[place], query


def _repeats(one: Statement, other: Statement) -> bool:
    words, other_words = set(terms(one.text)), set(terms(other.text))
    alike = len(words & other_words) >= SAME_WORDS * len(words | other_words)
    overlap = one.start < other.end and other.start < one.end
    return overlap or (alike and numbers(one.text) == numbers(other.text))
