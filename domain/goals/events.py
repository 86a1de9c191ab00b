"""Every change to a goal. A session is what its events, in `seq` order, make of it."""

from typing import Annotated, Literal

from pydantic import BaseModel, Field

from goalgraph.domain import clock
from goalgraph.domain.goals.conclusion import GoalParts, WrapUp
from goalgraph.domain.goals.coverage import apply_scores
from goalgraph.domain.goals.evaluation import Evaluation
from goalgraph.domain.goals.merging import merge_candidates, merge_findings
from goalgraph.domain.goals.requests import CriteriaChanges
from goalgraph.domain.goals.session import SCHEMA_VERSION, Criterion, PageRecord, Session
from goalgraph.domain.token_use import TokenUse
from goalgraph.domain.urls import page_key


class BaseEvent(BaseModel):
    seq: int = 0
    """Given when the event is stored."""
    at: str = Field(default_factory=clock.now)
    judge: str | None = None
    token_use: TokenUse | None = Field(default=None, exclude_if=lambda use: use is None)


class GoalStarted(GoalParts, BaseEvent):
    """Holds pages and findings only when a client wraps up a goal that it kept itself."""

    operation: Literal["generate_criteria"] = "generate_criteria"
    goal_slug: str


class PageEvaluated(Evaluation, BaseEvent):
    operation: Literal["evaluate_page"] = "evaluate_page"
    url: str
    title: str

    def record(self) -> PageRecord:
        fields = self.model_dump(include={"url", "title", "relevance", "confidence", "reasoning"})
        return PageRecord(**fields, evaluated_at=self.at)


class CriteriaUpdated(BaseEvent):
    operation: Literal["update_criteria"] = "update_criteria"
    changes: CriteriaChanges
    criteria: list[Criterion]
    """The checklist that resulted."""


class GoalFinished(BaseEvent):
    operation: Literal["create_wrap_up"] = "create_wrap_up"
    wrap_up: WrapUp


Change = PageEvaluated | CriteriaUpdated | GoalFinished
Event = Annotated[GoalStarted | Change, Field(discriminator="operation")]


def begin(event: GoalStarted) -> Session:
    described = {name: getattr(event, name) for name in (*GoalParts.model_fields, "goal_slug")}
    session = Session(**described, started_at=event.at, updated_at=event.at, last_seq=event.seq)
    session.token_use = _with_token_use({}, event)
    return session


def advance(session: Session, event: Change) -> Session:
    """The session after the event. The one passed in is left as it was."""
    after = session.model_copy(
        update={"schema_version": SCHEMA_VERSION, "updated_at": event.at, "last_seq": event.seq}
    )
    after.token_use = _with_token_use(session.token_use, event)
    match event:
        case PageEvaluated() if find_page(session, event.url) is None:
            after.pages = [*session.pages, event.record()]
            if event.relevance != "low":
                after.criteria = apply_scores(session.criteria, event.criteria_relevance)
                after.findings = merge_findings(session.findings, event.findings, event.url)
                # Another client's event has no seq, and is replayed with all that it stored.
                after.candidates = merge_candidates(
                    session.candidates, event.candidates, event.url, cap_keys=event.seq > 0
                )
        case CriteriaUpdated():
            after.criteria = event.criteria
        case GoalFinished():
            after.status, after.finished_at = "finished", event.at
    return after


def _with_token_use(totals: dict[str, TokenUse], event: BaseEvent) -> dict[str, TokenUse]:
    if not (event.judge and event.token_use):
        return totals
    return totals | {event.judge: totals.get(event.judge, TokenUse()) + event.token_use}


def find_page(session: Session, url: str) -> PageRecord | None:
    key = page_key(url)
    return next((page for page in session.pages if page_key(page.url) == key), None)
