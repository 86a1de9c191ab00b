"""Finds the answer in a model's reply. Broken JSON is never repaired."""

import json
import re
from collections.abc import Iterator
from typing import Any, TypeVar

from langchain_core.messages import BaseMessage
from pydantic import BaseModel, ValidationError

from goalgraph.domain.errors import describe_faults
from goalgraph.domain.json_values import parse_json
from goalgraph.judges.chat.secrets import Secrets

Answer = TypeVar("Answer", bound=BaseModel)

_THOUGHTS_END = re.compile(r"</think(?:ing)?>")
_THOUGHTS_START = re.compile(r"\s*<think(?:ing)?>")
_THOUGHTS = re.compile(r"<(think(?:ing)?)>.*?</\1>|\A<think(?:ing)?>.*", re.DOTALL)
_OBJECT_START = re.compile(r'\{\s*(?:"|\}|\Z)')
_STRING_OR_BRACE = re.compile(r'"(?:[^"\\]|\\.?)*+"?|[{}]', re.DOTALL)


class BadReplyError(Exception):
    """Says what is wrong with a reply, in words that a model can act on."""


class CutOffError(BadReplyError):
    def __init__(self) -> None:
        super().__init__("it was cut off before its end")


class EmptyReplyError(BadReplyError):
    def __init__(self) -> None:
        super().__init__("it was empty")


def refusal(reply: BaseMessage) -> str | None:
    """The model's words if it declined to answer."""
    if said := reply.additional_kwargs.get("refusal"):
        return str(said)
    return "no reason given" if _ending(reply) in ("refusal", "content_filter") else None


def read_answer(reply: BaseMessage, schema: type[Answer], secrets: Secrets) -> Answer:
    """The last object that fits the schema, since a draft comes before the answer."""
    if _ending(reply) in ("length", "max_tokens"):
        raise CutOffError
    text = str(reply.text).strip() or _reasoning(reply)
    if not text:
        raise EmptyReplyError
    fault, longest = "it held no JSON object", 0
    for written in reversed(list(_objects(_after_thoughts(text)))):
        try:
            value = _without_thoughts(parse_json(written))
            plain = secrets.hide_in_answer(json.dumps(value, ensure_ascii=False))
            return schema.model_validate_json(plain)
        except ValidationError as error:
            found = describe_faults(error)
        except ValueError as error:
            found = f"it was not valid JSON ({error})"
        if len(written) > longest:
            fault, longest = found, len(written)
    raise BadReplyError(fault)


def _ending(reply: BaseMessage) -> str:
    keys = ("normalized_finish_reason", "finish_reason", "stop_reason", "done_reason")
    return str(next(filter(None, map(reply.response_metadata.get, keys)), "")).lower()


def _reasoning(reply: BaseMessage) -> str:
    """Some servers file the whole reply under reasoning."""
    thoughts = (b.get("reasoning", "") for b in reply.content_blocks if b["type"] == "reasoning")
    return str(reply.additional_kwargs.get("reasoning_content") or "".join(thoughts)).strip()


def _after_thoughts(text: str) -> str:
    """The opening tag may be missing: some chat templates write it themselves."""
    if not text.startswith(("{", "```")) and (end := _THOUGHTS_END.search(text)):
        return text[end.end() :]
    if _THOUGHTS_START.match(text):
        raise CutOffError
    return text


def _without_thoughts(value: Any) -> Any:
    """A model that is held to a schema from its first token thinks inside a string instead."""
    match value:
        case str() if "<think" in value:
            return _THOUGHTS.sub("", value.lstrip()).strip()
        case list():
            return [_without_thoughts(item) for item in value]
        case dict():
            return {key: _without_thoughts(item) for key, item in value.items()}
    return value


def _objects(text: str) -> Iterator[str]:
    """The outermost objects. One left open spoils the reply, whatever stands in or before it."""
    position = 0
    while opening := _OBJECT_START.search(text, position):
        depth = 0
        for token in _STRING_OR_BRACE.finditer(text, opening.start()):
            depth += {"{": 1, "}": -1}.get(token[0], 0)
            if depth == 0:
                position = token.end()
                break
        else:
            raise CutOffError
        yield text[opening.start() : position]
