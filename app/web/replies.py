"""Gives each reply its HTTP status, and each failure the contract's shape."""

from collections.abc import Mapping
from http import HTTPStatus

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from goalgraph.domain.errors import GoalGraphError, InvalidInputError
from goalgraph.domain.json_values import plain_json
from goalgraph.domain.plain_words import plain_words
from goalgraph.nodes.state import Json

STATUSES = {
    "invalid_input": HTTPStatus.BAD_REQUEST,
    "unauthorized": HTTPStatus.UNAUTHORIZED,
    "forbidden": HTTPStatus.FORBIDDEN,
    "goal_not_found": HTTPStatus.NOT_FOUND,
    "goal_finished": HTTPStatus.CONFLICT,
    "source_error": HTTPStatus.UNPROCESSABLE_ENTITY,
    "corrupt_workspace": HTTPStatus.INTERNAL_SERVER_ERROR,
    "internal_error": HTTPStatus.INTERNAL_SERVER_ERROR,
    "model_error": HTTPStatus.BAD_GATEWAY,
}


def dashboard_words(message: str) -> str:
    """For one who has buttons, and neither fields nor flags."""
    return plain_words(message).replace(" with --again", " again")


def response(reply: Json) -> JSONResponse:
    if error := reply.get("error"):
        return failure(error["code"], error["message"])
    return JSONResponse(reply)


def failure(
    code: str, message: str, status: int | None = None, headers: Mapping[str, str] | None = None
) -> JSONResponse:
    # A message may name a file, whose name need not be valid Unicode.
    reply = {"error": {"code": code, "message": plain_json(message)}}
    return JSONResponse(reply, status or STATUSES[code], headers)


def handle_failures(app: FastAPI) -> None:
    @app.exception_handler(GoalGraphError)
    async def ours(_: Request, error: GoalGraphError) -> JSONResponse:
        return response(error.reply())

    @app.exception_handler(RequestValidationError)
    async def bad_parameter(_: Request, error: RequestValidationError) -> JSONResponse:
        faults = (f"{fault['loc'][-1]}: {fault['msg']}" for fault in error.errors()[:3])
        return failure(InvalidInputError.code, f"{'; '.join(faults)}. Correct this and try again.")

    @app.exception_handler(HTTPException)
    async def bad_route(_: Request, error: HTTPException) -> JSONResponse:
        message = f"{error.detail}. See /docs."
        return failure(InvalidInputError.code, message, error.status_code, error.headers)

    @app.exception_handler(ClientDisconnect)
    async def hung_up(_: Request, __: ClientDisconnect) -> JSONResponse:
        """Nobody hears this, but it keeps a closed tab from being logged as a fault."""
        return failure(InvalidInputError.code, "The body was cut off. Send it again.")

    @app.exception_handler(Exception)
    async def our_fault(_: Request, error: Exception) -> JSONResponse:
        message = f"goalgraph failed with {type(error).__name__}. The server's log has the details."
        return failure("internal_error", message)
