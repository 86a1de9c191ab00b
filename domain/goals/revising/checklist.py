"""update_criteria: remove, then replace, then add; wholly or not at all."""

from goalgraph.domain.errors import InvalidInputError
from goalgraph.domain.goals.edits import ChecklistEdit, CriterionEdit, criterion_id
from goalgraph.domain.goals.events import CriteriaUpdated
from goalgraph.domain.goals.fold import Goal
from goalgraph.domain.goals.fold.checklist import Row, edited
from goalgraph.domain.goals.meaning import is_rewording
from goalgraph.domain.goals.requests import CriteriaChanges, UpdateCriteria, check_checklist
from goalgraph.domain.goals.revising.finding import Texts, row_named
from goalgraph.domain.goals.session import spare_criterion
from goalgraph.domain.limits import CHECKLIST_SIZES
from goalgraph.domain.text import fold


def update_criteria(goal: Goal, request: UpdateCriteria, texts: Texts) -> CriteriaUpdated:
    seq = (goal.session.last_seq or 0) + 1
    rows = _places(goal, request)
    _check([text for _, text in rows], goal, request)
    # A criterion that one replacement takes away and another brings back has only moved.
    moved = {fold(row.text): row for row, text in rows if row and text != row.text}
    staying = {fold(text) for _, text in rows} & moved.keys()
    replaced = {fold(pair.old) for pair in request.replace or ()}
    order, changes = [], []
    for row, text in rows:
        if same := moved.get(fold(text)):
            change = CriterionEdit(id=same.id, text=text if text != same.text else None)
        elif row and row.text == text and fold(text) not in replaced:
            change = CriterionEdit(id=row.id)
        else:
            goes_on = row and fold(row.text) not in staying and is_rewording(row.text, text)
            change = CriterionEdit(
                id=row.id if row and goes_on else criterion_id(text, seq),
                text=text,
                scores="recalled" if request.rejudge else "reset",
            )
        order.append(change.id)
        changes += [change] if change.text else []
    removed = [row.id for row in goal.rows if row.id not in order]
    edit = ChecklistEdit(removed=removed, edited=changes, order=order)
    new = [row for row in edited(goal.rows, edit, seq) if row.wants_scores and row not in goal.rows]
    unscored = [
        page.record.url
        for page in goal.pages.values()
        if page.counts and any(row.score(page.scores) is None for row in new)
    ]
    return CriteriaUpdated(
        changes=CriteriaChanges(remove=request.remove, replace=request.replace, add=request.add),
        edit=edit,
        judge_again=unscored,
    )


def _places(goal: Goal, changes: CriteriaChanges) -> list[tuple[Row | None, str]]:
    """The new checklist: each text, with the criterion that had its place."""
    rows = list(goal.rows)
    for text in changes.remove or ():
        rows.remove(row_named(text, rows, "remove"))
    replaced: dict[Row, str] = {}
    for pair in changes.replace or ():
        # An old text goes before one that an earlier replacement gave, so that two can swap.
        untouched = [row for row in rows if row not in replaced]
        chained = [row for row, text in replaced.items() if fold(text) == fold(pair.old)]
        if not chained or any(fold(row.text) == fold(pair.old) for row in untouched):
            chained = [row_named(pair.old, untouched, "replace")]
        replaced[chained[0]] = pair.new
    kept = [(row, replaced.get(row, row.text)) for row in rows]
    return [*kept, *((None, text) for text in changes.add or ())]


def _check(texts: list[str], goal: Goal, changes: CriteriaChanges) -> None:
    try:
        check_checklist(texts)
    except ValueError as error:
        advice = ""
        if changes.add and len(texts) > CHECKLIST_SIZES[-1]:
            advice = f" Swap one out instead, such as {spare_criterion(goal.session.criteria)!r}."
        raise InvalidInputError(f"Nothing was changed: {error}.{advice}") from error
