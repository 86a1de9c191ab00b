"""The chat model that the settings name, on any OpenAI-compatible server."""

import logging
import warnings
from typing import Any

import httpx2
import openai
from langchain_core.outputs import ChatResult
from langchain_openai import ChatOpenAI
from pydantic import PrivateAttr, SecretStr

from goalgraph.domain.errors import ModelError
from goalgraph.domain.http import BAD_PROXY
from goalgraph.domain.model_servers import profile_for
from goalgraph.domain.settings import ChatSettings
from goalgraph.judges.chat.address import Address
from goalgraph.judges.chat.failures import diagnose
from goalgraph.judges.chat.secrets import Secrets

TEMPERATURE = 0.1
NO_KEY = "unset"
"""The OpenAI client insists on a key, even for a server that wants none."""


class Endpoint(ChatOpenAI):
    """Keeps the reasoning that other servers send, and keeps secrets from LangChain's tracers."""

    _secrets: Secrets = PrivateAttr(default_factory=Secrets)
    _is_stored: bool = PrivateAttr(default=False)

    @property
    def secrets(self) -> Secrets:
        return self._secrets

    @property
    def is_stored(self) -> bool:
        return self._is_stored

    def _generate(self, *args: Any, **kwargs: Any) -> ChatResult:
        try:
            return super()._generate(*args, **kwargs)
        except (openai.OpenAIError, ValueError) as error:
            failure = diagnose(error, self._secrets)
        raise failure  # out here, so that it has no link to the server's own words

    def _create_chat_result(
        self, response: dict[str, Any] | openai.BaseModel, generation_info: Any = None
    ) -> ChatResult:
        body = (
            response.model_dump(warnings=False)
            if isinstance(response, openai.BaseModel)
            else response
        )
        for choice in (isinstance(body, dict) and body.get("choices")) or ():
            # A gateway's provider failed after the 200 was sent. LangChain looks only at the top.
            if isinstance(choice, dict) and choice.get("error"):
                raise ValueError(choice["error"])
        result = super()._create_chat_result(response, generation_info)
        for generation, choice in zip(result.generations, body["choices"], strict=True):
            said = choice["message"]
            if reasoning := said.get("reasoning_content") or said.get("reasoning"):
                generation.message.additional_kwargs["reasoning_content"] = reasoning
        return result


def connect(settings: ChatSettings) -> Endpoint:
    """Sends nothing yet."""
    address = Address.parse(settings.base_url)
    key = _key(settings)
    secrets = Secrets([settings.api_key, *address.secrets])
    if address.query:
        logging.getLogger("httpx2").addFilter(_HideInLog(secrets))
    # LangChain's advice on a refused schema is for programmers, and the client steps down anyway.
    warnings.filterwarnings("ignore", ".*structured output feature", module="langchain_openai")
    # Credentials go to a client of our own, since tracers are shown the model's fields.
    try:
        client = openai.OpenAI(
            base_url=address.url,
            api_key=key,
            default_headers=address.headers,
            default_query=address.query,
            max_retries=0,
        )
        endpoint = Endpoint(
            model=settings.model or "",
            base_url=address.url,
            api_key=SecretStr(key),
            root_client=client,
            client=client.chat.completions,
            temperature=TEMPERATURE,
            disable_streaming=True,
            # LangChain goes by the model's name, which tells nothing on another server.
            use_responses_api=None if profile_for(address.url).has_responses_api else False,
        )
    except (ValueError, httpx2.InvalidURL):
        raise ModelError(BAD_PROXY) from None
    endpoint._secrets, endpoint._is_stored = secrets, settings.is_stored
    return endpoint


def _key(settings: ChatSettings) -> str:
    key = settings.api_key
    if key is None and settings.is_stored and (known := profile_for(settings.base_url)).needs_key:
        raise ModelError(
            f"{known.label} needs a key. Give one with `goalgraph model SERVER --key`."
        )
    if key is None and settings.base_url is None:
        raise ModelError(
            "GOALGRAPH_MODEL is set, but OPENAI_API_KEY is not. Set the key, set OPENAI_BASE_URL "
            "to a server that needs none, or unset GOALGRAPH_MODEL to judge on this machine."
        )
    if key and not (key.isascii() and key.isprintable()):
        name = "The key" if settings.is_stored else "OPENAI_API_KEY:"
        raise ModelError(f"{name} holds a character that no key has. Copy it again.")
    return key or NO_KEY


class _HideInLog(logging.Filter):
    """The HTTP client logs each request's URL, query and all."""

    def __init__(self, secrets: Secrets) -> None:
        super().__init__()
        self._secrets = secrets

    def filter(self, record: logging.LogRecord) -> bool:
        record.msg, record.args = self._secrets.hide_in_error(record.getMessage()), ()
        return True
