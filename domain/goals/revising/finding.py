"""Finds the part of a goal that a request names."""

from collections.abc import Iterable
from typing import Protocol

from goalgraph.domain.errors import InvalidInputError
from goalgraph.domain.goals.fold import Goal
from goalgraph.domain.goals.fold.checklist import Row
from goalgraph.domain.goals.fold.judgement import Judgement
from goalgraph.domain.text import fold, shorten

MOST_NAMED = 12
MOST_ECHOED_CHARS = 200


class Texts(Protocol):
    """The stored pages."""

    def text(self, url: str) -> str | None: ...


def not_among(field: str, given: str, kind: str, choices: Iterable[str]) -> InvalidInputError:
    listed = [repr(choice) for choice in choices]
    shown = "; ".join(listed[:MOST_NAMED]) + ("; …" if len(listed) > MOST_NAMED else "")
    return InvalidInputError(
        f"input.{field}: {shorten(given, MOST_ECHOED_CHARS)!r} is not {kind}, so nothing was "
        f"changed. {f'Use one of: {shown}.' if listed else 'The goal has none.'}"
    )


def row_named(text: str, rows: Iterable[Row], field: str = "criterion") -> Row:
    by_text = {fold(row.text): row for row in rows}
    if (row := by_text.get(fold(text))) is None:
        raise not_among(field, text, "on the checklist", (row.text for row in by_text.values()))
    return row


def candidate_named(name: str, goal: Goal, field: str = "candidate") -> str:
    if (found := goal.roster.name_of(name)) is None:
        raise not_among(field, name, "a candidate", (c.name for c in goal.session.candidates))
    return found


def page_at(url: str, goal: Goal, field: str = "url") -> Judgement:
    if (page := goal.page(url)) is None:
        latest = (record.url for record in reversed(goal.session.pages))
        raise not_among(field, url, "a page of this goal", latest)
    return page
