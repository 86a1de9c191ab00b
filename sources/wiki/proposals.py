"""Asks GROWI where it would file a document: through its MCP server if there is one, or HTTP."""

from pydantic import BaseModel

from goalgraph.domain.errors import SourceError
from goalgraph.domain.filing.requests import Proposals
from goalgraph.domain.settings import Settings
from goalgraph.sources.wiki.growi_api import GrowiApi, quoted

MAX_BODY_UNITS = 100_000
ENGINE_TIMEOUT = 120
"""GROWI gives its engine 60 seconds, and then still answers."""
_TIE = "Name the wiki in GROWI_APP_NAME_1 and GROWI_BASE_URL_1"


class Suggested(BaseModel):
    suggestions: Proposals


def ask_growi(
    body: str, url: str | None, settings: Settings, *, is_named: bool = False
) -> tuple[Proposals, list[str]]:
    """The proposals, and any warnings. `is_named` if the request chose `url` for just this."""
    if not (url or settings.growi_mcp):
        return [], ["No proposals were given, and no GROWI was named to ask for its own."]
    warnings = []
    # Counted as JavaScript counts, which is never more than GROWI allows.
    sent = body.encode("utf-16-le")[: 2 * MAX_BODY_UNITS].decode("utf-16-le", "ignore")
    if sent != body:
        warnings.append(f"GROWI saw only the first {MAX_BODY_UNITS:,} characters, its limit.")
    reply = None
    if settings.growi_mcp:
        try:
            app = _app_at(url, settings, is_named) if url else None
            reply = _through_mcp(settings.growi_mcp, sent, app)
            if url and not app:
                warnings.append(f"The proposals are from the MCP server's default wiki. {_TIE}.")
        except SourceError as error:
            fault = f"The MCP server gave no proposals: {quoted(str(error), settings.growi_token)}"
            if not url:
                remedy = "Check GOALGRAPH_GROWI_MCP, or name the GROWI to ask over HTTP."
                raise SourceError(f"{fault}. {remedy}") from None
            warnings.append(f"{fault}. GROWI was asked over HTTP instead.")
    if reply is None:
        assert url
        api = GrowiApi(url, settings.growi_token)
        route = "/ai-tools/suggest-path"
        reply = api.ask("POST", route, Suggested, ENGINE_TIMEOUT, json={"body": sent})
    if reply.suggestions and all(proposal.is_memo for proposal in reply.suggestions):
        warnings.append(
            "GROWI proposed only its memo path. Its engine may have failed or timed out, "
            "which it does not report: see its log."
        )
    return reply.suggestions, warnings


def _app_at(url: str, settings: Settings, is_named: bool) -> str | None:
    """The MCP server's name for this wiki. Given none, it answers for its default one."""
    for name, address in settings.growi_apps:
        if address.lower().rstrip("/") == url.lower().rstrip("/"):
            return name
    if settings.growi_apps or is_named:
        raise SourceError(f"it is not known to serve this wiki. {_TIE}")
    return None


def _through_mcp(server: str, body: str, app: str | None) -> Suggested:
    try:
        from goalgraph.sources.wiki.growi_mcp import call_suggest_path
    except ModuleNotFoundError:
        raise SourceError("the MCP SDK is missing (in the clone: pip install '.[mcp]')") from None
    arguments = {"body": body} | ({"appName": app} if app else {})
    try:
        return Suggested.model_validate_json(call_suggest_path(server, arguments, ENGINE_TIMEOUT))
    except ValueError:
        raise SourceError("its answer holds no list of suggestions") from None
