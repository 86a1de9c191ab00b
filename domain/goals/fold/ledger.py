"""What a goal's events leave standing. It keeps entries; `tally.py` adds them up."""

from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from goalgraph.domain.goals import edits, events
from goalgraph.domain.goals.corrections import Choice, Note, OwnRuling
from goalgraph.domain.goals.fold import checklist
from goalgraph.domain.goals.fold.judgement import Judgement
from goalgraph.domain.goals.names import name_key
from goalgraph.domain.goals.session import Finding
from goalgraph.domain.text import fold
from goalgraph.domain.urls import page_key

Json = dict[str, Any]
Judgements = dict[Hashable, Judgement]


class Debt(NamedTuple):
    """A page that is still to be judged again."""

    unit: str
    """Of the change that asked for it."""
    is_whole: bool
    """If not, it lacks only the scores for some criteria."""


class Ending(NamedTuple):
    event_id: str
    wrap_up: Json


def finding_key(source_url: str, text: str) -> tuple[str, str]:
    return page_key(source_url), fold(text)


@dataclass
class Ledger:
    known: Judgements
    """Those made by earlier folds, by what they were made from."""
    head: Json = field(default_factory=lambda: {"goal_text": ""})
    """The goal's own fields, with the keys that other clients added."""
    rows: tuple[checklist.Row, ...] = ()
    pages: dict[str, Judgement] = field(default_factory=dict)
    hashes: dict[str, str] = field(default_factory=dict)
    """From a text's hash to its page's key."""
    debts: dict[str, Debt] = field(default_factory=dict)
    endings: list[Ending] = field(default_factory=list)

    options: list[edits.OptionCorrected] = field(default_factory=list)
    claims: dict[str, list[edits.ClaimCorrection]] = field(default_factory=dict)
    rulings: list[OwnRuling] = field(default_factory=list)
    choice: Choice | None = None
    notes: list[Note] = field(default_factory=list)
    retained: dict[str, dict[str, int]] = field(default_factory=dict)
    """By page, the options that the person had spoken of when it was judged again, each with the
    page's `seq`. They stay candidates, or a judge could void a correction by missing a name."""

    # What outside edits stated, each with its `seq` where its place among the pages matters.
    coverage: list[tuple[int, edits.StatedCoverage]] = field(default_factory=list)
    added_findings: list[tuple[int, Finding]] = field(default_factory=list)
    amended_findings: dict[tuple[str, str], list[edits.Amendment | None]] = field(
        default_factory=dict
    )
    amended_candidates: list[tuple[int, edits.CandidateAmended]] = field(default_factory=list)

    def enter(self, event: events.Event) -> None:
        match event:
            case events.PageEvaluated():
                self._add_page(event, event.seq)
            case events.CriteriaUpdated():
                self._edit_checklist(checklist.edit_of(event, self.rows), event.seq)
            case events.Corrected():
                self._correct(event.correction, event.seq)
            case events.PagesJudgedAgain():
                for verdict in event.verdicts:
                    self._judge_again(verdict, event)
            case events.PageRemoved():
                self._remove_page(event.url)
            case _:
                self._enter_about_goal(event)
        if isinstance(event, events.Revision):
            self._owe(event)

    def _enter_about_goal(self, event: events.Event) -> None:
        match event:
            case events.GoalStarted() if "started_at" not in self.head:
                self._take_in(_as_edit(event))
            case events.GoalUpdated():
                changed = {"goal_text", "constraints"}
                self.head |= event.model_dump(include=changed, exclude_none=True)
            case events.GoalFinished():
                self.head |= {"status": "finished", "finished_at": event.at}
                self.endings.append(Ending(event.id, event.wrap_up.model_dump()))
            case events.GoalReopened():
                self.head |= {"status": "active", "finished_at": None}
            case events.EditedOutside():
                self._take_in(event)

    def _made(self, origin: Hashable, make: Callable[[], Judgement]) -> Judgement:
        if (judgement := self.known.get(origin)) is None:
            judgement = self.known[origin] = make()
        return judgement

    def _add_page(self, event: events.PageEvaluated, seq: int) -> None:
        key = page_key(event.url)
        earlier = self.pages.get(key)
        if (earlier and not event.replaces) or self.hashes.get(event.text_hash or "", key) != key:
            return  # two copies of the workspace have each read it
        if earlier:
            self._retain_options(earlier)
            self.hashes.pop(earlier.text_hash or "", None)
            self.debts.pop(key, None)
            self._drop_quotes(key, lambda quote: quote in event.quotes_gone)
            self.claims[key] = list(map(_without_offsets, self.claims.get(key, ())))
        origin = event.id, seq, earlier
        self.pages[key] = self._made(origin, lambda: Judgement.of(event, seq, earlier))
        if event.text_hash:
            self.hashes[event.text_hash] = key

    def _remove_page(self, url: str) -> None:
        key = page_key(url)
        if page := self.pages.pop(key, None):
            self.hashes.pop(page.text_hash or "", None)
        self.debts.pop(key, None)
        self.claims.pop(key, None)
        self.retained.pop(key, None)
        self._drop_quotes(key, lambda _: True)
        self.added_findings = [e for e in self.added_findings if page_key(e[1].source_url) != key]
        self.amended_findings = {k: v for k, v in self.amended_findings.items() if k[0] != key}

    def _drop_quotes(self, key: str, is_gone: Callable[[str], bool]) -> None:
        """A ruling stays the person's, though the words that they settled it by are gone."""
        self.rulings = [
            ruling.model_copy(update={"quote": None, "source_url": None})
            if ruling.quote and page_key(ruling.source_url or "") == key and is_gone(ruling.quote)
            else ruling
            for ruling in self.rulings
        ]
        if key in self.claims:
            self.claims[key] = [said for said in self.claims[key] if not is_gone(quote_of(said))]

    def _judge_again(self, verdict: events.Verdict, event: events.PagesJudgedAgain) -> None:
        key = page_key(verdict.url)
        if page := self.pages.get(key):
            if verdict.is_whole:
                self._retain_options(page)
            origin = event.id, page
            self.pages[key] = self._made(origin, lambda: page.judged_again(verdict, event.seq))
        if key in self.debts and (verdict.is_whole or not self.debts[key].is_whole):
            del self.debts[key]

    def _retain_options(self, page: Judgement) -> None:
        spoken = {name_key(name) for name in self._options_spoken_of(page) if name}
        for key, option in page.options.items() if page.counts else ():
            if key in spoken:
                self.retained.setdefault(page.key, {})[option.name] = page.seq

    def _options_spoken_of(self, page: Judgement) -> Iterator[str | None]:
        yield from (ruling.candidate for ruling in self.rulings)
        yield from (note.candidate for note in self.notes)
        yield from (name for said in self.options for name in (said.candidate, *said.names))
        yield self.choice.candidate if self.choice else None
        for said in self.claims.get(page.key, ()):
            if isinstance(said, edits.Pinned):
                yield said.claim.option
            elif said.stance:
                yield said.option

    def _owe(self, event: events.Revision) -> None:
        is_whole = not isinstance(event, events.CriteriaUpdated)
        for key in map(page_key, event.judge_again):
            if key in self.pages:
                earlier = self.debts.get(key)
                self.debts[key] = Debt(event.unit, is_whole or bool(earlier and earlier.is_whole))

    def _edit_checklist(self, edit: edits.ChecklistEdit, seq: int) -> None:
        self.rows = checklist.edited(self.rows, edit, seq)
        anew = {change.id for change in edit.edited if change.scores != "kept"}
        self.coverage = [entry for entry in self.coverage if entry[1].id not in anew]

    def _correct(self, said: edits.Correction, seq: int) -> None:
        match said:
            case edits.ChecklistCorrected():
                self._edit_checklist(said.edit, seq)
            case edits.OptionCorrected():
                self.options.append(said)
            case edits.Ruled():
                self.rulings.append(said.ruling)
            case edits.Chosen():
                self.choice = said.choice
            case edits.Noted():
                self.notes = [note for note in self.notes if not _is_same(note, said)]
                self.notes += [] if said.is_struck else [said.note]
            case edits.ClaimCorrected():
                self.claims.setdefault(page_key(said.source_url), []).append(said)
            case edits.Pinned():
                self.claims.setdefault(page_key(said.claim.source_url), []).append(said)

    def _take_in(self, edit: events.EditedOutside) -> None:
        self.head = edit.goal.applied_to(self.head)
        if edit.checklist:
            self._edit_checklist(edit.checklist, edit.seq)
        for url in edit.removed_pages:
            self._remove_page(url)
        for added in edit.added_pages:
            self._add_page(added, edit.seq)
        if edit.page_order:
            keys = (key for key in map(page_key, edit.page_order) if key in self.pages)
            self.pages = {key: self.pages[key] for key in keys} | self.pages
        for url, amendment in edit.amended_pages.items():
            if page := self.pages.get(page_key(url)):
                self.pages[page.key] = page.amended(amendment)
        self.coverage += [(edit.seq, stated) for stated in edit.coverage]
        for change in edit.amended_findings:
            key = finding_key(change.source_url, change.text)
            self.amended_findings.setdefault(key, []).append(change.fields)
        for finding in edit.added_findings:
            self.amended_findings.pop(finding_key(finding.source_url, finding.text), None)
            self.added_findings.append((edit.seq, finding))
        self.options += edit.options
        self.amended_candidates += [(edit.seq, change) for change in edit.amended_candidates]
        if edit.wrap_up is not None:
            self.endings.append(Ending(edit.id, edit.wrap_up))


def _is_same(note: Note, said: edits.Noted) -> bool:
    return note.text == said.note.text if said.is_struck else note == said.note


def quote_of(said: edits.ClaimCorrection) -> str:
    return said.claim.quote if isinstance(said, edits.Pinned) else said.quote


def _without_offsets(said: edits.ClaimCorrection) -> edits.ClaimCorrection:
    if isinstance(said, edits.ClaimCorrected):
        return said
    return edits.Pinned(claim=said.claim.model_copy(update={"start": None, "end": None}))


def _as_edit(start: events.GoalStarted) -> events.EditedOutside:
    """A start is the first description of the goal."""
    ids = [edits.criterion_id(criterion.text, start.seq) for criterion in start.criteria]
    rows = list(zip(ids, start.criteria, strict=True))
    head = {"goal_text": start.goal_text, "constraints": start.constraints, "started_at": start.at}
    counts = {"covered", "best_relevance", "sources"}
    return events.EditedOutside(
        id=start.id,
        seq=start.seq,
        goal=edits.Amendment(given=head),
        checklist=edits.ChecklistEdit(
            edited=[edits.CriterionEdit(id=i, text=c.text, weight=c.weight) for i, c in rows]
        ),
        added_pages=[events.PageEvaluated.of_record(page) for page in start.pages],
        amended_pages={p.url: edits.Amendment(given=p.model_dump()) for p in start.pages},
        coverage=[
            edits.StatedCoverage(
                id=i,
                at_least=c.model_dump(include=counts),
                keys=edits.Amendment(given=c.model_extra or {}),
            )
            for i, c in rows
        ],
        added_findings=start.findings,
        amended_candidates=[edits.CandidateAmended(added=c, is_new=True) for c in start.candidates],
    )
