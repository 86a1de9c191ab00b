"""Asks GROWI where it would file a document: through its MCP server if there is one, or HTTP."""

from pydantic import BaseModel

from goalgraph.domain.errors import SourceError
from goalgraph.domain.filing.requests import Proposals
from goalgraph.domain.settings import Settings
from goalgraph.sources.wiki.growi_api import GrowiApi, quoted

MAX_BODY_UNITS = 100_000
ENGINE_TIMEOUT = 120
"""GROWI gives its engine 60 seconds, and then still answers."""


class Suggested(BaseModel):
    suggestions: Proposals


def ask_growi(body: str, url: str | None, settings: Settings) -> tuple[Proposals, list[str]]:
    """The proposals, and any warnings."""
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
            reply = _through_mcp(settings.growi_mcp, sent)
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


def _through_mcp(server: str, body: str) -> Suggested:
    try:
        from goalgraph.sources.wiki.growi_mcp import call_suggest_path
    except ModuleNotFoundError:
        raise SourceError("the MCP SDK is missing (pip install 'goalgraph[mcp]')") from None
    try:
        return Suggested.model_validate_json(call_suggest_path(server, body, ENGINE_TIMEOUT))
    except ValueError:
        raise SourceError("its answer holds no list of suggestions") from None
