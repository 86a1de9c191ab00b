"""Every write to a workspace.

A change is stored in this order: the page, the event, the files drawn from the goal, and
session.json. Since session.json comes last, an event that it does not take in marks a write that
was cut off, and the next writer finishes it.
"""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field

from goalgraph.domain import clock
from goalgraph.domain.errors import NOT_SAVED, GoalGraphError
from goalgraph.domain.goals.conclusion import WrapUp
from goalgraph.domain.goals.events import (
    Change,
    CriteriaUpdated,
    Event,
    GoalFinished,
    GoalStarted,
    GoalUpdated,
    PageEvaluated,
    text_hash,
)
from goalgraph.domain.goals.fold import Goal
from goalgraph.domain.goals.page import Page
from goalgraph.domain.goals.session import PageRecord, Session
from goalgraph.domain.goals.slugs import numbered
from goalgraph.domain.urls import page_key
from goalgraph.storage import files
from goalgraph.storage.drawing import Drawing
from goalgraph.storage.goal_folder import StoredGoal
from goalgraph.storage.intent import Intent, clear_intent, note_intent, noted_intent
from goalgraph.storage.locks import locked
from goalgraph.storage.workspace import Workspace

_SHOWN_BY_A_SESSION = (GoalStarted, PageEvaluated, CriteriaUpdated, GoalUpdated, GoalFinished)


@contextmanager
def writing(workspace: Workspace) -> Iterator["Writer"]:
    with locked(workspace) as warnings:
        has_lock = not warnings
        # A lock file that fails does so for every writer. A database may fail for this one alone.
        writer = Writer(workspace, warnings, may_write=has_lock or not workspace.database_url)
        if has_lock and (intent := noted_intent(workspace)):
            writer.recover(intent)
        yield writer
        if has_lock:
            clear_intent(workspace)


def finish_cut_off_write(workspace: Workspace) -> None:
    """For a request that may end before it writes, or that depends on which goal is active."""
    if noted_intent(workspace):
        with writing(workspace):
            pass


@dataclass
class Writer(Drawing):
    """Holds the workspace's lock. A write that fails becomes a warning, and the others go on."""

    _intent: Intent | None = None
    _opened: dict[str, StoredGoal] = field(default_factory=dict)
    _unstored: list[Event] = field(default_factory=list)

    def recover(self, intent: Intent) -> None:
        """Finish what a writer was doing when it died."""
        self._intent = intent
        with suppress(GoalGraphError):  # damage is reported to whoever asks for that goal
            self.remove_drafts(intent.slug)
            if (session := self.open(intent.slug)) and intent.activate:
                self.activate(session)
            elif session is None:
                self.deactivate(intent.slug)
            if intent.forget:
                from goalgraph.storage.forgetting import erase

                erase(self, intent.slug, intent.forget)
        self._intent = None

    def remove_drafts(self, slug: str) -> None:
        folder = self.workspace.folder(slug)
        own = (folder.path, folder.events_dir, folder.pages_dir, folder.wrap_ups_dir)
        shared = (self.workspace.goals_dir, self.workspace.memory_dir)
        files.remove_drafts(*own, *folder.pages_dir.glob("*/"), *shared)

    def open(self, slug: str) -> Session | None:
        """The goal as it stands now, with any cut-off write finished."""
        if slug not in self._opened:
            folder = self.workspace.folder(slug)
            if (stored := folder.load()) is None:
                return None
            self._opened[slug] = stored
            self.warnings.extend(stored.warnings)
            if stored.unseen:
                self.warnings.extend(folder.conflict_warnings())
                self.settle(slug)
        return self._opened[slug].goal.session

    def goal(self, slug: str) -> Goal:
        """One that is open."""
        return self._opened[slug].goal

    def close(self, slug: str) -> None:
        """For one who has changed the goal's files in another way."""
        self._opened.pop(slug, None)

    def take_in_edit(self, slug: str) -> None:
        """Store an edit by hand. A goal that no fold has drawn yet stays as it is."""
        if (edit := self._opened[slug].edit) and not edit.is_first:
            self.settle(slug)

    def settle(self, slug: str, stored: StoredGoal | None = None) -> Goal:
        """Store any outside edit, and draw the files, some of which may be drawn already."""
        self.intend(slug)
        stored = stored or self._opened[slug]
        goal, events = stored.goal, stored.unseen
        if stored.edit:
            edit = stored.edit.model_copy(update={"at": clock.now()})
            self._write_event(slug, edit)
            goal = self.workspace.folder(slug).fold([*goal.events[:-1], edit])
            events = [*events, edit]
        self._opened[slug] = StoredGoal(goal)
        self.draw(goal, events, again=True)
        self._write_session(goal)
        return goal

    def start(self, event: GoalStarted, *, activate: bool = False) -> Session:
        """Store a goal under the first slug that is free, from the one that it asks for.

        If another writer has just started the same goal, that one is returned.
        """
        for slug in numbered(event.goal_slug):
            try:
                holder = self.open(slug)
            except GoalGraphError as error:
                self.warnings.append(f"The slug {slug!r} was passed over: {error}")
                continue
            if holder is None or holder.is_active_for(event.goal_text):
                break
        self.intend(slug, activate=activate)
        is_stored = holder or self._commit(slug, [], event.model_copy(update={"goal_slug": slug}))
        session = self._opened[slug].goal.session
        if is_stored and activate:
            self.activate(session)
        return session

    def record(self, session: Session, event: Change) -> Session:
        return self.append(session.goal_slug, event).session

    def append(self, slug: str, event: Change) -> Goal:
        """Add to the log of a goal that is open."""
        self.intend(slug)
        stored = self._opened[slug]
        goal = stored.goal
        if stored.edit or not stored.names_its_events:
            goal = self.settle(slug)
        self._commit(slug, goal.events, event)
        return self._opened[slug].goal

    def record_without_session(
        self, slug: str, page: Page, event: PageEvaluated
    ) -> PageRecord | None:
        """For a goal whose session.json is damaged. The event joins it once it is mended.

        If the log already holds this page, nothing is written and its record is returned.
        """
        folder = self.workspace.folder(slug)
        log = folder.events()
        if earlier := folder.fold(log.ours).page(page.url):
            return earlier.record
        for theirs in log.not_taken_in():
            if page_key(theirs.url) == page_key(page.url):
                return theirs.record()
        self.keep_page(slug, page)
        # An unreadable event may be the last, and so may one that is gone.
        claimed = files.read_beginning(folder.session_file).get("last_seq")
        last = max(log.last_seq + len(log.unreadable), claimed if isinstance(claimed, int) else 0)
        if not self._write_event(slug, event.model_copy(update={"seq": last + 1})):
            self.not_saved()
        return None

    def keep_page(self, slug: str, page: Page) -> None:
        """No text is overwritten, since an undo may bring back the judgement that rests on it."""
        self.intend(slug)
        folder = self.workspace.folder(slug)
        path = folder.page_file(page.url)
        if os.path.lexists(path):
            new = text_hash(page.extracted_text)
            if folder.first_text_hash(page.url) not in (None, new):
                path = folder.later_texts_dir(page.url) / f"{new}.json"
        self.write_json(path, page.model_dump(exclude_defaults=True) | {"title": page.title})

    def keep_wrap_up(self, slug: str, wrap_up: WrapUp) -> None:
        self.intend(slug)
        self.write_json(self.workspace.folder(slug).wrap_up_file, wrap_up)

    def activate(self, session: Session) -> bool:
        """Point active-goal.json at the goal, and redraw active-session.md."""
        self.intend(session.goal_slug, activate=True)
        return self.point_at(session)

    def not_saved(self) -> None:
        self.warnings.insert(0, NOT_SAVED)

    def intend(self, slug: str, *, activate: bool = False, forget: str | None = None) -> None:
        noted = self._intent
        if noted and noted.slug == slug:
            activate, forget = activate or noted.activate, forget or noted.forget
        intent = Intent(slug=slug, activate=activate, forget=forget)
        if self.may_write and intent != noted:
            self._intent = intent
            note_intent(self.workspace, intent)

    def _commit(self, slug: str, log: Sequence[Event], event: Event) -> bool:
        """Either the event or session.json stores a change. No other file shows one that is not."""
        event = event.model_copy(update={"seq": log[-1].seq + 1 if log else 1})
        is_in_log = self._write_event(slug, event)
        goal = self.workspace.folder(slug).fold([*log, event])
        self._opened[slug] = StoredGoal(goal)
        if is_in_log:
            self.draw(goal, [event])
            self._write_session(goal)
        elif isinstance(event, _SHOWN_BY_A_SESSION) and self._write_session(goal):
            self.draw(goal, [event])
        else:
            self.not_saved()
            return False
        return True

    def _write_session(self, goal: Goal) -> bool:
        folder = self.workspace.folder(goal.session.goal_slug)
        count = len(folder.event_names())
        if self._unstored:
            # Without a checksum, what only this file holds is later taken in as an edit.
            lost = {event.id for event in self._unstored}
            seq = max((event.seq for event in goal.events if event.id not in lost), default=0)
            session = goal.session.model_copy(update={"last_seq": seq, "event_count": count})
            return self.write_json(folder.session_file, session)
        data = folder.drawn(goal.session, count)
        if is_written := self.write(folder.session_file, lambda: data):
            folder.note_session(data, goal, count)
        return is_written

    def _write_event(self, slug: str, event: Event) -> bool:
        folder = self.workspace.folder(slug)
        path = folder.new_event_file(event)
        if is_written := self.write_json(path, event):
            folder.note_event(path, event)
        else:
            self._unstored.append(event)
        return is_written
