"""The chat judge's jobs, behind the `Judge` protocol."""

from dataclasses import dataclass

from goalgraph.domain.goals.asking import AnswerOpinion, Inquiry
from goalgraph.domain.goals.opinions import Brief, ChecklistOpinion, PageOpinion
from goalgraph.domain.goals.page import Page
from goalgraph.domain.goals.suggestions import Query
from goalgraph.domain.goals.wrap_up import Evidence, WrapUpOpinion
from goalgraph.domain.page_kind import Route, RoutePage
from goalgraph.judges.chat.answer import answer
from goalgraph.judges.chat.checklist import write_checklist
from goalgraph.judges.chat.client import ChatClient
from goalgraph.judges.chat.filing import ChatFilingJudge
from goalgraph.judges.chat.page import judge_page
from goalgraph.judges.chat.page_kind import route_page
from goalgraph.judges.chat.queries import write_queries
from goalgraph.judges.chat.wrap_up import conclude
from goalgraph.judges.filing import Case, FilingJudge


@dataclass(frozen=True)
class ChatJudge:
    """Each job is a `Question` for the client, and code that makes an opinion of the answer."""

    client: ChatClient

    @property
    def name(self) -> str:
        return f"chat:{self.client.model_name}"

    def write_checklist(self, brief: Brief, reference: str) -> ChecklistOpinion:
        return write_checklist(brief, reference, self.client)

    def judge_page(self, brief: Brief, page: Page, reference: str) -> PageOpinion:
        return judge_page(brief, page, reference, self.client)

    def read_claims(self, brief: Brief, page: Page, reference: str) -> PageOpinion:
        return judge_page(brief, page, reference, self.client)

    def conclude(self, evidence: Evidence, reference: str) -> WrapUpOpinion:
        return conclude(evidence, reference, self.client)

    def answer(self, inquiry: Inquiry, reference: str) -> AnswerOpinion:
        return answer(inquiry, reference, self.client)

    def write_queries(self, goal_text: str, drafts: list[Query], reference: str) -> list[str]:
        return write_queries(goal_text, drafts, reference, self.client)

    def route_page(self, request: RoutePage, reference: str) -> Route:
        return route_page(request, reference, self.client)

    def filing(self, case: Case) -> FilingJudge:
        return ChatFilingJudge(case, self.client)
