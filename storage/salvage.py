"""What a damaged session.json should have held: the log's fold, and what only the files show."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import TypeVar

from pydantic import ValidationError

from goalgraph.domain.goals.edits import ChecklistEdit, CriterionEdit
from goalgraph.domain.goals.events import EditedOutside
from goalgraph.domain.goals.names import name_key
from goalgraph.domain.goals.session import (
    Candidate,
    Criterion,
    Finding,
    PageRecord,
    Session,
    Stored,
)
from goalgraph.domain.text import fold
from goalgraph.domain.urls import page_key
from goalgraph.storage.event_log import EventLog
from goalgraph.storage.files import read_beginning
from goalgraph.storage.goal_folder import GoalFolder
from goalgraph.storage.workspace import Workspace

Part = TypeVar("Part", bound=Stored)


def salvage(
    workspace: Workspace, folder: GoalFolder, log: EventLog, *, will_judge_again: Sequence[str]
) -> tuple[Session, list[str]]:
    """`will_judge_again` names pages whose events are lost. Nothing may count them yet."""
    remains = read_beginning(folder.session_file)
    if log.describes_goal and log.is_whole(log.last_seq) and not log.not_taken_in():
        session, warnings = folder.fold(log.ours).session, list[str]()
    else:
        session, warnings = _without_a_whole_log(workspace, folder, log, not will_judge_again)
    unwanted = set(map(page_key, will_judge_again))
    # A file that the log has outgrown would bring back what was removed since.
    if remains.get("last_seq") not in range(log.last_seq) or not log.describes_goal:
        pages = _valid(PageRecord, remains.get("pages"))
        findings = _valid(Finding, remains.get("findings"))
        candidates = _valid(Candidate, remains.get("candidates"))
        update = {
            "pages": _joined(
                session.pages,
                (page for page in pages if page_key(page.url) not in unwanted),
                lambda page: page_key(page.url),
            ),
            "findings": _joined(
                session.findings,
                (found for found in findings if page_key(found.source_url) not in unwanted),
                lambda finding: fold(finding.text),
            ),
            "candidates": _joined(session.candidates, candidates, lambda one: name_key(one.name)),
        }
        session = session.model_copy(update=update)
    added_keys = {key: value for key, value in remains.items() if key not in Session.model_fields}
    return session.model_copy(update=added_keys | {"last_seq": log.last_seq}), warnings


def is_finished(folder: GoalFolder, log: EventLog) -> bool:
    if log.describes_goal and log.is_whole(log.last_seq) and folder.fold(log.ours).endings:
        return folder.fold(log.ours).session.finished
    return folder.wrap_up_file.exists() or folder.fold(log.ours).session.finished


def _without_a_whole_log(
    workspace: Workspace, folder: GoalFolder, log: EventLog, trust_counts: bool
) -> tuple[Session, list[str]]:
    remains, slug, warnings = read_beginning(folder.session_file), folder.path.name, []
    copy = list(_valid(Criterion, read_beginning(folder.criteria_file).get("criteria")))
    copy = copy or list(_valid(Criterion, remains.get("criteria")))
    rows = [CriterionEdit(id=c.text, text=c.text, scores="recalled") for c in copy]
    theirs = EditedOutside(
        checklist=ChecklistEdit(edited=[] if log.describes_goal else rows),
        added_pages=log.not_taken_in(),
    )
    session = folder.fold([theirs, *log.ours]).session.model_copy()
    replayed = {fold(criterion.text): criterion for criterion in session.criteria}
    session.criteria = [
        _fuller(stored, other) if trust_counts else other
        for stored in copy or session.criteria
        for other in [replayed.get(fold(stored.text), stored)]
    ]
    pointer = read_beginning(workspace.active_goal_file)
    for source in (pointer if pointer.get("goal_slug") == slug else {}, remains):
        for key in source.keys() & {"goal_text", "constraints", "started_at"}:
            with suppress(ValidationError):
                value = getattr(Session.model_validate(dict(session) | {key: source[key]}), key)
                # A list that was cut off is a shorter list.
                if source is pointer or key != next(reversed(source)) or not getattr(session, key):
                    setattr(session, key, value)
    if not session.finished and is_finished(folder, log):
        session.status = "finished"
        session.finished_at = str(remains.get("finished_at") or session.updated_at)
    if not session.goal_text:
        session.goal_text = slug.replace("-", " ")
        warnings.append("No file holds the goal's text. Set it with `goalgraph edit --text`.")
    if not session.criteria:
        warnings.append("No file holds the checklist. Add one with `goalgraph criteria --add`.")
    return session, warnings


def _fuller(stored: Criterion, replayed: Criterion) -> Criterion:
    counts = ("covered", "best_relevance", "sources")
    return stored.model_copy(
        update={name: max(getattr(stored, name), getattr(replayed, name)) for name in counts}
    )


def _joined(
    replayed: list[Part], remains: Iterator[Part], key: Callable[[Part], str]
) -> list[Part]:
    """What remains keeps its place, and the keys that other clients added to it."""
    unplaced = {key(part): part for part in replayed}
    placed = {
        key(part): unplaced.get(key(part), part).model_copy(update=part.model_extra)
        for part in remains
    }
    return [*placed.values(), *(part for part in replayed if key(part) not in placed)]


def _valid(model: type[Part], entries: object) -> Iterator[Part]:
    for entry in entries if isinstance(entries, list) else ():
        with suppress(ValidationError):
            yield model.model_validate(entry)
