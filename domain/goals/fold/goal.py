"""A goal as its events make it. It is shared between threads: change nothing in it."""

import hashlib
from dataclasses import dataclass
from functools import cached_property

from goalgraph.domain.goals.claims import Option
from goalgraph.domain.goals.conclusion import Evidence, GoalParts
from goalgraph.domain.goals.corrections import Corrections
from goalgraph.domain.goals.evaluation import Evaluation, Score
from goalgraph.domain.goals.events import (
    EditedOutside,
    Erased,
    Event,
    GoalStarted,
    TokensSpent,
    undone_ids,
)
from goalgraph.domain.goals.fold.checklist import Row
from goalgraph.domain.goals.fold.judgement import Judgement, Names
from goalgraph.domain.goals.fold.ledger import Debt, Ending
from goalgraph.domain.goals.fold.options import Roster
from goalgraph.domain.goals.session import Session
from goalgraph.domain.urls import page_key


@dataclass(frozen=True, eq=False)
class Goal:
    session: Session
    events: list[Event]
    """All of them, in order."""
    standing_events: list[Event]
    """Those that are neither an undo nor undone."""
    rows: tuple[Row, ...]
    pages: dict[str, Judgement]
    """By `page_key`, with the person's corrections."""
    hashes: dict[str, str]
    roster: Roster
    names: Names
    debts: dict[str, Debt]
    endings: list[Ending]
    quoted: dict[str, list[str]]
    """For each page, the words of it that the person's corrections rest on."""

    @cached_property
    def evidence(self) -> Evidence:
        said = self.session.corrections or Corrections()
        return Evidence.model_construct(
            **{part: getattr(self.session, part) for part in GoalParts.model_fields},
            claims=[claim for page in self.pages.values() for claim in page.claims(self.names)],
            rulings=said.rulings,
            choice=said.choice,
            notes=said.notes,
        )

    @cached_property
    def revision(self) -> str:
        """Differs after every event."""
        ids = " ".join(event.id for event in self.events).encode(errors="replace")
        return f"{len(self.events)}-{hashlib.sha256(ids).hexdigest()[:8]}"

    @cached_property
    def last_change(self) -> list[Event]:
        """The events that `undo` would take back."""
        undone = undone_ids(self.events)  # a page stays forgotten, but undo goes past it
        changes = [e for e in self.standing_events if _is_a_change(e) and e.id not in undone]
        unit = changes[-1].unit if changes else None
        return [event for event in changes if (event.group or event.id) == unit]

    @property
    def own_options(self) -> list[Option]:
        return [self.roster.candidates[group] for group in self.roster.own]

    def page(self, url: str) -> Judgement | None:
        return self.pages.get(page_key(url))

    def has_event(self, event_id: str) -> bool:
        return any(event.id == event_id for event in reversed(self.events))

    def evaluation(self, page: Judgement) -> Evaluation:
        """What the page gives the goal now: scores for today's checklist, and nothing struck."""
        scores = ((row.text, row.score(page.scores)) for row in self.rows)
        findings = [
            finding.model_copy(update={"criterion": self.names.criterion(finding.criterion or "")})
            for finding in page.evaluation.findings
        ]
        return Evaluation(
            **page.record.model_dump(include={"relevance", "confidence", "reasoning"}),
            findings=findings,
            candidates=page.evaluation.candidates,
            criteria_relevance=[
                Score(criterion=text, relevance=score)
                for text, score in scores
                if score is not None
            ],
            claims=page.claims(self.names),
        )


def _is_a_change(event: Event) -> bool:
    if isinstance(event, EditedOutside):
        return not event.is_first
    return not isinstance(event, GoalStarted | Erased | TokensSpent)
