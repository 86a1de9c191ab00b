"""What every judge can do."""

from typing import Protocol

from goalgraph.domain.goals.asking import AnswerOpinion, Inquiry
from goalgraph.domain.goals.opinions import Brief, ChecklistOpinion, PageOpinion
from goalgraph.domain.goals.page import Page
from goalgraph.domain.goals.suggestions import Query
from goalgraph.domain.goals.wrap_up import Evidence, WrapUpOpinion
from goalgraph.domain.page_kind import Route, RoutePage
from goalgraph.judges.filing import Case, FilingJudge


class Judge(Protocol):
    """`reference` is the operation's rubric from `goalgraph.prompts`.

    A judge that cannot answer raises `ModelError`.
    """

    @property
    def name(self) -> str:
        """Recorded in each event that this judge had a part in."""

    def write_checklist(self, brief: Brief, reference: str) -> ChecklistOpinion: ...

    def judge_page(self, brief: Brief, page: Page, reference: str) -> PageOpinion: ...

    def read_claims(self, brief: Brief, page: Page, reference: str) -> PageOpinion:
        """For text that is known to be relevant. Only the options and claims are used."""

    def conclude(self, evidence: Evidence, reference: str) -> WrapUpOpinion: ...

    def answer(self, inquiry: Inquiry, reference: str) -> AnswerOpinion: ...

    def write_queries(self, goal_text: str, drafts: list[Query], reference: str) -> list[str]:
        """A web search in place of each draft, which is made of the goal's own words."""

    def route_page(self, request: RoutePage, reference: str) -> Route: ...
    def filing(self, case: Case) -> FilingJudge: ...
