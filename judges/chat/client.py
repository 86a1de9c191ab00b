"""Gets a valid answer out of a chat model, or says why there is none.

Each way of failing has its own remedy and its own allowance, so the tries are bounded.
"""

import logging
import random
from collections import Counter
from dataclasses import dataclass, field, replace
from threading import Lock
from time import sleep
from typing import Any

from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AIMessage

from goalgraph.domain.errors import ModelError
from goalgraph.domain.settings import ChatSettings
from goalgraph.domain.text import shorten
from goalgraph.domain.token_use import TokenUse
from goalgraph.judges.chat.dialect import Dialect, Format
from goalgraph.judges.chat.endpoint import connect
from goalgraph.judges.chat.failures import MOST_CHARS_QUOTED, CallError
from goalgraph.judges.chat.line import Line
from goalgraph.judges.chat.messages import explain
from goalgraph.judges.chat.question import Answered, Question, inert
from goalgraph.judges.chat.replies import (
    Answer,
    BadReplyError,
    CutOffError,
    EmptyReplyError,
    read_answer,
    refusal,
)
from goalgraph.judges.chat.tokens import clip, count_tokens, fills_a_context, was_cut

logger = logging.getLogger(__name__)

RETRIES = {"wait": 3, "timeout": 1, "overflow": 4, "reply": 2}
FIRST_WAIT = 0.5
LONGEST_WAIT = 60
LEAST_ROOM = 200


@dataclass
class _Attempt:
    """How a question is put next, and what it has cost so far."""

    dialect: Dialect
    room: int
    timeout: float
    used: int = 0
    """The tokens that the material took last time."""
    note: str = ""
    empty_replies: int = 0
    is_size_a_guess: bool = False
    token_use: TokenUse = field(default_factory=TokenUse)
    retries: Counter[str] = field(default_factory=Counter)

    def may_retry(self, remedy: str) -> bool:
        self.retries[remedy] += 1
        return self.retries[remedy] <= RETRIES[remedy]

    @property
    def suspects_json_mode(self) -> bool:
        """Some servers accept a JSON mode, and then send nothing whenever it is on."""
        return self.empty_replies == RETRIES["reply"]

    def shrink(self) -> None:
        self.room = max(self.used // 2, LEAST_ROOM)


class ChatClient:
    """Threads may share one. It remembers what its server refused, and how much it could take."""

    def __init__(self, settings: ChatSettings, model: BaseChatModel | None = None) -> None:
        self._settings = settings
        self._line = Line(connect(settings) if model is None else model)
        self._lock = Lock()
        self._dialect = self._line.richest_dialect
        # The settings' default suits the server that they name, which a caller's model may not use.
        asked = (
            settings.environment.max_input_tokens
            if settings.environment
            else settings.max_input_tokens
        )
        self._budget = (
            settings.max_input_tokens if model is None else asked or self._line.profile.input_tokens
        )
        self._most_tokens = self._budget
        self._telling_counts: set[int] = set()

    @property
    def model_name(self) -> str:
        return self._line.model_name

    @property
    def max_input_tokens(self) -> int:
        """The budget in force, after any shrinking."""
        return self._most_tokens

    @property
    def dialect(self) -> Dialect:
        return self._dialect

    def ask(self, question: Question[Answer]) -> Answered[Answer]:
        """Raises ModelError, which names the cause and the setting that would mend it."""
        timeout = question.timeout or self._settings.timeout
        attempt = _Attempt(self._dialect, self._room_for(question), timeout)
        while True:
            room = attempt.room - count_tokens(attempt.note)
            material = question.material(room) + attempt.note
            attempt.used = count_tokens(material)
            try:
                reply = self._line.call(question, material, attempt.dialect, timeout)
                attempt.token_use += _token_use(reply)
                self._check_all_was_read(f"{question.instructions}\n{material}", reply, attempt)
                if not attempt.suspects_json_mode:
                    self._remember(attempt, question)
                answer = self._read(reply, question)
                self._remember(attempt, question)  # a suspicion counts once an answer proves it
                return Answered(answer, attempt.token_use, room)
            except CallError as failure:
                if not _recover(attempt, failure):
                    raise ModelError(explain(failure, self._line.model, timeout)) from None
            except BadReplyError as fault:
                self._send_back(attempt, fault)

    def _room_for(self, question: Question[Any]) -> int:
        fixed, budget = question.fixed_tokens, self._budget
        if fixed + LEAST_ROOM > budget:
            raise ModelError(
                f"The instructions take about {fixed} of the {budget} input tokens allowed, which "
                "leaves no room for the material. Raise GOALGRAPH_MAX_INPUT_TOKENS."
            )
        return max(self._most_tokens - fixed, LEAST_ROOM)

    def _check_all_was_read(self, prompt: str, reply: AIMessage, attempt: _Attempt) -> None:
        if not self._line.profile.may_cut_prompts:
            return
        read = _token_use(reply).input_tokens
        if not was_cut(prompt, read):
            if not fills_a_context(read) or attempt.used <= LEAST_ROOM:
                return
            # One such count may be chance, and must not shorten every later prompt.
            attempt.is_size_a_guess = read not in self._telling_counts
            self._telling_counts.add(read)
        raise CallError("truncated", f"it read only {read} tokens")

    def _remember(self, attempt: _Attempt, question: Question[Any]) -> None:
        with self._lock:
            self._dialect &= attempt.dialect
            if attempt.retries["overflow"] and not attempt.is_size_a_guess:
                self._most_tokens = min(self._most_tokens, question.fixed_tokens + attempt.room)

    def _read(self, reply: AIMessage, question: Question[Answer]) -> Answer:
        if said := refusal(reply):
            raise ModelError(
                f"{self.model_name} refused to answer ({self._quoted(said)}). Try another model."
            )
        return read_answer(reply, question.schema, self._line.secrets)

    def _send_back(self, attempt: _Attempt, fault: BadReplyError) -> None:
        said = self._quoted(str(fault))
        is_cut_off = isinstance(fault, CutOffError)
        if not attempt.may_retry("reply"):
            remedy = (
                "Raise the server's limits on context and output" if is_cut_off else "Try again"
            )
            raise ModelError(
                f"{self.model_name} gave no valid answer in {attempt.retries['reply']} tries. "
                f"The last one failed: {said}. {remedy}, or use a stronger model."
            ) from None
        advice = "Answer again, more briefly." if is_cut_off else "Answer again, in the given form."
        attempt.note = (
            f"\n\nYour last answer failed: {clip(inert(said), LEAST_ROOM // 3)}. {advice}"
        )
        attempt.empty_replies += isinstance(fault, EmptyReplyError)
        if attempt.suspects_json_mode:
            attempt.dialect = replace(attempt.dialect, format=Format.TEXT)
        if is_cut_off:  # input and output share the context, and less material needs fewer words
            attempt.room = max(attempt.room * 3 // 4, LEAST_ROOM)

    def _quoted(self, text: str) -> str:
        return shorten(self._line.secrets.hide_in_error(text), MOST_CHARS_QUOTED).rstrip(".")


def _recover(attempt: _Attempt, failure: CallError) -> bool:
    """Prepare the next try, if there should be one."""
    match failure.cause:
        case "format" | "bounds" | "temperature" | "system_role" | "rejected":
            plainer = attempt.dialect.plainer(failure.cause)
            attempt.dialect = plainer or attempt.dialect
            return plainer is not None
        case "overflow" | "truncated" if attempt.used > LEAST_ROOM and attempt.may_retry(
            "overflow"
        ):
            attempt.shrink()
            return True
        case "timeout":
            return attempt.may_retry("timeout")
        case "busy" | "unreachable" | "garbled" if attempt.may_retry("wait"):
            return _wait(failure, attempt.retries["wait"])
    return False


def _wait(failure: CallError, retry: int) -> bool:
    # Spread out, or pages that were refused together would all come back together.
    backoff = FIRST_WAIT * 2 ** (retry - 1) * random.uniform(1, 1.5)
    seconds = max(failure.retry_after or 0, backoff)
    if seconds > LONGEST_WAIT:
        return False
    logger.info("The model did not answer (%s). Trying again in %.1f s.", failure, seconds)
    sleep(seconds)
    return True


def _token_use(reply: AIMessage) -> TokenUse:
    if not (reported := reply.usage_metadata):
        return TokenUse(calls=1)
    return TokenUse(
        calls=1, input_tokens=reported["input_tokens"], output_tokens=reported["output_tokens"]
    )
