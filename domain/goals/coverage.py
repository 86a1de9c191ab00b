"""How pages tick a checklist."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from goalgraph.domain.goals.session import Criterion
from goalgraph.domain.text import fold

SOURCE_SCORE = 0.3
COVERING_SCORE = 0.7
MOST_COVERED_BY_ONE_PAGE = 3


@dataclass(slots=True)
class Coverage:
    covered: bool = False
    best_relevance: float = 0.0
    sources: int = 0
    is_settled: bool = False
    """The person has said whether it is covered, so no page spends a tick on it."""


def fresh_criteria(texts: Iterable[str]) -> list[Criterion]:
    distinct: dict[str, Criterion] = {}
    for text in texts:
        distinct.setdefault(fold(text), Criterion(text=text))
    return list(distinct.values())


def add_scores(checklist: Sequence[Coverage], scores: Sequence[float]) -> None:
    """Take in one page's scores, which are in checklist order."""
    deep_enough = []
    for criterion, score in zip(checklist, scores, strict=True):
        criterion.best_relevance = max(criterion.best_relevance, score)
        criterion.sources += score >= SOURCE_SCORE
        if score >= COVERING_SCORE and not (criterion.covered or criterion.is_settled):
            deep_enough.append((score, criterion))
    # The sort is stable, which leaves ties in checklist order.
    deep_enough.sort(key=lambda entry: -entry[0])
    for _, criterion in deep_enough[:MOST_COVERED_BY_ONE_PAGE]:
        criterion.covered = True
