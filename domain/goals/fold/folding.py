"""Folds events into a goal, and keeps what it worked out for the next time."""

from collections.abc import Iterable, Sequence
from functools import cache
from operator import is_

from goalgraph.domain.goals.corrections import Corrections, Note, OwnRuling
from goalgraph.domain.goals.edits import CellKind
from goalgraph.domain.goals.events import Event, PageEvaluated, PageRemoved, undone_ids
from goalgraph.domain.goals.fold.checklist import current_texts
from goalgraph.domain.goals.fold.goal import Goal
from goalgraph.domain.goals.fold.judgement import Judgement, Names, Renaming
from goalgraph.domain.goals.fold.ledger import Judgements, Ledger, quote_of
from goalgraph.domain.goals.fold.options import Options, Roster
from goalgraph.domain.goals.fold.tally import Candidates, Findings, Ticks
from goalgraph.domain.goals.meaning import Gist
from goalgraph.domain.goals.session import Candidate, Session
from goalgraph.domain.text import fold
from goalgraph.domain.token_use import TokenUse
from goalgraph.domain.urls import page_key


class Fold:
    """`goal(events)` depends on the events alone, and is quick for a log much like the last.

    An event's id must always mean the same contents. One fold serves one thread at a time.
    """

    _events: list[Event]
    _goal: Goal

    def __init__(self, slug: str) -> None:
        self._slug = slug
        self._known: Judgements = {}
        self._listed: dict[str, Candidate] = {}
        self._bases: dict[str, object] = {}
        self._begin([])

    def goal(self, events: Sequence[Event]) -> Goal:
        done = len(self._events)
        goes_on = len(events) >= done and all(map(is_, events, self._events))
        if goes_on and len(events) == done:
            return self._goal
        if not (goes_on and all(map(self._add_page, events[done:]))):
            return self._begin(events)
        self._events = list(events)
        self._goal = self._drawn()
        return self._goal

    def _begin(self, events: Sequence[Event]) -> Goal:
        self._events = list(events)
        self._standing = _standing(events)
        self._token_use: dict[str, TokenUse] = {}
        self._count_tokens(events)
        ledger = self._ledger = Ledger(self._known)
        for event in self._standing:
            ledger.enter(event)
        self._options = Options(ledger.pages.values())
        self._roster = self._roll_call()
        texts = current_texts(ledger.rows)
        self._criterion: Renaming = cache(lambda text: texts.get(fold(text)))
        self._constraint = _constraints_of(Session(**ledger.head, goal_slug=self._slug))
        self._pages = {key: self._corrected(page) for key, page in ledger.pages.items()}
        pages = self._pages.values()
        self._ticks = Ticks(ledger, pages)
        # Most corrections leave what the findings or the candidates are made from as it was.
        basis = (list(pages), texts, ledger.added_findings, ledger.amended_findings)
        if self._is_new("findings", basis):
            self._findings = Findings(ledger, pages, self._criterion)
        if self._is_new("candidates", (list(pages), self._roster, ledger.amended_candidates)):
            self._candidates = Candidates(ledger, pages, self._roster)
        self._goal = self._drawn()
        return self._goal

    def _is_new(self, tally: str, basis: object) -> bool:
        earlier, self._bases[tally] = self._bases.get(tally), basis
        return earlier != basis

    def _add_page(self, event: Event) -> bool:
        """The usual event, a new page, only adds to the tallies. False for any other."""
        ledger = self._ledger
        if not isinstance(event, PageEvaluated):
            return False
        key = page_key(event.url)
        if key in ledger.pages or key in ledger.claims or event.seq <= self._events_end():
            return False
        ledger.enter(event)
        if (page := ledger.pages.get(key)) is None:
            return False
        self._bases.clear()
        self._standing.append(event)
        self._count_tokens([event])
        self._options.add(page)
        before, self._roster = self._roster, self._roll_call()
        self._pages[key] = page
        self._ticks.add(page)
        self._findings.add(page)
        if _regroups(before, self._roster):
            self._pages = {key: self._corrected(page) for key, page in ledger.pages.items()}
            self._candidates = Candidates(ledger, self._pages.values(), self._roster)
            return not ledger.claims  # which findings are struck may have changed too
        self._candidates.add(page, self._roster)
        return True

    def _events_end(self) -> int:
        return self._events[-1].seq if self._events else 0

    def _roll_call(self) -> Roster:
        ledger = self._ledger
        listed = [(seq, change.added.name) for seq, change in ledger.amended_candidates]
        listed += [(seq, name) for page in ledger.retained.values() for name, seq in page.items()]
        return self._options.roster(ledger.options, listed)

    def _corrected(self, page: Judgement) -> Judgement:
        corrections = self._ledger.claims.get(page.key)
        if not corrections:
            return page
        return page.corrected(corrections, self._roster.group_of, self._cell_of)

    def _cell_of(self, kind: CellKind, text: str) -> str:
        renaming = {"criterion": self._criterion, "constraint": self._constraint}.get(kind)
        return fold((renaming and renaming(text)) or text)

    def _count_tokens(self, events: Iterable[Event]) -> None:
        """Tokens stay spent, whatever is undone."""
        for event in events:
            if event.judge and event.token_use:
                spent = self._token_use.get(event.judge, TokenUse())
                self._token_use[event.judge] = spent + event.token_use

    def _drawn(self) -> Goal:
        ledger, roster, events = self._ledger, self._roster, self._events
        session = Session(**ledger.head, goal_slug=self._slug)
        names = Names(cache(roster.name_of), self._criterion, self._constraint)
        session.updated_at = events[-1].at if events else ""
        session.last_seq = self._events_end()
        session.token_use = dict(self._token_use)
        session.criteria = self._ticks.criteria()
        session.pages = [page.record for page in self._pages.values()]
        session.findings = list(self._findings.listed)
        # One that is as it was stays the same object, which spares whoever draws it.
        listed, before = self._candidates.listed(roster), self._listed
        self._listed = {c.name: before[c.name] if before.get(c.name) == c else c for c in listed}
        session.candidates = list(self._listed.values())
        session.corrections = _corrections(ledger, roster, names)
        quoted = {key: list(map(quote_of, said)) for key, said in ledger.claims.items()}
        for ruling in ledger.rulings:
            if ruling.quote:
                quoted.setdefault(page_key(ruling.source_url or ""), []).append(ruling.quote)
        return Goal(
            session=session,
            events=events,
            standing_events=list(self._standing),
            rows=ledger.rows,
            pages=dict(self._pages),
            hashes=dict(ledger.hashes),
            roster=roster,
            names=names,
            debts=dict(ledger.debts),
            endings=list(ledger.endings),
            quoted=quoted,
        )


def _standing(events: Sequence[Event]) -> list[Event]:
    undone = undone_ids(events)
    return [
        event
        for event in events
        if event.operation != "undo" and (event.id not in undone or _is_for_good(event))
    ]


def _is_for_good(event: Event) -> bool:
    return isinstance(event, PageRemoved) and event.forget


def _regroups(before: Roster, after: Roster) -> bool:
    """Whether earlier pages' mentions now belong to other candidates than they did."""
    if not before.groups.items() <= after.groups.items():
        return True
    changed = before.candidates.keys() ^ after.candidates.keys()
    return not changed.isdisjoint(before.groups.values())


def _constraints_of(session: Session) -> Renaming:
    """A limit may also be stated in the goal's own text."""
    goal_text, constraints = fold(session.goal_text), list(session.constraints)

    @cache
    def current(text: str) -> str | None:
        if text in constraints:
            return text
        gist = Gist.of(text)
        same = (other for other in constraints if gist.means(Gist.of(other)))
        return next(same, text if fold(text) in goal_text else None)

    return current


def _corrections(ledger: Ledger, roster: Roster, names: Names) -> Corrections | None:
    rulings: dict[tuple[str, str], OwnRuling] = {}
    for ruling in ledger.rulings:
        candidate, constraint = names.option(ruling.candidate), names.constraint(ruling.constraint)
        if candidate and constraint:
            now = {"candidate": candidate, "constraint": constraint}
            rulings[candidate, constraint] = ruling.model_copy(update=now)
    choice = ledger.choice
    chosen = names.option(choice.candidate) if choice else None
    notes = [
        Note(
            text=note.text,
            candidate=note.candidate and names.option(note.candidate),
            criterion=note.criterion and names.criterion(note.criterion),
        )
        for note in ledger.notes
    ]
    corrections = Corrections(
        rulings=list(rulings.values()),
        choice=choice.model_copy(update={"candidate": chosen}) if choice and chosen else None,
        notes=notes,
        dismissed=roster.dismissed,
    )
    return None if corrections == Corrections() else corrections
