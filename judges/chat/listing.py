"""The models that a server offers."""

import openai

from goalgraph.domain.errors import ModelError
from goalgraph.domain.settings import ChatSettings
from goalgraph.judges.chat.endpoint import connect
from goalgraph.judges.chat.failures import diagnose
from goalgraph.judges.chat.messages import explain

LISTING_SECONDS = 15


def list_models(settings: ChatSettings) -> list[str]:
    endpoint = connect(settings)
    try:
        listed = endpoint.root_client.models.list(timeout=LISTING_SECONDS).data or []
        return sorted({endpoint.secrets.hide_in_answer(model.id) for model in listed})
    except (openai.OpenAIError, ValueError, TypeError, AttributeError) as error:
        failure = diagnose(error, endpoint.secrets)
    if failure.cause in ("key", "unreachable", "busy"):
        raise ModelError(explain(failure, endpoint, LISTING_SECONDS))
    raise ModelError(
        f"The model server at {endpoint.openai_api_base} lists no models ({failure}). Check that "
        "its address ends as it expects, usually in /v1, or name the model yourself."
    )
