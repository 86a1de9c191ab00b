"""evaluate_page: judges a page against the checklist, and stores what it gave."""

from pydantic import BaseModel

from goalgraph.domain.errors import CorruptWorkspaceError
from goalgraph.domain.goals.coverage import fresh_criteria
from goalgraph.domain.goals.evaluation import Evaluation, duplicate_reply
from goalgraph.domain.goals.events import GoalStarted, PageEvaluated, text_hash
from goalgraph.domain.goals.fold import Goal
from goalgraph.domain.goals.given_opinion import CALLER, locate
from goalgraph.domain.goals.grounding import ground
from goalgraph.domain.goals.opinions import Brief
from goalgraph.domain.goals.page import Page
from goalgraph.domain.goals.requests import EvaluatePage
from goalgraph.domain.goals.session import Criterion, PageRecord, Session
from goalgraph.domain.goals.slugs import slugify
from goalgraph.domain.token_use import TokenUse
from goalgraph.domain.urls import page_key
from goalgraph.nodes.goals.judging import brief_of, judge_page
from goalgraph.nodes.goals.target import SettleGoal, meant_goal, named_slug
from goalgraph.nodes.persist import Outcome, Write
from goalgraph.nodes.services import Services
from goalgraph.nodes.state import Asked, Channels, Json, State
from goalgraph.storage.goal_folder import GoalFolder
from goalgraph.storage.lookup import require_open_goal
from goalgraph.storage.writer import Writer


class Known(BaseModel):
    slug: str
    brief: Brief
    is_new: bool = False
    earlier: PageRecord | None = None
    group: str | None = None
    """Set by a run whose pages one `undo` is to take back together."""
    is_supplied: bool = False


def read(state: Asked[EvaluatePage], services: Services) -> Known:
    request, slug = state.request, named_slug(state)
    if request.goal_text is None or request.criteria is None:
        return _from_session(
            request, require_open_goal(meant_goal(state, services), slug), services
        )
    described = Brief(
        goal_text=request.goal_text,
        constraints=request.constraints or [],
        criteria=[Criterion(text=text) for text in request.criteria],
    )
    try:
        session = meant_goal(state, services)
    except CorruptWorkspaceError:
        if damaged := slug or services.workspace.active_slug():
            return Known(slug=damaged, brief=described)
        raise
    if session is None:
        return Known(
            slug=request.goal_slug or slugify(request.goal_text), brief=described, is_new=True
        )
    return _from_session(request, require_open_goal(session, slug), services)


def _from_session(request: EvaluatePage, session: Session, services: Services) -> Known:
    slug = session.goal_slug
    goal = services.workspace.goal(slug)
    brief = brief_of(goal, request.criteria, request.constraints)
    earlier = _earlier(goal, services.workspace.folder(slug), request.page, request.replace)
    return Known(slug=slug, brief=brief, earlier=earlier)


def _earlier(goal: Goal, folder: GoalFolder, page: Page, replace: bool) -> PageRecord | None:
    """The stored page that makes this one a duplicate, by its address or by its text."""
    if not replace and (same_address := goal.page(page.url)):
        return same_address.record
    return folder.page_with_text(goal, text_hash(page.extracted_text))


def _duplicate(url: str, earlier: PageRecord) -> Json:
    is_copy = page_key(earlier.url) != page_key(url)
    return duplicate_reply(url, earlier) | ({"copy_of": earlier.url} if is_copy else {})


def compute(state: State[EvaluatePage, Known], services: Services) -> Channels:
    page, known = state.request.page, state.goal
    if known.earlier:
        reply = _duplicate(page.url, known.earlier)
        return {"reply": reply, "writes": SettleGoal(slug=known.slug).call()}
    if given := state.request.opinion:
        judge = CALLER
        opinion, warnings = given.pointing_at(page, known.brief)
    else:
        judge, warnings = services.judge.name, []
        opinion = judge_page(services, known.brief, page, state.reference)
    evaluation, dropped = ground(opinion, known.brief, page)
    write = RecordPage(
        slug=known.slug,
        page=page,
        evaluation=evaluation,
        judge=judge,
        token_use=opinion.token_use,
        new_goal=known.brief if known.is_new else None,
        replace=state.request.replace,
        group=known.group,
        is_supplied=known.is_supplied,
    )
    return {"writes": write.call(), "warnings": warnings + dropped}


class RecordPage(Write):
    """Store a judged page and merge it into its goal, unless another writer got there first."""

    tool_name = "record_page"

    slug: str
    page: Page
    evaluation: Evaluation
    judge: str
    token_use: TokenUse | None = None
    new_goal: Brief | None = None
    replace: bool = False
    group: str | None = None
    is_supplied: bool = False

    def apply(self, writer: Writer) -> Outcome:
        event = PageEvaluated(
            **dict(self.evaluation),
            url=self.page.url,
            title=self.page.title,
            text_hash=text_hash(self.page.extracted_text),
            by_ocr=self.page.by_ocr,
            is_supplied=self.is_supplied,
            group=self.group,
            judge=self.judge,
            token_use=self.token_use,
        )
        try:
            session = self._open_goal(writer)
        except CorruptWorkspaceError as error:
            earlier = writer.record_without_session(self.slug, self.page, event)
            reply = duplicate_reply(self.page.url, earlier) if earlier else self.evaluation.reply()
            warning = f"{error} The page is stored, and joins the goal once that is done."
            return Outcome(reply=reply, goal_slug=self.slug, warnings=[warning])
        slug = session.goal_slug
        goal = writer.goal(slug)
        if earlier := _earlier(goal, writer.workspace.folder(slug), self.page, self.replace):
            return Outcome(reply=_duplicate(self.page.url, earlier), goal_slug=slug)
        if old := goal.page(self.page.url):
            text = self.page.extracted_text
            event.replaces = True
            event.quotes_gone = [q for q in goal.quoted.get(old.key, ()) if not locate(q, text)]
        writer.keep_page(slug, self.page)
        writer.append(slug, event)
        reply = self.evaluation.reply() | ({"replaced": True} if old else {})
        return Outcome(reply=reply, goal_slug=slug)

    def _open_goal(self, writer: Writer) -> Session:
        if self.new_goal is None:
            return require_open_goal(writer.open(self.slug), self.slug)
        event = GoalStarted(
            goal_slug=self.slug,
            goal_text=self.new_goal.goal_text,
            constraints=self.new_goal.constraints,
            criteria=fresh_criteria(criterion.text for criterion in self.new_goal.criteria),
        )
        return writer.start(event, activate=True)
