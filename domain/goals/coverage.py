"""How pages tick a checklist, and how a person edits it."""

from collections.abc import Iterable, Sequence

from goalgraph.domain.errors import InvalidInputError
from goalgraph.domain.goals.evaluation import Score
from goalgraph.domain.goals.requests import CriteriaChanges, check_checklist
from goalgraph.domain.goals.session import Criterion
from goalgraph.domain.text import fold

SOURCE_SCORE = 0.3
COVERING_SCORE = 0.7
MOST_COVERED_BY_ONE_PAGE = 3


def fresh_criteria(texts: Iterable[str]) -> list[Criterion]:
    distinct: dict[str, Criterion] = {}
    for text in texts:
        distinct.setdefault(fold(text), Criterion(text=text))
    return list(distinct.values())


def apply_scores(criteria: Sequence[Criterion], scores: Iterable[Score]) -> list[Criterion]:
    """The checklist after one page. Scores for texts that it lacks are ignored."""
    by_text = {fold(score.criterion): score.relevance for score in scores}
    scored = [by_text.get(fold(criterion.text), 0.0) for criterion in criteria]
    deep_enough = [
        place
        for place, criterion in enumerate(criteria)
        if not criterion.covered and scored[place] >= COVERING_SCORE
    ]
    # The sort is stable, which leaves ties in checklist order.
    ticked = sorted(deep_enough, key=lambda place: -scored[place])[:MOST_COVERED_BY_ONE_PAGE]
    return [
        criterion.model_copy(
            update={
                "covered": criterion.covered or place in ticked,
                "best_relevance": max(criterion.best_relevance, scored[place]),
                "sources": criterion.sources + (scored[place] >= SOURCE_SCORE),
            }
        )
        for place, criterion in enumerate(criteria)
    ]


def apply_changes(criteria: Sequence[Criterion], changes: CriteriaChanges) -> list[Criterion]:
    """Remove, then replace, then add. Raises InvalidInputError unless all of it can be done."""
    changed = list(criteria)
    for text in changes.remove or ():
        del changed[_place_of(text, changed, "remove")]
    for replacement in changes.replace or ():
        changed[_place_of(replacement.old, changed, "replace")] = Criterion(text=replacement.new)
    changed.extend(Criterion(text=text) for text in changes.add or ())
    try:
        check_checklist([criterion.text for criterion in changed])
    except ValueError as error:
        raise InvalidInputError(f"Nothing was changed: {error}.") from error
    return changed


def _place_of(text: str, criteria: Sequence[Criterion], field: str) -> int:
    for place, criterion in enumerate(criteria):
        if fold(criterion.text) == fold(text):
            return place
    listed = "; ".join(repr(criterion.text) for criterion in criteria)
    raise InvalidInputError(
        f"input.{field}: {text[:200]!r} is not on the checklist, so nothing was changed. "
        f"Use one of: {listed}."
    )
