"""Who may call LangGraph's server. `langgraph.json` names `auth`."""

import asyncio
from http import HTTPStatus
from ipaddress import ip_address
from typing import Any
from urllib.parse import urlsplit

from langgraph_sdk import Auth
from starlette.datastructures import Headers

from goalgraph.domain.settings import Settings
from goalgraph.web.credentials import Credentials

STUDIO_ORIGINS = ("https://smith.langchain.com", "https://eu.smith.langchain.com")
"""As in `http.cors`, which keeps other pages from reading replies but not from sending requests."""

auth = Auth()


@auth.authenticate
async def authenticate(scope: dict[str, Any]) -> str:
    return await asyncio.to_thread(identify, scope)  # the dev server forbids reading files here


def identify(scope: dict[str, Any]) -> str:
    """With GOALGRAPH_TOKEN, whoever bears it. Without, Studio and programs on this machine."""
    headers = Headers(raw=scope["headers"])
    host = headers.get("host", "")
    if headers.get("origin") not in (None, f"http://{host}", f"https://{host}", *STUDIO_ORIGINS):
        raise Auth.exceptions.HTTPException(HTTPStatus.FORBIDDEN, "Origin: only Studio is served.")
    if token := Settings.from_environment().token:
        if not Credentials(token).accepts(headers.get("authorization", "")):
            raise Auth.exceptions.HTTPException(
                HTTPStatus.UNAUTHORIZED, "Send `Authorization: Bearer TOKEN`, with GOALGRAPH_TOKEN."
            )
    elif not _is_local(host, scope.get("client")):
        raise Auth.exceptions.HTTPException(
            HTTPStatus.FORBIDDEN, "Only this machine is served, unless GOALGRAPH_TOKEN is set."
        )
    return "owner"


@auth.on
async def share_everything(ctx: Auth.types.AuthContext, value: Any) -> bool:
    """There is one user, so no thread is kept from whoever got in."""
    return True


def _is_local(host: str, client: tuple[str, int] | None) -> bool:
    """The name counts too, since a web site or a tunnel can point its own at loopback."""
    try:
        name = urlsplit(f"//{host}").hostname or ""
        is_our_name = name == "localhost" or ip_address(name).is_loopback
        return is_our_name and client is not None and ip_address(client[0]).is_loopback
    except ValueError:
        return False
