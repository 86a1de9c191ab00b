"""Changes and corrections, in a person's words."""

from collections.abc import Iterator, Sequence
from typing import Any

from goalgraph.domain.goals import edits, events
from goalgraph.domain.goals.corrections import Corrections
from goalgraph.domain.text import counted, one_line, shorten

MOST_QUOTED_CHARS = 60
_PLAIN_CHANGES = {
    "create_wrap_up": "finishing the goal",
    "reopen_goal": "reopening the goal",
    "outside_edit": "an edit to session.json",
}


def described(change: Sequence[events.Event], log: Sequence[events.Event]) -> dict[str, Any] | None:
    """`change` is one event of the `log`, or a group that began with its first."""
    if not change:
        return None
    first = change[0]
    pages = sum(isinstance(event, events.PageEvaluated) for event in change)
    words = f"reading {counted(pages, 'page')}" if pages > 1 else _event(first, log)
    is_erasure = isinstance(first, events.PageRemoved) and first.forget
    lasting = {"for_good": True} if is_erasure else {}
    return {"operation": first.operation, "description": words, **lasting}


def correction_lines(corrections: Corrections | None) -> Iterator[str]:
    if corrections is None:
        return
    if choice := corrections.choice:
        yield f"Chosen: {choice.candidate}" + (f" ({choice.note})" if choice.note else "")
    for ruling in corrections.rulings:
        yield f"{ruling.candidate}, {_quoted(ruling.constraint)}: {ruling.status}"
    if corrections.dismissed:
        yield f"Dismissed: {', '.join(corrections.dismissed)}"
    for note in corrections.notes:
        subject = ", ".join(filter(None, (note.candidate, note.criterion)))
        yield f"Note on {subject}: {note.text}" if subject else f"Note: {note.text}"


def _event(event: events.Event, log: Sequence[events.Event]) -> str:
    match event:
        case events.PageEvaluated():
            return f"reading {_quoted(event.title or event.url)}" + " again" * event.replaces
        case events.CriteriaUpdated(changes=changes):
            parts = [
                *(f"removing {_quoted(text)}" for text in changes.remove or ()),
                *(f"rewording {_quoted(pair.old)}" for pair in changes.replace or ()),
                *(f"adding {_quoted(text)}" for text in changes.add or ()),
            ]
            return " and ".join(parts) if len(parts) < 3 else "editing the checklist"
        case events.GoalUpdated():
            return "rewording the goal" if event.goal_text else "changing the constraints"
        case events.Corrected():
            return _correction(event.correction)
        case events.JudgingAsked():
            return f"judging {counted(len(event.judge_again), 'page')} again"
        case events.PageRemoved(forget=True):
            return "erasing a page"
        case events.PageRemoved():
            readings = (e for e in reversed(log) if isinstance(e, events.PageEvaluated))
            title = next((e.title for e in readings if e.url == event.url), None)
            return f"removing {_quoted(title or event.url)}"
    return _PLAIN_CHANGES.get(event.operation, "judging pages again")


def _correction(said: edits.Correction) -> str:
    match said:
        case edits.ChecklistCorrected(edit=edit):
            if any(change.covered is not None for change in edit.edited):
                return "ticking a criterion" if edit.edited[0].covered else "unticking a criterion"
            return "weighting a criterion" if edit.edited else "moving a criterion"
        case edits.OptionCorrected():
            verbs = {"add": "adding", "dismiss": "dismissing", "merge": "merging"}
            return f"{verbs.get(said.kind, 'renaming')} {_quoted(said.candidate)}"
        case edits.Ruled(ruling=ruling):
            return f"ruling on {_quoted(ruling.constraint)} for {_quoted(ruling.candidate)}"
        case edits.Chosen(choice=choice):
            return f"choosing {_quoted(choice.candidate)}" if choice else "withdrawing the choice"
        case edits.Noted():
            return "striking a note" if said.is_struck else "adding a note"
        case edits.ClaimCorrected():
            return (
                f"{'changing the stance of' if said.stance else 'striking'} {_quoted(said.quote)}"
            )
        case edits.Pinned():
            return f"pinning {_quoted(said.claim.quote)}"


def _quoted(text: str) -> str:
    return f"“{shorten(one_line(text), MOST_QUOTED_CHARS)}”"
