"""The revisions that concern a whole goal or a whole page."""

from goalgraph.domain.errors import InvalidInputError
from goalgraph.domain.goals import events
from goalgraph.domain.goals.fold import Goal
from goalgraph.domain.goals.requests import GoalReference
from goalgraph.domain.goals.revising.finding import Texts, page_at
from goalgraph.domain.goals.revising.requests import Rejudge, RemovePage, Undo, UpdateGoal
from goalgraph.domain.urls import page_key


def update_goal(goal: Goal, request: UpdateGoal, texts: Texts) -> events.GoalUpdated:
    session = goal.session
    is_reworded = request.goal_text not in (None, session.goal_text)
    has_new_limit = not set(request.constraints or ()) <= set(session.constraints)
    # Under the same goal, a low page stays low.
    pages = [p.record.url for p in goal.pages.values() if p.counts or is_reworded]
    return events.GoalUpdated(
        goal_text=request.goal_text,
        constraints=request.constraints,
        judge_again=pages if request.rejudge and (is_reworded or has_new_limit) else [],
    )


def rejudge(goal: Goal, request: Rejudge, texts: Texts) -> events.JudgingAsked:
    if request.urls is None:
        return events.JudgingAsked(judge_again=[page.url for page in goal.session.pages])
    urls = (page_at(url, goal, "urls").record.url for url in request.urls)
    return events.JudgingAsked(judge_again=list(dict.fromkeys(urls)))


def remove_page(goal: Goal, request: RemovePage, texts: Texts) -> events.PageRemoved | None:
    # A page that was removed, or whose reading was undone, can still be forgotten.
    for event in reversed(goal.events) if request.forget else ():
        for url in events.addresses(event):
            if page_key(url) == page_key(request.url):
                is_done = isinstance(event, events.PageRemoved) and event.forget
                return None if is_done else events.PageRemoved(url=url, forget=True)
    return events.PageRemoved(url=page_at(request.url, goal).record.url)


def undo(goal: Goal, request: Undo, texts: Texts) -> events.Undone:
    if request.revision not in (None, goal.revision):
        raise InvalidInputError(
            "The goal has changed since then, so nothing was undone. Look at it, and undo again."
        )
    if not goal.last_change:
        raise InvalidInputError("There is nothing to undo: the goal is as it was started.")
    return events.Undone(takes_back=[event.id for event in goal.last_change])


def reopen_goal(goal: Goal, request: GoalReference, texts: Texts) -> events.GoalReopened | None:
    return events.GoalReopened() if goal.session.finished else None
