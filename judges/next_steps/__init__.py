"""What to read next: searches, unread links, and criteria that the checklist lacks."""

from collections.abc import Sequence

from goalgraph.domain.errors import ModelError
from goalgraph.domain.goals.conclusion import Evidence
from goalgraph.domain.goals.page import Page
from goalgraph.domain.goals.session import Session
from goalgraph.domain.goals.suggestions import Query, Suggestions
from goalgraph.judges.next_steps.links import unread_links
from goalgraph.judges.next_steps.queries import drafted_queries
from goalgraph.judges.next_steps.themes import missing_themes
from goalgraph.judges.protocol import Judge

__all__ = ["queries_for", "suggest"]


def suggest(
    session: Session, evidence: Evidence, pages: Sequence[Page], judge: Judge, reference: str
) -> tuple[Suggestions, list[str]]:
    """With warnings. `pages` are those of the goal that were on its subject."""
    try:
        queries, warnings = queries_for(evidence, pages, judge, reference), []
    except ModelError as error:
        queries = drafted_queries(evidence, pages)
        warnings = [f"{error} The searches are made of the goal's own words instead."]
    open_criteria = [criterion.text for criterion in session.criteria if not criterion.covered]
    suggestions = Suggestions(
        goal_slug=session.goal_slug,
        queries=queries,
        links=unread_links(session, open_criteria, pages),
        new_criteria=missing_themes(session, pages),
    )
    return suggestions, warnings


def queries_for(
    evidence: Evidence, pages: Sequence[Page], judge: Judge, reference: str
) -> list[Query]:
    """For what could change the leading option, and then for each open criterion."""
    drafts = drafted_queries(evidence, pages)
    written = judge.write_queries(evidence.goal_text, drafts, reference)
    return [d.model_copy(update={"query": q}) for d, q in zip(drafts, written, strict=True)]
