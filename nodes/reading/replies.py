"""The replies for sources that are not judged."""

from collections.abc import Iterable

from goalgraph.nodes.state import Json
from goalgraph.sources.document import Obstacle

_SAVE_IT = "Open it in your browser, save the page once you can see its text, and read that file."
_ADVICE = {
    "login_or_blocked": "A login, paywall, consent page or bot check stands in place of the "
    f"content. {_SAVE_IT}",
    "needs_javascript": f"The page is empty without JavaScript. {_SAVE_IT}",
    "scanned_pdf": "The PDF is a scan, with no text. Run it through OCR, and read the result.",
    "no_text": "No text was found in the picture.",
}


def skipped_reply(reason: Obstacle, url: str) -> Json:
    return {"skipped": True, "reason": reason, "url": url, "message": _ADVICE[reason]}


def cancelled_reply(url: str) -> Json:
    message = "The batch was cancelled before this was read."
    return {"skipped": True, "reason": "cancelled", "url": url, "message": message}


def with_warnings(reply: Json, warnings: Iterable[str]) -> Json:
    together = list(dict.fromkeys([*warnings, *reply.get("warnings", ())]))
    return reply | {"warnings": together} if together else reply
