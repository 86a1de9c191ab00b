"""suggest_next: says what to read now. It changes nothing."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from goalgraph.domain.errors import CorruptWorkspaceError
from goalgraph.domain.goals.page import Page
from goalgraph.domain.goals.requests import GoalReference
from goalgraph.domain.goals.session import Session
from goalgraph.judges.next_steps import suggest
from goalgraph.nodes.goals.target import Target
from goalgraph.nodes.services import Services
from goalgraph.nodes.state import Channels, State
from goalgraph.prompts import load_reference
from goalgraph.storage.goal_folder import GoalFolder
from goalgraph.storage.lookup import require_open_goal

MOST_PAGES = 50


def compute(state: State[GoalReference, Target], services: Services) -> Channels:
    slug = state.goal.slug
    session = require_open_goal(services.workspace.session(slug), slug)
    pages = islice(_latest_relevant_pages(services.workspace.folder(slug), session), MOST_PAGES)
    evidence = services.workspace.evidence(slug)
    reference = load_reference("suggest_next", services.settings.prompt_dir)
    suggestions, warnings = suggest(session, evidence, list(pages), services.judge, reference)
    return {"reply": suggestions.model_dump(), "warnings": warnings, "thread_goal": slug}


def _latest_relevant_pages(folder: GoalFolder, session: Session) -> Iterator[Page]:
    for record in reversed(session.pages):
        # Other clients keep no copy of a page, and a damaged one only makes advice thinner.
        with suppress(CorruptWorkspaceError):
            if record.relevance != "low" and (page := folder.page(record.url)):
                yield page
