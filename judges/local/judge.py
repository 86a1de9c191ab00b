"""The local judge's jobs, behind the `Judge` protocol."""

from dataclasses import dataclass

from goalgraph.domain.goals.asking import AnswerOpinion, Inquiry
from goalgraph.domain.goals.opinions import Brief, ChecklistOpinion, PageOpinion
from goalgraph.domain.goals.page import Page
from goalgraph.domain.goals.suggestions import Query
from goalgraph.domain.goals.wrap_up import Evidence, WrapUpOpinion
from goalgraph.domain.page_kind import Route, RoutePage
from goalgraph.judges.filing import Case, FilingJudge
from goalgraph.judges.local.asking import answer
from goalgraph.judges.local.checklist import write_checklist
from goalgraph.judges.local.claims import read_claims
from goalgraph.judges.local.filing import LocalFilingJudge
from goalgraph.judges.local.models import Models
from goalgraph.judges.local.page import Memo, judge_page, score_criteria
from goalgraph.judges.local.page_kind import route_page
from goalgraph.judges.local.wrap_up import conclude


@dataclass(frozen=True)
class LocalJudge:
    """Its models cannot read a rubric, so it follows the references in code and fitted weights."""

    models: Models
    name: str = "local"

    def write_checklist(self, brief: Brief, reference: str) -> ChecklistOpinion:
        return write_checklist(brief, self.models)

    def judge_page(
        self, brief: Brief, page: Page, reference: str, memo: Memo | None = None
    ) -> PageOpinion:
        return judge_page(brief, page, self.models, memo)

    def score_criteria(self, brief: Brief, page: Page, memo: Memo) -> PageOpinion:
        return score_criteria(brief, page, self.models, memo)

    def read_claims(self, brief: Brief, page: Page, reference: str) -> PageOpinion:
        options, claims = read_claims(brief, page, self.models)
        unscored = [0.0] * len(brief.criteria)
        return PageOpinion("high", 1.0, "", unscored, claims, options=options)

    def conclude(self, evidence: Evidence, reference: str) -> WrapUpOpinion:
        return conclude(evidence, self.models)

    def answer(self, inquiry: Inquiry, reference: str) -> AnswerOpinion:
        return answer(inquiry, self.models)

    def write_queries(self, goal_text: str, drafts: list[Query], reference: str) -> list[str]:
        return [draft.query for draft in drafts]

    def route_page(self, request: RoutePage, reference: str) -> Route:
        return route_page(request)

    def filing(self, case: Case) -> FilingJudge:
        return LocalFilingJudge(case, self.models)
