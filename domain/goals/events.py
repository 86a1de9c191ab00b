"""Every change to a goal. Events hold what was judged or asked; `fold` derives the rest."""

import hashlib
import operator
import re
import secrets
import unicodedata
from collections.abc import Iterable
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, Field

from goalgraph.domain import clock
from goalgraph.domain.goals.conclusion import GoalParts, WrapUp
from goalgraph.domain.goals.edits import (
    Amendment,
    CandidateAmended,
    ChecklistEdit,
    Correction,
    FindingAmended,
    OptionCorrected,
    StatedCoverage,
)
from goalgraph.domain.goals.evaluation import Evaluation
from goalgraph.domain.goals.requests import CriteriaChanges
from goalgraph.domain.goals.session import Criterion, Finding, PageRecord, Session
from goalgraph.domain.token_use import TokenUse
from goalgraph.domain.urls import page_key

_UNSEEN = re.compile(r"[\u00ad\u200b\u200e\u200f\u2060\ufeff]")
"""Soft hyphens, hints on where to break a line, marks of direction and byte order marks."""


def new_id() -> str:
    return secrets.token_hex(6)


def text_hash(text: str) -> str:
    """Equal for copies: texts that differ only in white space, Unicode form and unseen marks."""
    words = " ".join(unicodedata.normalize("NFC", _UNSEEN.sub("", text)).split())
    return hashlib.sha256(words.encode(errors="replace")).hexdigest()[:20]


def _optional(default: Any = None) -> Any:
    return Field(default=default, exclude_if=operator.not_)


class BaseEvent(BaseModel):
    id: str = Field(default_factory=new_id)
    seq: int = 0
    """Given when the event is stored. Two copies of a workspace may each use the same."""
    at: str = Field(default_factory=clock.now)
    judge: str | None = None
    token_use: TokenUse | None = _optional()
    group: str | None = _optional()
    """Events with one group are undone together."""

    @property
    def unit(self) -> str:
        return self.group or self.id


class Revision(BaseEvent):
    judge_again: list[str] = _optional([])
    """The addresses of pages that are to be judged again because of it."""


class GoalStarted(GoalParts, BaseEvent):
    """Holds pages and findings only when a client wraps up a goal that it kept itself."""

    operation: Literal["generate_criteria"] = "generate_criteria"
    goal_slug: str


class PageEvaluated(Evaluation, BaseEvent):
    operation: Literal["evaluate_page"] = "evaluate_page"
    url: str
    title: str
    text_hash: str | None = _optional()
    by_ocr: bool = _optional(False)
    is_supplied: bool = _optional(False)
    """Its address came from a search or a page, and not from the person."""
    replaces: bool = _optional(False)
    """It takes the place of the page that was read at this address before."""
    quotes_gone: list[str] = _optional([])
    """The person's quotes of that page which the new text lacks."""

    @classmethod
    def of_record(cls, record: PageRecord, **judged: Any) -> Self:
        """Another client's page. It quotes nothing, and need not say more than its address."""
        unquoted = {"type": "other", "quote": "", "start": 0, "end": 0}
        findings = [unquoted | finding for finding in judged.get("findings") or ()]
        return cls.model_validate(
            record.model_dump(include={"url", "relevance", "confidence", "reasoning"})
            | {part: judged.get(part) or [] for part in ("candidates", "criteria_relevance")}
            | {"title": record.title or "", "at": record.evaluated_at, "findings": findings}
        )

    def record(self) -> PageRecord:
        shown = ("url", "title", "relevance", "confidence", "reasoning", "by_ocr")
        return PageRecord(**{name: getattr(self, name) for name in shown}, evaluated_at=self.at)


class CriteriaUpdated(Revision):
    operation: Literal["update_criteria"] = "update_criteria"
    changes: CriteriaChanges
    edit: ChecklistEdit | None = _optional()
    criteria: list[Criterion] = _optional([])
    """Events from before criteria had ids hold the resulting checklist instead of `edit`."""


class GoalUpdated(Revision):
    operation: Literal["update_goal"] = "update_goal"
    goal_text: str | None = None
    constraints: list[str] | None = None


class Corrected(Revision):
    operation: Literal["correct"] = "correct"
    correction: Correction


class JudgingAsked(Revision):
    operation: Literal["rejudge"] = "rejudge"


class Verdict(BaseModel):
    url: str
    evaluation: Evaluation | None
    """None if the page's text is no longer stored."""
    is_whole: bool = True
    """If not, it holds only the scores and claims for some criteria."""


class PagesJudgedAgain(BaseEvent):
    operation: Literal["rejudge_pages"] = "rejudge_pages"
    verdicts: list[Verdict]


class PageRemoved(BaseEvent):
    operation: Literal["remove_page"] = "remove_page"
    url: str
    forget: bool = False


class Erased(BaseEvent):
    """What is left of an event that held a forgotten page's words."""

    operation: Literal["erased"] = "erased"


class TokensSpent(BaseEvent):
    """What it cost to judge pages that research then discarded."""

    operation: Literal["tokens_spent"] = "tokens_spent"


class Undone(BaseEvent):
    operation: Literal["undo"] = "undo"
    takes_back: list[str]
    """The ids of events."""


class GoalFinished(BaseEvent):
    operation: Literal["create_wrap_up"] = "create_wrap_up"
    wrap_up: WrapUp


class GoalReopened(BaseEvent):
    operation: Literal["reopen_goal"] = "reopen_goal"


class EditedOutside(BaseEvent):
    """What a person or another program changed in session.json."""

    operation: Literal["outside_edit"] = "outside_edit"
    is_first: bool = _optional(False)
    """It takes in a file that no fold had drawn, and so is no change that could be undone."""
    goal: Amendment = _optional(Amendment())
    checklist: ChecklistEdit | None = _optional()
    removed_pages: list[str] = _optional([])
    added_pages: list[PageEvaluated] = _optional([])
    page_order: list[str] = _optional([])
    amended_pages: dict[str, Amendment] = _optional({})
    coverage: list[StatedCoverage] = _optional([])
    added_findings: list[Finding] = _optional([])
    amended_findings: list[FindingAmended] = _optional([])
    options: list[OptionCorrected] = _optional([])
    amended_candidates: list[CandidateAmended] = _optional([])
    wrap_up: dict[str, Any] | None = _optional()

    @property
    def changes_anything(self) -> bool:
        parts = type(self).model_fields.keys() - {*BaseEvent.model_fields, "operation", "is_first"}
        return any(getattr(self, part) for part in parts)


Change = (
    PageEvaluated
    | CriteriaUpdated
    | GoalUpdated
    | Corrected
    | JudgingAsked
    | PagesJudgedAgain
    | PageRemoved
    | Erased
    | TokensSpent
    | Undone
    | GoalFinished
    | GoalReopened
    | EditedOutside
)
Event = Annotated[GoalStarted | Change, Field(discriminator="operation")]


def in_order(event: BaseEvent) -> tuple[int, str, str]:
    """A sort key under which every copy of a workspace gives its events the same order."""
    return event.seq, event.at, event.id


def undone_ids(events: Iterable[Event]) -> set[str]:
    return {i for event in events if event.operation == "undo" for i in event.takes_back}


def addresses(event: BaseEvent) -> list[str]:
    """Of the pages that it adds or removes."""
    if isinstance(event, EditedOutside):
        return [*event.removed_pages, *(page.url for page in event.added_pages)]
    if isinstance(event, GoalStarted):
        return [page.url for page in event.pages]
    return [event.url] if isinstance(event, PageEvaluated | PageRemoved) else []


def find_page(session: Session, url: str) -> PageRecord | None:
    key = page_key(url)
    return next((page for page in session.pages if page_key(page.url) == key), None)
