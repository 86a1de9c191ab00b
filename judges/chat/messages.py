"""Tells the user why a call failed for good, and which setting would mend it."""

from math import ceil, isfinite

from langchain_core.language_models import BaseChatModel

from goalgraph.judges.chat.endpoint import Endpoint
from goalgraph.judges.chat.failures import CallError, Cause

_SENTENCES: dict[Cause, str] = {
    "key": "{server} denied access ({said}). Check {key}.",
    "model": "{server} has no such model ({said}). Check {model}, and that {url} ends as the "
    "server expects, usually in /v1.",
    "quota": "{server} says the account has no credit left ({said}). Add some, or change {key}.",
    "moderation": "{server} will not pass this text on to the model ({said}). Try another model.",
    "overflow": "{server} has too small a context, even for a shortened input ({said}). "
    "Raise its context size, or its limit on tokens a minute.",
    "truncated": "{server} drops part of the prompt, even of a shortened one ({said}). "
    "Raise its context size to 8192 or more: in Ollama, with OLLAMA_CONTEXT_LENGTH.",
    "busy": "{server} is busy or failing ({said}). Try again {when}.",
    "unreachable": "{server} cannot be reached ({said}). Check that it is running, and {url}.",
    "timeout": "{server} gave no reply in {timeout:g} s. Try again, or raise GOALGRAPH_TIMEOUT.",
    "garbled": "{server} sent no chat completion ({said}). Check {url}.",
}
_OTHERWISE = "{server} did not take the request ({said}). Check {model} and {url}."


def explain(failure: CallError, model: BaseChatModel, timeout: float) -> str:
    if isinstance(model, Endpoint):
        names = {
            "server": f"The model server at {model.openai_api_base}",
            "key": "OPENAI_API_KEY",
            "model": f"GOALGRAPH_MODEL ({model.model_name})",
            "url": "OPENAI_BASE_URL",
        }
        if model.is_stored:
            names |= {
                "key": "its key (`goalgraph model SERVER --key`)",
                "model": f"the name {model.model_name}",
                "url": "its address",
            }
    else:
        names = {
            "server": f"The server of the {type(model).__name__} that was passed in",
            "key": "its key",
            "model": "its model name",
            "url": "its URL",
        }
    wait = failure.retry_after
    when = f"in {ceil(wait)} s" if wait and isfinite(wait) else "later"
    sentence = _SENTENCES.get(failure.cause, _OTHERWISE)
    return sentence.format(**names, said=failure, when=when, timeout=timeout)
