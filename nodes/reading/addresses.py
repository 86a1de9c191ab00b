"""Which address a page is stored under, and whether the goal has it already."""

from goalgraph.domain.goals.evaluation import duplicate_reply
from goalgraph.domain.goals.events import find_page
from goalgraph.domain.goals.page import Page
from goalgraph.domain.text import fold
from goalgraph.nodes.reading.batch import Draft, Plan
from goalgraph.nodes.state import Json
from goalgraph.storage.workspace import Workspace

SAME_PAGE_SHARE = 0.8
"""Of the shorter text's runs of characters. Two saves of one page share at least this much."""
RUN_CHARS = 12


def already_read(workspace: Workspace, slug: str, url: str) -> Json | None:
    session = workspace.session(slug)
    earlier = session and find_page(session, url)
    return duplicate_reply(url, earlier) if earlier else None


def settle_address(draft: Draft, plan: Plan, workspace: Workspace) -> None:
    """Gives the draft's page its final address, or the draft the reply for a duplicate."""
    page = draft.page
    if page is None or not (draft.redirected_to or draft.own_url):
        return
    session = workspace.session(plan.slug)
    if session is None:
        return
    if draft.redirected_to and (earlier := find_page(session, draft.redirected_to)):
        if plan.again:
            page.url = earlier.url
        else:
            draft.reply, draft.calls = duplicate_reply(page.url, earlier), []
    elif draft.own_url and (find_page(session, draft.own_url) or _is_taken(workspace, plan, page)):
        page.url = draft.own_url
        draft.own_url, draft.reply, draft.calls = None, None, []


def has_changed(workspace: Workspace, slug: str, page: Page) -> bool:
    stored = stored_page(workspace, slug, page.url)
    return stored is not None and stored.extracted_text.split() != page.extracted_text.split()


def stored_page(workspace: Workspace, slug: str, url: str) -> Page | None:
    session = workspace.session(slug)
    earlier = session and find_page(session, url)
    return workspace.folder(slug).page(earlier.url) if earlier else None


def _is_taken(workspace: Workspace, plan: Plan, page: Page) -> bool:
    """Whether another page is stored under this one's canonical link, as on a careless site."""
    stored = stored_page(workspace, plan.slug, page.url)
    if stored is None:
        return False
    if fold(stored.title) != fold(page.title):
        return stored.extracted_text.split() != page.extracted_text.split()
    ours, theirs = _runs(page.extracted_text), _runs(stored.extracted_text)
    return not plan.again and len(ours & theirs) < SAME_PAGE_SHARE * min(len(ours), len(theirs))


def _runs(text: str) -> set[str]:
    folded = fold(text)
    return {folded[at : at + RUN_CHARS] for at in range(max(1, len(folded) - RUN_CHARS + 1))}
