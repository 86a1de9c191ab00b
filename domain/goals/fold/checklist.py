"""The checklist as the events leave it: each criterion under an id that outlives its wording."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from goalgraph.domain.goals.edits import ChecklistEdit, CriterionEdit, criterion_id
from goalgraph.domain.goals.events import CriteriaUpdated
from goalgraph.domain.text import fold

GivenScores = Mapping[str, tuple[float, int]]
"""By a criterion's folded text: a page's score, and the `seq` at which it was given."""


@dataclass(frozen=True)
class Row:
    id: str
    text: str = ""
    weight: float = 1.0
    covered: bool | None = None
    """The person's word on it."""
    wordings: tuple[str, ...] = ()
    """Every folded text that it has had. Claims under any of them are about it."""
    scored_as: tuple[str, ...] = ()
    """Those whose scores count, latest first."""
    since: int = 0
    """Scores from before this `seq` do not."""
    wants_scores: bool = False
    """It came after some pages, which are to be scored for it."""

    def score(self, given: GivenScores) -> float | None:
        for wording in self.scored_as:
            if (found := given.get(wording)) and found[1] >= self.since:
                return found[0]
        return None


def edited(rows: Sequence[Row], edit: ChecklistEdit, seq: int) -> tuple[Row, ...]:
    by_id = {row.id: row for row in rows if row.id not in edit.removed}
    for change in edit.edited:
        if change.id in by_id or change.text is not None:
            by_id[change.id] = _changed(by_id.get(change.id, Row(change.id)), change, seq)
    # Two copies of a workspace may each have added the same criterion.
    distinct: dict[str, Row] = {}
    for row in by_id.values():
        distinct.setdefault(fold(row.text), row)
    places = {row_id: place for place, row_id in enumerate(edit.order)}
    return tuple(sorted(distinct.values(), key=lambda row: places.get(row.id, len(places))))


def _changed(row: Row, change: CriterionEdit, seq: int) -> Row:
    if change.weight is not None:
        row = replace(row, weight=change.weight)
    if change.covered is not None:
        row = replace(row, covered=change.covered)
    if change.text is None:
        return row
    wording = fold(change.text)
    row = replace(row, text=change.text, wordings=(*row.wordings, wording))
    if change.scores == "kept":
        return replace(row, scored_as=tuple(dict.fromkeys((wording, *row.scored_as))))
    if change.scores == "reset":
        return replace(row, scored_as=(wording,), since=seq, wants_scores=False)
    return replace(row, scored_as=(wording,), since=0, wants_scores=True)


def edit_of(event: CriteriaUpdated, rows: Sequence[Row]) -> ChecklistEdit:
    """For an event from before criteria had ids, the edit is worked out from its result."""
    if event.edit is not None:
        return event.edit
    changes = event.changes
    new = {fold(text) for text in (*(changes.add or ()), *(r.new for r in changes.replace or ()))}
    kept = {fold(row.text): row.id for row in rows if fold(row.text) not in new}
    ids = {kept.get(fold(c.text)) or criterion_id(c.text, event.seq): c for c in event.criteria}
    return ChecklistEdit(
        removed=[row.id for row in rows if row.id not in ids],
        edited=[
            CriterionEdit(id=row_id, text=criterion.text, scores="reset")
            for row_id, criterion in ids.items()
            if row_id not in kept.values()
        ],
        order=list(ids),
    )


def current_texts(rows: Sequence[Row]) -> dict[str, str]:
    """From any folded wording to the text that its criterion has now."""
    earlier = {wording: row.text for row in rows for wording in row.wordings}
    return earlier | {fold(row.text): row.text for row in rows}
