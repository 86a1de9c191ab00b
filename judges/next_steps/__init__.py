"""What to read next. It goes by words alone, so it is quick, free, and the same for any judge."""

from collections.abc import Sequence

from goalgraph.domain.goals.attribution import NameIndex
from goalgraph.domain.goals.page import Page
from goalgraph.domain.goals.session import Session
from goalgraph.domain.goals.suggestions import Query, Suggestions
from goalgraph.judges.next_steps.links import unread_links
from goalgraph.judges.next_steps.queries import search_query, subject_words
from goalgraph.judges.next_steps.themes import missing_themes

__all__ = ["suggest"]


def suggest(session: Session, pages: Sequence[Page]) -> Suggestions:
    """`pages` are those of the goal that were on its subject."""
    uncovered = (criterion for criterion in session.criteria if not criterion.covered)
    open_criteria = [criterion.text for criterion in uncovered]
    subject = subject_words(_without_rivals(session), pages)
    return Suggestions(
        goal_slug=session.goal_slug,
        queries=[
            Query(criterion=text, query=search_query(text, subject)) for text in open_criteria
        ],
        links=unread_links(session, open_criteria, pages),
        new_criteria=missing_themes(session, pages),
    )


def _without_rivals(session: Session) -> str:
    """The goal less the options that it lists, so that no search favours the one most read of."""
    text = session.goal_text
    namings = NameIndex([candidate.name for candidate in session.candidates]).find(text)
    if len({naming.place for naming in namings}) < 2:
        return text
    for naming in reversed(namings):
        text = f"{text[: naming.start]},{text[naming.end :]}"
    return text if subject_words(text, []) else session.goal_text
