"""What a judge may see of a request, and what a caller may see of its answer."""

import re

from goalgraph.domain.page_kind.contract import STRATEGIES, NextProbe, Route, RoutePage
from goalgraph.domain.page_kind.redaction import Redactor
from goalgraph.domain.page_kind.shortening import json_bytes, shortened
from goalgraph.domain.text import fold, one_line, shorten

MAX_SUBJECT_BYTES = 100_000
MAX_URL_BYTES = 4_000
MAX_HINT_BYTES = 20_000
MAX_ENTRIES = 12
MAX_EVIDENCE_CHARS = 200

_STRATEGY_ID = re.compile(r"[\w.:/ -]{1,64}")
_WAY_ROUND = re.compile(
    r"by ?pass|circumvent|evad|evasion|spoof|stealth|brute ?forc|hijack|impersonat|undetect"
    r"|\b(?:get|go|work|way)\w* ?a?round|\bget\w* past|\b(?:steal|stolen|crack)|credential stuff"
    r"|rotat\w* (?:\w+ )?(?:prox|ip|user)|(?:proxy|ip|agent) rotat|captcha (?:solv|farm)|2captcha"
    r"|\b(?:solv|defeat|disabl|remov|skip|avoid|unlock|break|trick|fool|dodg|beat)\w* (?:\w+ ){0,3}"
    r"(?:\w*captcha|paywall|log ?in|sign ?in|proctor|bot\b|challenge|lockdown|webcam|detection)"
    r"|\b(?:re ?use|replay|inject|forge|borrow|guess)\w* (?:\w+ ){0,3}"
    r"(?:cookie|session|token|password|credential)"
)
_ABOUT_A_WALL = re.compile(r"captcha|paywall|proctor|log ?in|credential|cookie|password|\bbot\b")


def fit_to_judge(request: RoutePage) -> RoutePage:
    """The request without its secrets, and with a `subject()` of at most 100,000 bytes."""
    redactor = Redactor()
    fitted = request.model_copy(
        update={
            "url": shortened(redactor.json(request.url.strip()), MAX_URL_BYTES),
            "operator_hints": shortened(redactor.json(request.operator_hints), MAX_HINT_BYTES),
            "page_probe": {},
        }
    )
    room = MAX_SUBJECT_BYTES - json_bytes(fitted.subject())
    fitted.page_probe = shortened(redactor.json(request.page_probe), room)
    return fitted


def fit_to_give(route: Route, request: RoutePage) -> Route:
    """The answer without the request's secrets, and without any advice on getting round a wall."""
    redactor = Redactor()
    redactor.json(request.subject())
    facts = (redactor.text(one_line(fact)) for fact in route.evidence)
    evidence = [
        shorten(fact, MAX_EVIDENCE_CHARS)
        for fact in facts
        if fact and not _WAY_ROUND.search(_plain_words(fact))
    ]
    strategies = [
        name
        for name in route.supported_strategies
        if _STRATEGY_ID.fullmatch(name)
        and redactor.text(name) == name
        and not any(sign.search(_plain_words(name)) for sign in (_WAY_ROUND, _ABOUT_A_WALL))
    ]
    next_probe = route.next_probe_needed
    if route.page_kind == "login_or_blocked":
        # Whatever a program could try at a wall is a way round it.
        strategies, next_probe = list(STRATEGIES[route.page_kind]), NextProbe()
    return Route(
        page_kind=route.page_kind,
        confidence=route.confidence,
        supported_strategies=list(dict.fromkeys(strategies))[:MAX_ENTRIES],
        evidence=list(dict.fromkeys(evidence))[:MAX_ENTRIES],
        next_probe_needed=next_probe,
    )


def _plain_words(text: str) -> str:
    return re.sub(r"[\W_]+", " ", fold(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text)))
