"""Finds secrets by the name that they stand under, or by their shape, and blanks them."""

import re
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

BLANK = "[redacted]"
SHORTEST_SECRET = 4
MOST_REMEMBERED = 2_000
LONGEST_CACHED_LINE = 1_000

_NAME = (
    r"(?:pass(?:word|wd|phrase|code)|pwd|secret|token|cookie|credential|authori[sz]ation|csrf|xsrf"
    r"|(?:api|access|private|site)[_ -]?key|sess(?:ion)?[_-]?(?:id|key)|session|signature|jwt"
    r"|nonce|bearer|(?<![a-z])(?:auth|sid|sig|otp|pin))s?"
)
_SECRET_KEY = re.compile(
    rf"(?:{_NAME}|storage)(?:[_ -]?(?:value|header|jar|string)s?)?$", re.IGNORECASE
)
_MENTION = re.compile(rf"{_NAME}|hidden", re.IGNORECASE)
_NAMING_KEYS = ("name", "type", "key", "id", "selector")
_VALUE_KEYS = ("value", "content", "sample_text")
_HINT = re.compile(
    "pass|pwd|secret|token|cookie|credential|auth|srf|key|sess|sig|jwt|nonce|bearer|basic|sid|otp"
    "|pin|storage|hidden"
)
"""Part of every name above, in lower case. It is far quicker to look for."""
# In each of these the first group is the secret.
_NAMED_SHAPES = (
    re.compile(r"(?i)\bcookie: {0,3}([^\s=]{1,100}=[^\n]+)"),
    re.compile(r"\b(?:[Bb]earer|Basic) (?=[\w.~+/-]{0,40}[\d=_.-][\w=])([\w.~+/=-]{6,})"),
    re.compile(rf"(?i){_NAME}[\"']? ?= ?[\"']?([^\s\"'&;,<>]+)"),
    re.compile(rf"(?i){_NAME}[\"']?(?::| is) ?[\"']([^\"'\n]{{1,200}})"),
    re.compile(
        rf"(?i){_NAME}(?::| is)? {{0,3}}(?<=[: ])(?=[^\s\d]{{0,40}}\d)([^\s\"'&;,<>]{{4,}})"
    ),
)
_BARE_SHAPES = (
    re.compile(r"//([^\s/?#]{1,500})(?=@)"),
    re.compile(r"[?&#](?i:key|code|state|ticket|saml\w{0,10})=([^\s\"'&#]+)"),
    # Under any name, a parameter that is one long run of letters and digits.
    re.compile(
        r"[?&]\w{1,40}=(?=[\w~-]{0,40}\d[A-Za-z]|[\w~-]{0,40}[A-Za-z]\d)([\w~-]{12,}+)(?!\.\w)"
    ),
    re.compile(r"(eyJ[\w-]{5,}(?:\.[\w-]*){0,2})"),
    re.compile(r"\b((?:[spr]k|gh[pousr]|xox[abp])[_-][\w-]{10,}|AKIA[A-Z\d]{12,})"),
    re.compile(
        r"(?<![^\W_])(?=[A-Za-z\d]{24})(?=[A-Za-z]{0,40}\d)(?=\d{0,40}[A-Za-z])([A-Za-z\d]+)"
    ),
)
_UNLIKE_PROSE = re.compile(r"[=_@-]|eyJ|AKIA|\d[A-Za-z]|[A-Za-z]\d")
_PIECES = re.compile(r"[\s;,]+")


@dataclass
class Redactor:
    """Remembers what it blanked, so that a secret is known again where it has lost its label."""

    _seen: set[str] = field(default_factory=set)

    def json(self, value: Any, *, secret: bool = False) -> Any:
        """Counts and flags stay, whatever their name: they say what the page has."""
        if isinstance(value, str):
            return self._blank(value) if secret and value else self._by_shape(value)
        if isinstance(value, list):
            return [self.json(entry, secret=secret) for entry in value]
        if not isinstance(value, dict):
            return value
        naming = " ".join(str(value[key]) for key in _NAMING_KEYS if key in value)
        holds_one = _names(_MENTION, naming) and "input" in str(value.get("selector", "input"))
        return {
            self._by_shape(key): self.json(
                entry,
                secret=(secret and key not in _NAMING_KEYS)
                or _is_secret_key(key)
                or (holds_one and key in _VALUE_KEYS),
            )
            for key, entry in value.items()
        }

    def text(self, text: str) -> str:
        for secret in sorted(self._seen, key=lambda secret: (-len(secret), secret)):
            text = text.replace(secret, BLANK)
        return self._by_shape(text)

    def _by_shape(self, text: str) -> str:
        return "\n".join(map(self._line, text.split("\n"))) if "\n" in text else self._line(text)

    def _line(self, line: str) -> str:
        if len(line) > LONGEST_CACHED_LINE or not _is_harmless(line):
            for shape in _shapes_for(line):
                line = shape.sub(self._blank_group, line)
        return line

    def _blank_group(self, match: re.Match[str]) -> str:
        return match[0][: match.start(1) - match.start()] + self._blank(match[1])

    def _blank(self, secret: str) -> str:
        # A header holds several: "a=1; b=2", "Bearer x", "user:password".
        pieces = [piece for piece in _PIECES.split(secret[:5_000]) if not piece.isalpha()]
        values = [re.split("[=:]", piece, maxsplit=1)[-1] for piece in pieces]
        for piece in (secret, *values):
            is_label = piece == BLANK or _MENTION.fullmatch(piece)
            if len(piece) >= SHORTEST_SECRET and len(self._seen) < MOST_REMEMBERED and not is_label:
                self._seen.add(piece)
        return BLANK


def _names(name: re.Pattern[str], text: str) -> bool:
    return bool(_HINT.search(text.lower()) and name.search(text))


def _is_secret_key(key: str) -> bool:
    return (_names if len(key) > LONGEST_CACHED_LINE else _names_again)(_SECRET_KEY, key)


_names_again = lru_cache(maxsize=1_024)(_names)


def _shapes_for(line: str) -> tuple[re.Pattern[str], ...]:
    named = _NAMED_SHAPES if _HINT.search(line.lower()) else ()
    return (*named, *_BARE_SHAPES) if _UNLIKE_PROSE.search(line) else named


@lru_cache(maxsize=4_096)
def _is_harmless(text: str) -> bool:
    """A probe repeats its keys, and is redacted more than once on its way."""
    return not any(shape.search(text) for shape in _shapes_for(text))
