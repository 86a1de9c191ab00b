"""Asks what kind of page a probe describes."""

import json
from functools import partial
from typing import Any

from goalgraph.domain.page_kind import Route, RoutePage
from goalgraph.domain.page_kind.rules import MAX_SUBJECT_BYTES
from goalgraph.domain.page_kind.shortening import json_bytes, shortened
from goalgraph.judges.chat.client import ChatClient
from goalgraph.judges.chat.question import Question, inert
from goalgraph.judges.chat.tokens import count_tokens

HIGHEST_TEMPERATURE = 2.0
"""A server refuses more, and would then be taken for one that refuses any."""


def _bound_lists(schema: dict[str, Any]) -> None:
    for key in ("supported_strategies", "evidence"):
        schema["properties"][key] |= {"maxItems": 5, "items": {"type": "string", "maxLength": 200}}


class RouteAnswer(Route, json_schema_extra=_bound_lists):
    """The bounds stop a weak model from running on."""


def route_page(request: RoutePage, reference: str, client: ChatClient) -> Route:
    question = Question(
        RouteAnswer,
        reference,
        partial(_material, request.subject()),
        temperature=min(request.temperature, HIGHEST_TEMPERATURE),
        timeout=request.timeout_sec,
    )
    return client.ask(question).answer


def _material(subject: dict[str, Any], room: int) -> str:
    size = json_bytes(subject)
    while True:
        text = inert(json.dumps(shortened(subject, size), ensure_ascii=False))
        excess = max(count_tokens(text) / room, len(text.encode()) / MAX_SUBJECT_BYTES)
        if excess <= 1:
            return text
        size = int(0.95 * size / excess)
