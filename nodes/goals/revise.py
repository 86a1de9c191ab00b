"""The operations that revise a goal. Each adds one event, which may leave pages to judge again.

    compute -> persist (the event) -> compute (a wave of pages) -> persist (their verdicts) -> ...

What is left to judge is read from the log each time, so a run that is cut off can go on.
"""

from collections.abc import Callable
from typing import Any

from pydantic import BaseModel, Field, SerializeAsAny, ValidationInfo, field_validator

from goalgraph.domain.errors import NOT_SAVED, ModelError
from goalgraph.domain.goals import events
from goalgraph.domain.goals.descriptions import described
from goalgraph.domain.goals.fold import Goal
from goalgraph.domain.goals.requests import GoalReference, MayJudgeAgain, UpdateCriteria
from goalgraph.domain.goals.revising import checklist, corrections, goals, requests
from goalgraph.domain.goals.revising.finding import Texts
from goalgraph.domain.goals.session import Session
from goalgraph.domain.text import counted
from goalgraph.domain.token_use import TokenUse
from goalgraph.domain.urls import page_key
from goalgraph.nodes.goals import judging
from goalgraph.nodes.goals.delete_goal import RestoreGoal
from goalgraph.nodes.goals.target import meant_goal, named_slug, standing_outcome
from goalgraph.nodes.persist import Outcome, Write, outcome_of
from goalgraph.nodes.services import Services
from goalgraph.nodes.state import Asked, Channels, Json, State
from goalgraph.prompts import load_reference
from goalgraph.storage.bin import last_deleted, slug_deleted_last
from goalgraph.storage.forgetting import erase
from goalgraph.storage.lookup import find_goal, require_goal, require_open_goal
from goalgraph.storage.writer import Writer, finish_cut_off_write

Rule = Callable[[Goal, Any, Texts], events.Change | None]

RULES: dict[str, tuple[type[GoalReference], Rule]] = {
    "update_criteria": (UpdateCriteria, checklist.update_criteria),
    "update_goal": (requests.UpdateGoal, goals.update_goal),
    "correct": (requests.Correct, corrections.correct),
    "rejudge": (requests.Rejudge, goals.rejudge),
    "remove_page": (requests.RemovePage, goals.remove_page),
    "undo": (requests.Undo, goals.undo),
    "reopen_goal": (GoalReference, goals.reopen_goal),
}


class Known(BaseModel):
    slug: str
    event_id: str = Field(default_factory=events.new_id)
    """Chosen before the write, so that a thread which is resumed cannot make the change twice."""
    is_in_bin: bool = False


def read(state: Asked[GoalReference], services: Services) -> Known:
    name, slug = state.operation_name, named_slug(state)
    if isinstance(state.request, requests.UpdateGoal):  # its new goal_text finds no goal
        finish_cut_off_write(services.workspace)
        session = find_goal(services.workspace, slug)
    else:
        session = meant_goal(state, services)
    if name == "undo" and session is None:
        deleted = slug or slug_deleted_last(services.workspace)
        if deleted and last_deleted(services.workspace, deleted):
            return Known(slug=deleted, is_in_bin=True)
    return Known(slug=_required(session, slug, name, state.request).goal_slug)


def _forgotten_url(request: GoalReference) -> str | None:
    return request.url if isinstance(request, requests.RemovePage) and request.forget else None


def _required(
    session: Session | None, slug: str | None, name: str, request: GoalReference
) -> Session:
    if name in ("undo", "reopen_goal") or _forgotten_url(request):
        return require_goal(session, slug)
    return require_open_goal(session, slug)


def compute(state: State[GoalReference, Known], services: Services) -> Channels:
    request, known = state.request, state.goal
    if known.is_in_bin:
        return {"writes": RestoreGoal(slug=known.slug).call()}
    write = ReviseGoal(
        slug=known.slug,
        event_id=known.event_id,
        operation=state.operation_name,
        request=request,
    )
    if (stored := outcome_of(state.writes)).compute_again:
        return _judge_a_wave(write, services) | {"warnings": state.warnings + stored.warnings}
    if isinstance(request, requests.Rejudge) or (
        isinstance(request, MayJudgeAgain) and (request.rejudge or request.dry_run)
    ):
        goal = services.workspace.goal(known.slug)
        write.judge = services.judge.name
        known.event_id = write.event_id = write.cut_off_twin(goal) or known.event_id
        if request.dry_run:
            return {"reply": _estimate(write, goal, services)}
    return {"writes": write.call(), "goal": known.model_dump()}


def _estimate(write: "ReviseGoal", goal: Goal, services: Services) -> Json:
    folder = services.workspace.folder(write.slug)
    event = write.event(goal, folder)
    owed = [goal.pages[key].record.url for key in write.owed(goal)]
    urls = event.judge_again if isinstance(event, events.Revision) else owed
    pages = sum(folder.page_file(url).exists() for url in urls)
    calls = pages if judging.asks_a_chat_model(services) else 0
    return {"goal_slug": write.slug, "judge": write.judge, "pages": pages, "model_calls": calls}


def _judge_a_wave(write: "ReviseGoal", services: Services) -> Channels:
    goal = services.workspace.goal(write.slug)
    reference = load_reference("evaluate_page", services.settings.prompt_dir)
    wave = judging.next_wave(goal, write.owed(goal), services, reference)
    judged = {verdict.url: goal.pages[page_key(verdict.url)].text_hash for verdict in wave.verdicts}
    fields = dict(write) | vars(wave) | {"judge": services.judge.name, "text_hashes": judged}
    return {"writes": StoreVerdicts(**fields).call()}


class ReviseGoal(Write):
    """Check a revision against the goal as it stands under the lock, and store it."""

    tool_name = "revise_goal"

    slug: str
    event_id: str
    operation: str
    request: SerializeAsAny[GoalReference]
    judge: str | None = None

    @field_validator("request", mode="before")
    @classmethod
    def _as_its_own_model(cls, request: object, info: ValidationInfo) -> GoalReference:
        return RULES[info.data["operation"]][0].model_validate(request)

    @property
    def only_finishes(self) -> bool:
        return isinstance(self.request, requests.Rejudge) and self.request.unfinished

    def apply(self, writer: Writer) -> Outcome:
        session = _required(writer.open(self.slug), self.slug, self.operation, self.request)
        before = writer.goal(self.slug)
        if self.operation == "reopen_goal":
            writer.intend(self.slug, activate=True)
        if event := self.event(before, writer.workspace.folder(self.slug)):
            forgets = event.url if isinstance(event, events.PageRemoved) and event.forget else None
            writer.intend(self.slug, forget=forgets)
            session = writer.append(self.slug, event).session
        if (url := _forgotten_url(self.request)) and NOT_SAVED not in writer.warnings:
            erase(writer, self.slug, url)
        if self.operation == "reopen_goal" and NOT_SAVED not in writer.warnings:
            writer.activate(session)
        return self._outcome(writer)

    def event(self, goal: Goal, texts: Texts) -> events.Change | None:
        """None if there is nothing to store."""
        if goal.has_event(self.event_id) or self.only_finishes:
            return None
        _, rule = RULES[self.operation]
        event = rule(goal, self.request, texts)
        return event and event.model_copy(update={"id": self.event_id, "judge": self.judge})

    def owed(self, goal: Goal) -> list[str]:
        """The keys of the pages that this request has still to judge."""
        takes_all = self.only_finishes
        return [key for key, debt in goal.debts.items() if takes_all or debt.unit == self.event_id]

    def cut_off_twin(self, goal: Goal) -> str | None:
        """The same request, made earlier and left with pages to judge. Asking again resumes it."""
        unfinished = {debt.unit for debt in goal.debts.values()}
        for event in (e for e in reversed(goal.standing_events) if e.id in unfinished):
            if event.operation == self.operation and _asks_the_same(event, self, goal):
                return event.id
        return None

    def _outcome(self, writer: Writer, *, may_go_on: bool = True) -> Outcome:
        goal = writer.goal(self.slug)
        if may_go_on and self.owed(goal) and NOT_SAVED not in writer.warnings:
            return Outcome(compute_again=True)
        outcome = standing_outcome(writer, self.slug)
        own = [event for event in goal.events if self.event_id in (event.id, event.group)]
        outcome.reply = (outcome.reply or {}) | _summary(own, goal)
        outcome.warnings += _remarks(own, goal)
        return outcome


def _asks_the_same(event: events.Event, write: ReviseGoal, goal: Goal) -> bool:
    match event, write.request:
        case events.CriteriaUpdated(changes=changes), UpdateCriteria() as request:
            return changes.model_dump().items() <= request.model_dump().items()
        case events.GoalUpdated() as old, requests.UpdateGoal() as new:
            return (old.goal_text, old.constraints) == (new.goal_text, new.constraints)
        case events.JudgingAsked(judge_again=judged), requests.Rejudge(urls=urls) if (
            event.judge == write.judge
        ):
            asked = set(map(page_key, judged))
            if urls is not None:
                return asked == set(map(page_key, urls))
            return all(key in asked or page.seq > event.seq for key, page in goal.pages.items())
    return False


def _summary(own: list[events.Event], goal: Goal) -> Json:
    """What a reply holds beside the goal's standing."""
    summary: Json = {}
    for event in own:
        if isinstance(event, events.CriteriaUpdated):
            kinds = {"added": "add", "removed": "remove", "replaced": "replace"}
            counts = {done: len(getattr(event.changes, k) or ()) for done, k in kinds.items()}
            summary["changes"] = counts
        elif isinstance(event, events.Undone):
            taken_back = [e for e in goal.events if e.id in event.takes_back]
            summary["undone"] = described(taken_back, goal.events)
        elif isinstance(event, events.PagesJudgedAgain):
            judged = sum(verdict.evaluation is not None for verdict in event.verdicts)
            summary["pages_judged"] = summary.get("pages_judged", 0) + judged
    return summary


def _remarks(own: list[events.Event], goal: Goal) -> list[str]:
    waves = (event for event in own if isinstance(event, events.PagesJudgedAgain))
    textless = sum(v.evaluation is None and v.is_whole for wave in waves for v in wave.verdicts)
    remarks = [f"{counted(textless, 'page')} had no stored text to judge."] * bool(textless)
    undone = events.undone_ids(own)
    if any(event.id in undone for event in goal.standing_events):
        remarks.append("That page was erased for good, and has not come back.")
    return remarks


class StoreVerdicts(ReviseGoal):
    """Store what the judge now says of some pages, if they are still waiting for it."""

    tool_name = "store_verdicts"

    verdicts: list[events.Verdict]
    text_hashes: dict[str, str | None]
    """By URL, of the texts that were judged."""
    token_use: TokenUse | None = None
    failure: str | None = None

    def apply(self, writer: Writer) -> Outcome:
        require_open_goal(writer.open(self.slug), self.slug)
        goal = writer.goal(self.slug)
        owed = set(self.owed(goal))
        by_unit: dict[str, list[events.Verdict]] = {}
        for verdict in self.verdicts:
            key = page_key(verdict.url)
            if key in owed and goal.pages[key].text_hash == self.text_hashes[verdict.url]:
                by_unit.setdefault(goal.debts[key].unit, []).append(verdict)
        token_use = self.token_use
        for unit, verdicts in by_unit.items():
            event = events.PagesJudgedAgain(
                verdicts=verdicts, group=unit, judge=self.judge, token_use=token_use
            )
            goal, token_use = writer.append(self.slug, event), None
        outcome = self._outcome(writer, may_go_on=self.failure is None)
        if self.failure:
            left = counted(len(self.owed(goal)), "page")
            message = f"{self.failure} That leaves {left} to judge: `goalgraph resume` goes on."
            if self.operation == "rejudge":
                return Outcome(error=ModelError(message).reply())
            outcome.warnings.append(f"The change is stored. {message}")
        return outcome
