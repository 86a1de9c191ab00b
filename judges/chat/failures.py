"""Tells from a failed call what went wrong, and so what is worth trying next."""

import re
import tomllib
from collections.abc import Mapping
from contextlib import suppress
from functools import cache
from importlib.resources import files
from typing import Any, Literal

import openai
from langchain_core import exceptions as langchain

from goalgraph.domain.http import seconds_to_wait
from goalgraph.domain.text import one_line, shorten
from goalgraph.judges.chat.forms import BOUNDS
from goalgraph.judges.chat.secrets import Secrets

Cause = Literal[
    "key",
    "model",
    "quota",
    "moderation",
    "format",
    "bounds",
    "temperature",
    "system_role",
    "rejected",
    "overflow",
    "truncated",
    "busy",
    "unreachable",
    "timeout",
    "garbled",
    "other",
]

MOST_CHARS_READ = 4_000
MOST_CHARS_QUOTED = 300

# An error's own code or type says more than its status or its wording.
_BY_CODE: dict[str, Cause] = {
    "content_filter": "moderation",
    "content_policy_violation": "moderation",
    "context_length_exceeded": "overflow",
    "DeploymentNotFound": "model",
    "exceed_context_size_error": "overflow",
    "insufficient_quota": "quota",
    "invalid_api_key": "key",
    "invalid_prompt": "moderation",
    "model_not_found": "model",
    "ResponsibleAIPolicyViolation": "moderation",
}
_BY_STATUS: dict[int, Cause] = {
    400: "rejected",
    401: "key",
    402: "quota",
    403: "key",
    404: "model",
    408: "busy",
    409: "busy",
    413: "overflow",
    422: "rejected",
    429: "busy",
    501: "rejected",
}
# What a status means instead when it comes with these words.
_EXCEPTIONS: dict[tuple[int, str], Cause] = {
    (403, "moderation"): "moderation",
    (404, "can handle the requested parameters"): "format",
    (429, "request too large"): "overflow",
}
# LangChain gives every provider's errors these classes. The first that fits counts.
_BY_CLASS: dict[type[Exception], Cause] = {
    langchain.ContextOverflowError: "overflow",
    langchain.ModelAuthenticationError: "key",
    langchain.ModelPermissionDeniedError: "key",
    langchain.ModelNotFoundError: "model",
    langchain.ModelRateLimitError: "busy",
    langchain.ModelAPIError: "busy",
    langchain.ModelTimeoutError: "timeout",
    langchain.ModelConnectionError: "unreachable",
    langchain.IncompleteStreamError: "unreachable",
    openai.APITimeoutError: "timeout",
    openai.APIConnectionError: "unreachable",
    TimeoutError: "timeout",
    ConnectionError: "unreachable",
}
# What langchain-openai raises on a 200 that holds no chat completion.
_GARBLED = (ValueError, TypeError, LookupError, AttributeError)
_BOUND = re.compile(rf"\b(?:{'|'.join(BOUNDS)})\b", re.IGNORECASE)


class CallError(Exception):
    """A failed call, in words that are safe to show and to trace."""

    def __init__(self, cause: Cause, said: str, retry_after: float | None = None) -> None:
        super().__init__(said)
        self.cause: Cause = cause
        self.retry_after = retry_after


def diagnose(error: Exception, secrets: Secrets) -> CallError:
    if isinstance(error, CallError):
        return error
    response = getattr(error, "response", None)
    status = getattr(error, "status_code", None) or _body(error).get("code")
    status = status if isinstance(status, int) and 400 <= status < 600 else None
    cause = _coded(_body(error)) or _cause(error, status)
    if cause in ("format", "rejected") and _BOUND.search(_message(error)[:MOST_CHARS_READ]):
        cause = "bounds"
    if cause == "key":  # such a message often quotes both ends of the key
        return CallError(cause, f"HTTP {status}" if status else type(error).__name__)
    said = one_line(secrets.hide_in_error(_message(error)[:MOST_CHARS_READ]))
    said = shorten(f"HTTP {status}: {said}" if status else said, MOST_CHARS_QUOTED)
    return CallError(
        cause, said.rstrip(".: "), _wait(getattr(response, "headers", {}), _body(error))
    )


def _coded(body: dict[str, Any]) -> Cause | None:
    inner = body.get("innererror")
    codes = body.get("code"), body.get("type"), isinstance(inner, dict) and inner.get("code")
    return next(filter(None, (_BY_CODE.get(str(code)) for code in codes)), None)


def _cause(error: Exception, status: int | None) -> Cause:
    classed = next((cause for kind, cause in _BY_CLASS.items() if isinstance(error, kind)), None)
    if classed == "overflow":
        return classed
    text = f"{error} {getattr(error, 'body', '')}"[:MOST_CHARS_READ].lower()
    worded = next(
        (cause for cause, phrases in _complaints().items() if any(p in text for p in phrases)), None
    )
    if status is None:
        return classed or worded or ("garbled" if isinstance(error, _GARBLED) else "other")
    coded = _BY_STATUS.get(status, "busy" if status >= 500 else "other")
    # Statuses mislead: a 500 may refuse a parameter, and a 429 may be an empty account.
    if coded == "rejected" or (status >= 500 and worded not in ("key", "model")):
        return worded or coded
    excepted = (
        cause for (code, said), cause in _EXCEPTIONS.items() if code == status and said in text
    )
    return "quota" if worded == "quota" else next(excepted, coded)


def _body(error: Exception) -> dict[str, Any]:
    """The server's error object. One that came with a 200 is the argument of a ValueError."""
    bodies = (getattr(error, "body", None), *error.args)
    for given in bodies:
        body = given[0] if isinstance(given, list) and given else given  # Google sends a list
        if isinstance(body, dict):
            return body["error"] if isinstance(body.get("error"), dict) else body
    return {}


def _message(error: Exception) -> str:
    if isinstance(error, openai.APIConnectionError):
        root: BaseException = error
        while root.__cause__:
            root = root.__cause__
        return str(root) or error.message
    body = _body(error)
    message = body.get("message", getattr(error, "body", None))
    if not isinstance(message, str):
        return str(error) or type(error).__name__
    # A gateway says only that its provider failed, and passes the provider's words on apart.
    metadata = body.get("metadata")
    passed_on = metadata.get("raw") if isinstance(metadata, dict) else None
    return f"{message}: {passed_on}" if passed_on else message


def _wait(headers: Mapping[str, str], body: dict[str, Any]) -> float | None:
    """In seconds. Google gives it among the error's details, as "34.5s"."""
    details = body.get("details")
    for detail in details if isinstance(details, list) else ():
        with suppress(TypeError, KeyError, AttributeError):
            return seconds_to_wait(detail["retryDelay"].removesuffix("s"))
    return seconds_to_wait(headers.get("retry-after"), headers.get("date"))


@cache
def _complaints() -> dict[Cause, list[str]]:
    text = files(__package__).joinpath("data/complaints.toml").read_text(encoding="utf-8")
    return tomllib.loads(text)  # type: ignore[return-value]
