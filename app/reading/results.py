"""What a batch tells its caller about each source."""

from goalgraph.domain.results import Report, Result
from goalgraph.nodes.state import Json
from goalgraph.sources.document import Obstacle

__all__ = ["Report", "Result", "skipped_reply", "with_warnings"]

_SAVE_IT = "Open it in your browser, save the page once you can see its text, and read that file."
_ADVICE: dict[Obstacle, str] = {
    "login_or_blocked": "A login, paywall, consent page or bot check stands in place of the "
    f"content. {_SAVE_IT}",
    "needs_javascript": f"The page is empty without JavaScript. {_SAVE_IT}",
    "scanned_pdf": "The PDF is a scan, with no text. Run it through OCR, and read the result.",
}


def skipped_reply(reason: Obstacle, url: str) -> Json:
    return {"skipped": True, "reason": reason, "url": url, "message": _ADVICE[reason]}


def with_warnings(reply: Json, warnings: list[str]) -> Json:
    if "error" in reply or not warnings:
        return reply
    return reply | {"warnings": list(dict.fromkeys([*warnings, *reply.get("warnings", ())]))}
