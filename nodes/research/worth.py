"""Which of the pages that were judged would add most to a goal."""

from collections.abc import Iterator, Mapping
from typing import TypeVar

from goalgraph.domain.goals.conclusion import Evidence
from goalgraph.domain.goals.evaluation import Evaluation
from goalgraph.domain.goals.matrix import Matrix, Need, needs, weigh
from goalgraph.domain.goals.names import name_key

LEAST_WORTH = 0.1
"""A rise of this much in one criterion's best score."""
NEED_WORTH = {"constraint": 0.3, "conflict": 0.1, "source": 0.2, "case_against": 0.2, "cell": 0.05}
NEW_OPTION_WORTH = 0.1
OPEN_CRITERION_WORTH = 0.2
"""Of a page's score for an open criterion: a second source helps though it is no deeper."""

Key = TypeVar("Key")


def most_telling(
    evidence: Evidence, judged: Mapping[Key, Evaluation], trust: Mapping[Key, float]
) -> Iterator[tuple[Key, bool]]:
    """Each next one adds most to the goal and those before it; with whether that is anything new.

    A page that brings nothing new comes last if it is highly relevant, and otherwise not at all.
    `trust` weighs a page's verdict against the others'.
    """
    matrix = weigh(evidence)
    best = {criterion.text: criterion.best_relevance for criterion in evidence.criteria}
    weights = {criterion.text: criterion.weight for criterion in evidence.criteria}
    still_open = {criterion.text for criterion in evidence.criteria if not criterion.covered}
    wanted = _wanted(evidence, matrix)
    known = {name_key(candidate.name) for candidate in evidence.candidates}
    left = dict(judged)

    def met(evaluation: Evaluation) -> set[Need]:
        offered = set()
        for claim in evaluation.claims:
            if claim.option and (standing := matrix.named(claim.option)):
                topics = {
                    "source": "",
                    "case_against": "" if claim.stance == "against" else None,
                    "constraint": claim.constraint,
                    "conflict": claim.attribute or claim.constraint,
                    "cell": claim.criterion,
                }
                offered |= {(kind, topic, standing.name) for kind, topic in topics.items()}
        return {need for need in wanted if (need.kind, need.topic, need.candidate) in offered}

    def worth(key: Key) -> float:
        scores = [s for s in left[key].criteria_relevance if s.criterion in best]
        rise = sum(weights[s.criterion] * max(0, s.relevance - best[s.criterion]) for s in scores)
        support = max((s.relevance for s in scores if s.criterion in still_open), default=0.0)
        has_new_option = any(name_key(c.name) not in known for c in left[key].candidates)
        on_options = sum(wanted[need] for need in met(left[key]))
        return (
            rise + OPEN_CRITERION_WORTH * support + on_options + NEW_OPTION_WORTH * has_new_option
        )

    while telling := [key for key in left if worth(key) >= LEAST_WORTH]:
        key = max(telling, key=lambda key: worth(key) * trust.get(key, 1.0))
        evaluation = left.pop(key)
        for score in evaluation.criteria_relevance:
            if score.criterion in best:
                best[score.criterion] = max(best[score.criterion], score.relevance)
        wanted |= dict.fromkeys(met(evaluation), 0.0)
        known |= {name_key(candidate.name) for candidate in evaluation.candidates}
        yield key, True
    for key in sorted(left, key=worth, reverse=True):
        if left[key].relevance == "high":
            yield key, False


def _wanted(evidence: Evidence, matrix: Matrix) -> dict[Need, float]:
    """Searches are spent on the leaders alone, but a ruling on any rival is worth keeping."""
    rulings = {
        Need("constraint", text, standing.name): LEAST_WORTH
        for standing in matrix.contenders
        for text in standing.constraints("unknown")
    }
    return rulings | {n: NEED_WORTH[n.kind] for n in needs(evidence, matrix) if n.candidate}
