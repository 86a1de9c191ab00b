"""evaluate_page: judges a page against the checklist, and stores what it gave."""

from pydantic import BaseModel

from goalgraph.domain.errors import CorruptWorkspaceError
from goalgraph.domain.goals.coverage import fresh_criteria
from goalgraph.domain.goals.evaluation import Evaluation, duplicate_reply
from goalgraph.domain.goals.events import GoalStarted, PageEvaluated, find_page
from goalgraph.domain.goals.given_opinion import CALLER, GivenOpinion
from goalgraph.domain.goals.grounding import ground
from goalgraph.domain.goals.opinions import Brief
from goalgraph.domain.goals.page import Page
from goalgraph.domain.goals.requests import EvaluatePage
from goalgraph.domain.goals.session import Criterion, PageRecord, Session
from goalgraph.domain.goals.slugs import slugify
from goalgraph.domain.text import fold
from goalgraph.domain.token_use import TokenUse
from goalgraph.nodes.goals.target import SettleGoal, meant_goal, named_slug
from goalgraph.nodes.persist import Outcome, Write
from goalgraph.nodes.services import Services
from goalgraph.nodes.state import State
from goalgraph.storage.lookup import require_open_goal
from goalgraph.storage.writer import Writer

MOST_NAMES_IN_BRIEF = 50


class Known(BaseModel):
    slug: str
    brief: Brief
    is_new: bool = False
    earlier: PageRecord | None = None


def read(state: State, services: Services) -> Known:
    request = EvaluatePage.model_validate(state["request"])
    slug = named_slug(state)
    if request.goal_text is None or request.criteria is None:
        return _from_session(request, require_open_goal(meant_goal(state, services), slug))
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
    return _from_session(request, require_open_goal(session, slug))


def _from_session(request: EvaluatePage, session: Session) -> Known:
    covered = {fold(criterion.text) for criterion in session.criteria if criterion.covered}
    texts = request.criteria or [criterion.text for criterion in session.criteria]
    keys = (key for candidate in session.candidates for key in candidate.attributes)
    brief = Brief(
        goal_text=session.goal_text,
        constraints=request.constraints or session.constraints,
        criteria=[Criterion(text=text, covered=fold(text) in covered) for text in texts],
        candidate_names=[candidate.name for candidate in session.candidates[:MOST_NAMES_IN_BRIEF]],
        attribute_keys=list(dict.fromkeys(keys)),
    )
    return Known(slug=session.goal_slug, brief=brief, earlier=find_page(session, request.page.url))


def compute(state: State, services: Services) -> State:
    page = Page.model_validate(state["request"]["page"])
    known = Known.model_validate(state["goal"])
    if known.earlier:
        reply = duplicate_reply(page.url, known.earlier)
        return {"reply": reply, "writes": SettleGoal(slug=known.slug).call()}
    if given := state["request"].get("opinion"):
        judge = CALLER
        opinion, warnings = GivenOpinion.model_validate(given).pointing_at(page, known.brief)
    else:
        judge, warnings = services.judge.name, []
        opinion = services.judge.judge_page(known.brief, page, state["reference"])
    evaluation, dropped = ground(opinion, known.brief, page)
    write = RecordPage(
        slug=known.slug,
        page=page,
        evaluation=evaluation,
        judge=judge,
        token_use=opinion.token_use,
        new_goal=known.brief if known.is_new else None,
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

    def apply(self, writer: Writer) -> Outcome:
        event = PageEvaluated(
            **dict(self.evaluation),
            url=self.page.url,
            title=self.page.title,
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
        if earlier := find_page(session, self.page.url):
            return Outcome(reply=duplicate_reply(self.page.url, earlier), goal_slug=slug)
        writer.keep_page(slug, self.page)
        writer.record(session, event)
        return Outcome(reply=self.evaluation.reply(), goal_slug=slug)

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
