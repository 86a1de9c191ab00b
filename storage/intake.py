"""Compares session.json with the log: which events it lacks, and what it holds beyond them."""

import hashlib
from dataclasses import dataclass, field

from goalgraph.domain.goals.events import EditedOutside, Event, PageEvaluated
from goalgraph.domain.goals.fold import Fold
from goalgraph.domain.goals.outside import outside_edit
from goalgraph.domain.goals.session import Session
from goalgraph.domain.urls import page_key
from goalgraph.storage.event_log import EventLog
from goalgraph.storage.session_file import is_as_drawn


@dataclass(frozen=True)
class Intake:
    unseen: list[Event] = field(default_factory=list)
    """Events that the file may not show: their write was cut off, or another copy made them."""
    edit: EditedOutside | None = None
    """Not yet stored. The same files always give the same one."""


def intake(folding: Fold, log: EventLog, file: Session, data: bytes, event_count: int) -> Intake:
    seen, unseen = _seen_by(file, log, event_count)
    edit = EditedOutside(
        id=hashlib.sha256(data).hexdigest()[:12],
        seq=max(log.last_seq, file.last_seq or 0) + 1,
        at=file.updated_at,
        is_first=not log.describes_goal or (file.checksum is None and not log.has_ids),
    )
    if stored := next((event for event in log.ours if event.id == edit.id), None):
        return Intake([event for event in log.ours if event is stored or event.seq > stored.seq])
    if not (is_as_drawn(data) and log.is_whole(file.last_seq or 0)):
        theirs = {page_key(event.url): event for event in log.theirs}
        edit = outside_edit(folding, seen, file, theirs, edit)
    listed = {page_key(page.url) for page in file.pages}
    if unlisted := [event for event in log.not_taken_in() if page_key(event.url) not in listed]:
        # A file that we see for the first time has had these pages deleted.
        if edit.is_first:
            edit.removed_pages = [*edit.removed_pages, *(event.url for event in unlisted)]
        else:
            edit.added_pages = [*edit.added_pages, *unlisted]
    return Intake(unseen, edit if edit.changes_anything else None)


def _seen_by(file: Session, log: EventLog, event_count: int) -> tuple[list[Event], list[Event]]:
    """In doubt an event is unseen, since what the file lacks of a seen one counts as deleted."""
    if file.checksum and file.event_count == event_count and file.last_seq == log.last_seq:
        return log.ours, []
    shown = {page_key(page.url) for page in file.pages}
    shown |= {page_key(finding.source_url) for finding in file.findings}
    contested = log.contested()
    pages = [event for event in log.ours if isinstance(event, PageEvaluated) and not event.replaces]
    # In a log that never forked, whoever saw a page had seen those before it.
    first_read = {page_key(event.url): event.seq for event in reversed(pages)}
    reached = 0 if contested else max((first_read.get(key, 0) for key in shown), default=0)

    def is_seen(event: Event) -> bool:
        if file.last_seq is not None and event.seq > file.last_seq:
            return False
        is_in_doubt = file.last_seq is None or event.seq in contested
        if is_in_doubt and isinstance(event, PageEvaluated):
            return event.seq < reached or page_key(event.url) in shown
        return event.seq not in contested

    verdicts = [(event, is_seen(event)) for event in log.ours]
    return [e for e, seen in verdicts if seen], [e for e, seen in verdicts if not seen]
