"""Has a model answer a question from numbered passages, as many as it has room for."""

import re
from collections.abc import Sequence
from itertools import chain, zip_longest
from typing import Annotated

from pydantic import BaseModel, Field

from goalgraph.domain.goals.asking import AnswerOpinion, Inquiry, Passage, Point
from goalgraph.domain.goals.names import name_key
from goalgraph.domain.limits import MAX_QUOTE_CHARS
from goalgraph.domain.text import shorten
from goalgraph.judges.chat.briefing import describe_goal
from goalgraph.judges.chat.client import ChatClient
from goalgraph.judges.chat.page_answer import Listed, Name, Words, list_field, text_field
from goalgraph.judges.chat.question import Question, inert
from goalgraph.judges.chat.tokens import clip, count_tokens

MOST_SENTENCES = 8
MOST_CITED = 3
MOST_OPTIONS = 20
MAX_TITLE_CHARS = 120
LINE_TOKENS = 6

_NUMBERS_IN_TEXT = re.compile(r"\s?\[\d+(?:, ?\d+)*\]")

Cites = Annotated[list[int], Listed, list_field(MOST_CITED, description="passage number")]


class PointAnswer(BaseModel):
    option: Words = text_field("an option's name, or empty", 80, default="")
    passages: Cites
    text: Words = text_field("one sentence", 400)


class QuestionAnswer(BaseModel):
    bearing: Cites
    is_answered: bool = Field(description="true or false")
    sentences: Annotated[list[PointAnswer], Listed] = list_field(MOST_SENTENCES)
    silent_on: Annotated[list[Name], Listed] = list_field(MOST_SENTENCES)


def answer(inquiry: Inquiry, reference: str, client: ChatClient) -> AnswerOpinion:
    question = Question(QuestionAnswer, reference, lambda room: _material(inquiry, room))
    answered = client.ask(question)
    said, shown = answered.answer, dict(enumerate(_shown(inquiry, answered.room), 1))
    candidates = inquiry.evidence.candidates
    names = {name_key(name): c.name for c in candidates for name in (*c.aliases, c.name)}

    def passages(numbers: Sequence[int]) -> list[Passage]:
        return [shown[n] for n in dict.fromkeys(numbers) if n in shown][:MOST_CITED]

    points = [
        # A number that was not shown leaves its sentence uncited, for the checks to refuse.
        Point(
            passages(each.passages) if set(each.passages) <= set(shown) else [],
            text=_NUMBERS_IN_TEXT.sub("", each.text)[:MAX_QUOTE_CHARS],
            option=names.get(name_key(each.option)),
        )
        for each in said.sentences[:MOST_SENTENCES]
        if said.is_answered and each.text.strip()
    ]
    silent = dict.fromkeys(names[key] for key in map(name_key, said.silent_on) if key in names)
    return AnswerOpinion(points, passages(said.bearing), list(silent), answered.token_use)


def _material(inquiry: Inquiry, room: int) -> str:
    lines, place = [_opening(inquiry, room)], None
    for number, passage in enumerate(_shown(inquiry, room), 1):
        if place is None or place.source_url != passage.source_url:
            lines.append(_page_line(passage))
            place = None
        if passage.heading and (place is None or place.heading != passage.heading):
            lines.append(_heading_line(passage))
        lines.append(f"[{number}] {_text(passage)}")
        place = passage
    return "\n".join([*lines, "", _closing(inquiry, room)])


def _shown(inquiry: Inquiry, room: int) -> list[Passage]:
    """The likeliest that fit, each page's together and in its own order."""
    left = room - count_tokens(f"{_opening(inquiry, room)}\n\n{_closing(inquiry, room)}")
    turns = chain.from_iterable(zip_longest(inquiry.passages, *inquiry.by_option.values()))
    pages: dict[str, list[Passage]] = {}
    for passage in dict.fromkeys(filter(None, turns)):
        others = pages.get(passage.source_url, [])
        lines = [_text(passage), _heading_line(passage), "" if others else _page_line(passage)]
        left -= count_tokens("\n".join(lines)) + LINE_TOKENS
        if left < 0:
            break
        pages[passage.source_url] = [*others, passage]
    return [p for page in pages.values() for p in sorted(page, key=lambda each: each.start)]


def _opening(inquiry: Inquiry, room: int) -> str:
    evidence = inquiry.evidence
    goal = describe_goal(evidence.goal_text, evidence.constraints, room // 10)
    names = "; ".join(inert(each.name) for each in evidence.candidates[:MOST_OPTIONS])
    return f"{goal}\nOptions: {clip(names, room // 20)}" if names else goal


def _closing(inquiry: Inquiry, room: int) -> str:
    return f"Question: {clip(inert(inquiry.question), room // 3)}"


def _page_line(passage: Passage) -> str:
    title, url = (shorten(inert(t), MAX_TITLE_CHARS) for t in (passage.title, passage.source_url))
    return f"\nPage: {title} ({url})"


def _heading_line(passage: Passage) -> str:
    return f"Under: {inert(passage.heading)}"


def _text(passage: Passage) -> str:
    """A table's rows and cells stay apart."""
    has_cells = "|" in passage.text or "\t" in passage.text
    return inert(passage.text.replace("\t", " | ").replace("\n", " ¶ " if has_cells else " "))
