"""Works out a session from everything else in its goal's folder. It writes nothing."""

import heapq
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import reduce
from typing import Any, TypeVar

from pydantic import ValidationError

from goalgraph.domain.goals.coverage import fresh_criteria
from goalgraph.domain.goals.events import Change, GoalStarted, advance, begin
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

Json = dict[str, Any]
Part = TypeVar("Part", bound=Stored)

_DESCRIPTION = ("goal_text", "constraints", "started_at")


def rebuild(
    workspace: Workspace, folder: GoalFolder, log: EventLog, *, will_judge_again: Sequence[str]
) -> tuple[Session, list[str]]:
    """Replays the events, then adds what only criteria.json or the damaged file still shows.

    `will_judge_again` names pages whose events are lost. Nothing may count them yet.
    """
    remains = read_beginning(folder.session_file)
    checklist = read_beginning(folder.criteria_file)
    criteria = list(_valid(Criterion, checklist.get("criteria")))
    session, warnings = _blank(workspace, folder, log, remains)
    criteria = criteria or (
        [] if session.criteria else list(_valid(Criterion, remains.get("criteria")))
    )
    session.criteria = session.criteria or fresh_criteria(c.text for c in criteria)

    ours = (event for event in log.ours if not isinstance(event, GoalStarted))
    changes: list[Change] = list(heapq.merge(log.theirs, ours, key=lambda event: event.at))
    copied_at = str(checklist.get("updated_at") or "9")
    copied = max((n for n, event in enumerate(changes, 1) if event.at <= copied_at), default=0)
    session = reduce(advance, changes[:copied], session)
    if criteria:
        session.criteria = _reconciled(criteria, session.criteria, not will_judge_again)
    session = reduce(advance, changes[copied:], session)

    for finding in session.findings:
        finding.quote = finding.quote or None
    _add_remains(session, remains, will_judge_again)
    if not session.finished and is_finished(folder, log):
        session.status = "finished"
        session.finished_at = str(remains.get("finished_at") or session.updated_at)
    session.last_seq = log.ours[-1].seq if log.ours else 0
    if not session.criteria:
        warnings.append("No file holds the checklist. Add one with `goalgraph criteria --add`.")
    return session, warnings


def is_finished(folder: GoalFolder, log: EventLog) -> bool:
    return folder.wrap_up_file.exists() or any(e.operation == "create_wrap_up" for e in log.ours)


def _blank(
    workspace: Workspace, folder: GoalFolder, log: EventLog, remains: Json
) -> tuple[Session, list[str]]:
    """The goal as it began, under the text and constraints that it had last."""
    slug = folder.path.name
    start = next((event for event in log.ours if isinstance(event, GoalStarted)), None)
    session = begin(start) if start else Session(goal_slug=slug, goal_text="")
    pointer = read_beginning(workspace.active_goal_file)
    described = (pointer if pointer.get("goal_slug") == slug else {}, remains)
    for source in described:
        for key in source.keys() & _DESCRIPTION:
            with suppress(ValidationError):
                value = getattr(Session.model_validate(dict(session) | {key: source[key]}), key)
                # A list that was cut off is a shorter list.
                if source is pointer or key != next(reversed(source)) or not getattr(session, key):
                    setattr(session, key, value)
    added_keys = {key: value for key, value in remains.items() if key not in Session.model_fields}
    session = session.model_copy(update=added_keys | {"goal_slug": slug})
    if session.goal_text:
        return session, []
    session.goal_text = slug.replace("-", " ")
    return session, ["No file holds the goal's text, so its slug stands in. Edit session.json."]


def _reconciled(
    copy: list[Criterion], replayed: list[Criterion], trust_counts: bool
) -> list[Criterion]:
    """The copy shows edits by hand and pages without events; the replay, what the copy missed."""
    by_text = {fold(criterion.text): criterion for criterion in replayed}

    def fuller(stored: Criterion) -> Criterion:
        other = by_text.get(fold(stored.text), stored)
        standing = {
            "covered": stored.covered or other.covered,
            "best_relevance": max(stored.best_relevance, other.best_relevance),
            "sources": max(stored.sources, other.sources),
        }
        return stored.model_copy(update=standing) if trust_counts else other

    return [fuller(criterion) for criterion in copy]


def _add_remains(session: Session, remains: Json, left_out: Sequence[str]) -> None:
    unwanted = set(map(page_key, left_out))
    pages = (p for p in _valid(PageRecord, remains.get("pages")) if page_key(p.url) not in unwanted)
    findings = _valid(Finding, remains.get("findings"))
    candidates = _valid(Candidate, remains.get("candidates"))
    session.pages = _joined(session.pages, pages, lambda page: page_key(page.url))
    session.findings = _joined(session.findings, findings, lambda finding: fold(finding.text))
    session.candidates = _joined(session.candidates, candidates, lambda one: name_key(one.name))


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
