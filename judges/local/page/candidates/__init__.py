"""The options for a goal that a page presents."""

from goalgraph.domain.goals.opinions import Brief
from goalgraph.domain.goals.page import Page
from goalgraph.domain.goals.session import Candidate
from goalgraph.judges.local.models import Models


def find_candidates(brief: Brief, page: Page, models: Models) -> list[Candidate]:
    """The goal's known options that the page's title names."""
    return [Candidate(name=name) for name in brief.candidate_names if name in page.title]
