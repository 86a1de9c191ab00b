"""The routes of the settings view. A key comes in here, and never goes out."""

from fastapi import APIRouter
from fastapi.responses import JSONResponse

from goalgraph.domain.json_values import plain_json
from goalgraph.domain.settings import ChatEnvironment
from goalgraph.judges.choosing import Candidate, Chooser
from goalgraph.web.backend import Backend, Shared
from goalgraph.web.replies import response

router = APIRouter(prefix="/api/model")


@router.get("", summary="Show the judge in force")
def in_force(backend: Shared) -> JSONResponse:
    """`judge` (`local` or `chat`), `model`, `url`, `label`, `has_key`, `max_input_tokens`, the
    variables that the choice is `overridden_by`, and the known `servers`."""
    return response(plain_json(_chooser(backend).in_force()))


@router.post("/list", summary="List a server's models")
async def list_models(candidate: Candidate, backend: Shared) -> JSONResponse:
    """`models`, by name."""
    models = await backend.job(lambda: _chooser(backend).models(candidate))
    return response(plain_json({"models": models}))


@router.post("/test", summary="Try a model")
async def test(candidate: Candidate, backend: Shared) -> JSONResponse:
    """Makes one small call, and stores nothing. `message` says what the server accepts."""
    return response({"message": await backend.job(lambda: _chooser(backend).test(candidate))})


@router.post("", summary="Choose the judge")
def save(candidate: Candidate, backend: Shared) -> JSONResponse:
    """Remembers it untested, for every door from the next request on. Replies as `GET` does."""
    _chooser(backend).save(candidate)
    return in_force(backend)


def _chooser(backend: Backend) -> Chooser:
    return Chooser(backend.runner.services.settings.chat.environment or ChatEnvironment.read())
