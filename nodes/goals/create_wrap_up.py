"""create_wrap_up: finishes a goal with a cited conclusion."""

from typing import Any

from pydantic import BaseModel

from goalgraph.domain.errors import CorruptWorkspaceError, InvalidInputError
from goalgraph.domain.goals.conclusion import Evidence, GoalParts, WrapUp
from goalgraph.domain.goals.events import GoalFinished, GoalStarted
from goalgraph.domain.goals.fold import Goal
from goalgraph.domain.goals.requests import CreateWrapUp
from goalgraph.domain.goals.session import Session
from goalgraph.domain.goals.slugs import slugify
from goalgraph.domain.json_values import plain_json
from goalgraph.domain.token_use import TokenUse
from goalgraph.nodes.goals.concluding import write_draft
from goalgraph.nodes.goals.target import SettleGoal, meant_goal, named_slug
from goalgraph.nodes.persist import Outcome, Write, savable
from goalgraph.nodes.services import Services
from goalgraph.nodes.state import Asked, Channels, State
from goalgraph.storage.drafts import Draft, Drafts
from goalgraph.storage.lookup import require_goal
from goalgraph.storage.writer import Writer

MOST_ATTEMPTS = 3
"""A goal that changes during its wrap-up is weighed again, but not for as long as pages come."""


class Known(BaseModel):
    slug: str
    is_new: bool = False
    damage: str | None = None
    """Why the stored goal cannot be read. The input alone can still give a wrap-up."""
    attempts: int = 0
    token_use: TokenUse | None = None


def read(state: Asked[CreateWrapUp], services: Services) -> Known:
    request = state.request
    parts = (request.criteria, request.pages, request.findings, request.candidates)
    given = [part is not None for part in parts]
    try:
        session = meant_goal(state, services)
    except CorruptWorkspaceError as error:
        if request.goal_text and all(given):
            return Known(slug="", is_new=True, damage=str(error))
        raise
    if session is None and request.goal_text and any(given):
        return Known(slug=request.goal_slug or slugify(request.goal_text), is_new=True)
    return Known(slug=require_goal(session, named_slug(state)).goal_slug)


def compute(state: State[CreateWrapUp, Known], services: Services) -> Channels:
    request, known, workspace = state.request, state.goal, services.workspace
    # Read here, not in read_refs: a whole goal does not belong in a checkpoint.
    goal = None if known.is_new else workspace.goal(known.slug)
    session = goal.session if goal else None
    if session and session.finished and (stored := workspace.folder(known.slug).wrap_up()):
        settle = SettleGoal(slug=known.slug).call()
        return {"reply": plain_json(stored), "writes": settle, "warnings": []}
    given = {
        name: part
        for name in GoalParts.model_fields
        if (part := getattr(request, name)) is not None
    }
    if goal and request.revision not in (None, goal.revision):
        raise InvalidInputError(
            "The goal has changed since that draft, so it was not finished. Read a new draft."
        )
    evidence = _evidence(goal.evidence if goal else None, given)
    draft = _draft(request, evidence, goal, state.reference, services)
    warnings = list(draft.warnings)
    if known.damage:
        warnings.append(f"{known.damage} The wrap-up was not stored.")
    if request.draft or known.damage:
        return {"reply": savable(draft.wrap_up), "warnings": warnings}
    known.attempts += 1
    if draft.token_use:
        known.token_use = draft.token_use + (known.token_use or TokenUse())
    uses_stored_goal = not given.keys() >= {"criteria", "pages", "findings", "candidates"}
    write = FinishGoal(
        slug=known.slug,
        wrap_up=draft.wrap_up,
        judge=draft.judge,
        token_use=known.token_use,
        new_goal=None if session else GoalParts(**dict(evidence)),
        seen_revision=goal.revision if goal else None,
        may_try_again=uses_stored_goal and known.attempts < MOST_ATTEMPTS,
    )
    return {"writes": write.call(), "warnings": warnings, "goal": known.model_dump()}


def _evidence(stored: Evidence | None, given: dict[str, Any]) -> Evidence:
    """Findings that the caller sends stand in place of the stored claims."""
    if stored is None:
        return Evidence(**given)
    return stored.model_copy(update=given | ({"claims": []} if "findings" in given else {}))


def _draft(
    request: CreateWrapUp,
    evidence: Evidence,
    goal: Goal | None,
    reference: str,
    services: Services,
) -> Draft:
    """A model never writes the same twice, so finishing takes the draft that was last read."""
    if goal is None or request.conclusion:
        return write_draft(evidence, request.conclusion, reference, services)
    parts = request.model_dump_json(include=set(GoalParts.model_fields) - {"goal_text"})
    basis = f"{services.judge.name} {goal.revision} {parts}"
    drafts = Drafts(services.workspace, goal.session.goal_slug)
    if not request.draft and (kept := drafts.recall(basis)):
        return kept
    draft = write_draft(evidence, None, reference, services)
    if request.draft and draft.token_use:
        drafts.keep(basis, draft)
    return draft


class FinishGoal(Write):
    """Store a goal's wrap-up and mark it finished, unless another writer got there first."""

    tool_name = "finish_goal"

    slug: str
    wrap_up: WrapUp
    judge: str
    token_use: TokenUse | None = None
    new_goal: GoalParts | None = None
    seen_revision: str | None = None
    may_try_again: bool = False

    def apply(self, writer: Writer) -> Outcome:
        session = self._open_goal(writer)
        slug = session.goal_slug
        outcome = Outcome(reply=self.wrap_up.model_dump(), goal_slug=slug)
        if not session.finished:
            if self.new_goal is None and writer.goal(slug).revision != self.seen_revision:
                if self.may_try_again:
                    return Outcome(compute_again=True)
                outcome.warnings.append(
                    "The goal changed while it was being wrapped up. The change is stored, but "
                    "the wrap-up does not take it in."
                )
            event = GoalFinished(wrap_up=self.wrap_up, judge=self.judge, token_use=self.token_use)
            writer.record(session, event)
        elif stored := writer.workspace.folder(slug).wrap_up():
            outcome.reply = stored
        else:
            writer.keep_wrap_up(slug, self.wrap_up)
        return outcome

    def _open_goal(self, writer: Writer) -> Session:
        if self.new_goal is None:
            return require_goal(writer.open(self.slug), self.slug)
        return writer.start(GoalStarted(**dict(self.new_goal), goal_slug=self.slug))
