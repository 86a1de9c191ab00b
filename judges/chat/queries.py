"""Has a model word the web searches for what a goal still lacks."""

from functools import cache, lru_cache
from typing import Annotated, Any

from pydantic import BaseModel, create_model

from goalgraph.domain.goals.suggestions import Query
from goalgraph.domain.text import one_line, shorten
from goalgraph.judges.chat.briefing import describe_goal
from goalgraph.judges.chat.client import ChatClient
from goalgraph.judges.chat.page_answer import text_field
from goalgraph.judges.chat.question import Question, inert
from goalgraph.judges.chat.tokens import clip_all

MAX_QUERY_CHARS = 150
MOST_QUERIES = 20

_PURPOSES = {
    "constraint": "whether {candidate} meets the constraint: {criterion}",
    "conflict": "a primary source on {candidate}, where pages disagree on: {criterion}",
    "source": "an independent review of {candidate}",
    "case_against": "the case against {candidate}",
    "cell": "how {candidate} does on: {criterion}",
    "criterion": "a page that goes into: {criterion}",
}


def write_queries(
    goal_text: str, drafts: list[Query], reference: str, client: ChatClient
) -> list[str]:
    wanted = tuple(_PURPOSES[d.purpose].format(**dict(d)) for d in drafts[:MOST_QUERIES])
    written = _ask(goal_text, wanted, reference, client) if wanted else []
    queries = dict(enumerate(shorten(one_line(query), MAX_QUERY_CHARS) for query in written))
    return [queries.get(place) or draft.query for place, draft in enumerate(drafts)]


@lru_cache(maxsize=32)  # a dashboard asks again after changes that leave the needs as they were
def _ask(goal_text: str, wanted: tuple[str, ...], reference: str, client: ChatClient) -> list[str]:
    def material(room: int) -> str:
        lines = enumerate(clip_all(list(map(inert, wanted)), room // 2), 1)
        goal = describe_goal(goal_text, [], room // 2)
        return "\n".join([goal, "Wanted:", *(f"{number}. {line}" for number, line in lines)])

    answer = client.ask(Question(_answer(len(wanted)), reference, material)).answer
    return list(answer.model_dump().values())


@cache
def _answer(count: int) -> type[BaseModel]:
    query = Annotated[str, text_field("search", MAX_QUERY_CHARS)]
    fields: dict[str, Any] = {str(number): (query, ...) for number in range(1, count + 1)}
    return create_model("Queries", **fields)
