"""One call to a LangChain chat model, held to a deadline."""

from contextvars import copy_context
from dataclasses import dataclass
from functools import cached_property
from queue import Empty, SimpleQueue
from threading import Thread
from typing import Any

from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AIMessage, BaseMessage, HumanMessage, SystemMessage
from langchain_core.runnables import Runnable
from langchain_openai.chat_models.base import BaseChatOpenAI
from pydantic import SecretStr

from goalgraph.domain.model_servers import OTHER_LOCAL, Profile, profile_for
from goalgraph.judges.chat.dialect import Dialect, Format
from goalgraph.judges.chat.endpoint import Endpoint
from goalgraph.judges.chat.failures import CallError, diagnose
from goalgraph.judges.chat.forms import strict_schema
from goalgraph.judges.chat.question import Question
from goalgraph.judges.chat.secrets import Secrets


@dataclass(frozen=True)
class Line:
    model: BaseChatModel

    @property
    def model_name(self) -> str:
        names = (getattr(self.model, field, None) for field in ("model_name", "model", "model_id"))
        return next((n for n in names if n and isinstance(n, str)), type(self.model).__name__)

    @cached_property
    def secrets(self) -> Secrets:
        if isinstance(self.model, Endpoint):
            return self.model.secrets
        values = [value for _, value in self.model]
        keys = [value.get_secret_value() for value in values if isinstance(value, SecretStr)]
        return Secrets([*keys, *filter(None, map(_login_in, values))])

    @cached_property
    def profile(self) -> Profile:
        if isinstance(self.model, BaseChatOpenAI) and self.model.root_client:
            return profile_for(str(self.model.root_client.base_url))
        return OTHER_LOCAL

    @property
    def richest_dialect(self) -> Dialect:
        """Providers share no way to ask for JSON, so the others are asked in words alone."""
        if isinstance(self.model, BaseChatOpenAI):
            return Dialect(bounds=self.profile.takes_bounds)
        return Dialect(Format.TEXT, temperature="temperature" in type(self.model).model_fields)

    def call(
        self, question: Question[Any], material: str, dialect: Dialect, timeout: float
    ) -> AIMessage:
        """Raises CallError, whatever the model raised."""
        messages: list[BaseMessage] = [SystemMessage(question.instructions), HumanMessage(material)]
        if not dialect.system_role:
            messages = [HumanMessage(f"{question.instructions}\n\n{material}")]
        model, options = self._tuned(question, dialect), self._options(question, dialect, timeout)
        results: SimpleQueue[BaseMessage | Exception] = SimpleQueue()

        def work() -> None:
            # The base class's batch, since some models' own ignore return_exceptions.
            results.put(Runnable.batch(model, [messages], return_exceptions=True, **options)[0])

        # An HTTP timeout never fires while a server trickles bytes, and not every model has one.
        Thread(target=copy_context().run, args=[work], daemon=True).start()
        try:
            result = results.get(timeout=timeout)
        except Empty:
            raise CallError("timeout", "timed out") from None
        if isinstance(result, Exception):
            raise diagnose(result, self.secrets)
        if result.response_metadata.get("finish_reason") == "error":
            raise CallError("busy", "the model failed while it answered")
        return result if isinstance(result, AIMessage) else AIMessage(result.content)

    def _tuned(self, question: Question[Any], dialect: Dialect) -> BaseChatModel:
        """The model keeps its own temperature, unless the question or the server objects."""
        own = getattr(self.model, "temperature", None)
        wanted = own if question.temperature is None else question.temperature
        wanted = wanted if dialect.temperature else None
        return (
            self.model if wanted == own else self.model.model_copy(update={"temperature": wanted})
        )

    def _options(self, question: Question[Any], dialect: Dialect, timeout: float) -> dict[str, Any]:
        if not isinstance(self.model, BaseChatOpenAI):
            return {}
        # As a plain argument, response_format makes the OpenAI client parse the reply, and raise
        # on the very replies that need a closer look.
        body = dict(self.model.extra_body or {})
        kind = dialect.format.name.lower()
        details: dict[str, Any] = {}
        if dialect.format is Format.JSON_SCHEMA:
            schema = strict_schema(question.schema, bounds=dialect.bounds)
            details = {"name": "answer", "strict": True, "schema": schema}
        # LangChain has no public way to tell which of OpenAI's two APIs it will call.
        if self.model._use_responses_api(self.model.model_kwargs):
            body["text"] = {"format": {"type": kind, **details}}
            body.setdefault("store", bool(self.model.store))  # this API keeps prompts by default
        elif dialect.format is not Format.TEXT:
            body["response_format"] = {"type": kind} | ({kind: details} if details else {})
        return {"extra_body": body, "timeout": timeout}


def _login_in(value: object) -> str | None:
    """The password, if this is a URL with one."""
    if not isinstance(value, str) or "://" not in value:
        return None
    return value.partition("://")[2].rpartition("@")[0].rpartition(":")[2]
