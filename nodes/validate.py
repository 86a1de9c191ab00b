"""validate: checks a request against its operation's contract."""

from typing import TYPE_CHECKING, Annotated, Any, Literal

from langgraph.channels import EphemeralValue
from pydantic import BaseModel, ValidationError
from typing_extensions import TypedDict

from goalgraph.domain.errors import InvalidInputError
from goalgraph.domain.json_values import plain_json
from goalgraph.domain.request_size import check_request_size
from goalgraph.nodes.operations import OPERATIONS
from goalgraph.nodes.state import Channels, Json, blank_request

if TYPE_CHECKING:
    OperationName = str
else:
    OperationName = Literal[tuple(OPERATIONS)]


class GraphInput(TypedDict, total=False):
    """The types give Studio its form. Nothing enforces them, so a bad request reaches validate."""

    # Ephemeral, or a request that left one out would inherit it from the thread's last.
    operation: Annotated[OperationName, EphemeralValue]
    input: Annotated[Json, EphemeralValue]


def validate(state: GraphInput) -> Channels:
    # Starts from blank, since the thread's last request may have been cut off half way.
    update = blank_request()
    try:
        update["operation_name"], update["request"] = checked_request(
            state.get("operation"), state.get("input")
        )
    except InvalidInputError as error:
        update["error"] = error.reply()
    return update


def checked_request(operation: Any, given: Any) -> tuple[str, Json]:
    name = _operation_name(operation)
    return name, _request(name, given)


def _operation_name(name: Any) -> str:
    if isinstance(name, str) and name in OPERATIONS:
        return name
    fault = "is required" if name is None else f"{str(name)[:80]!r} is unknown"
    raise InvalidInputError(f"operation: {fault}. Use one of: {', '.join(OPERATIONS)}.")


def _request(name: str, given: Any) -> Json:
    try:
        check_request_size(given)
        plain = plain_json({} if given is None else given)
        model: type[BaseModel] = OPERATIONS[name].request
        return model.model_validate(plain, strict=True).model_dump()
    except ValidationError as error:
        raise InvalidInputError.from_validation(error, "input") from error
    except ValueError as error:
        raise InvalidInputError(f"input: {error}. Send a JSON object.") from error
