"""Users' regular expressions: with the meaning they have in `re`, and with a time limit.

`re` cannot be interrupted off the main thread. The `regex` package can, but reads some patterns
its own way: to it `x{e}` asks for a fuzzy match, and `\\w` takes in other
characters. So `re` parses each pattern, and its tree is written out again in
terms that leave `regex` no choice.
"""

import re
import warnings
from collections.abc import Iterable
from functools import cache, lru_cache
from re import _parser  # type: ignore[attr-defined]
from typing import Any

import regex

SEARCH_SECONDS = 1.0
EXTRA_SECONDS_PER_MILLION_CHARS = 1
MAX_PATTERN_CHARS = 10_000
MAX_UNROLLED_SIZE = 100_000
"""`regex` compiles `x{n}` to n copies of x, and has no time limit while it does."""

_CATEGORIES = {"DIGIT": r"\p{Nd}", "SPACE": r"\s\x1c-\x1f", "WORD": r"\p{L}\p{N}_"}
_ASCII_CATEGORIES = {"DIGIT": "0-9", "SPACE": r"\t-\r\x20", "WORD": "0-9A-Za-z_"}
_POSIX_CLASS = re.compile(
    r"(?<!\\)\[[^\[\]]{0,80}(\[:(?:alnum|alpha|blank|x?digit|lower|upper|punct|space):\])"
)
_CASED_BELOW = 0x1F000
_REPEATS = {"MAX_REPEAT": "", "MIN_REPEAT": "?", "POSSESSIVE_REPEAT": "+"}

Node = tuple[Any, Any]


class PatternError(Exception):
    """A pattern that cannot give an answer. The message completes "it ..."."""


def search(pattern: str, text: str) -> regex.Match[str] | None:
    seconds = SEARCH_SECONDS + len(text) // 1_000_000 * EXTRA_SECONDS_PER_MILLION_CHARS
    try:
        return _compile(pattern).search(text, timeout=seconds, concurrent=True)
    except TimeoutError as error:
        raise PatternError(f"ran for more than {seconds:g} s") from error
    except MemoryError as error:
        raise PatternError("backtracked until it ran out of memory") from error


def count_groups(pattern: str) -> int:
    return _compile(pattern).groups


@lru_cache(maxsize=256)
def _compile(pattern: str) -> regex.Pattern[str]:
    if len(pattern) > MAX_PATTERN_CHARS:
        raise PatternError(f"is longer than {MAX_PATTERN_CHARS:,} characters")
    if "\b" in pattern:
        raise PatternError(r"holds a backspace: in JSON, a word boundary is written \\b")
    if posix := _POSIX_CLASS.search(pattern):
        # `re` takes it for a set of letters, so a forbidden pattern would quietly match nothing.
        raise PatternError(rf"holds {posix[1]}, which only grep knows: write \d, \s or [a-z]")
    try:
        with warnings.catch_warnings(action="ignore", category=FutureWarning):
            tree = _parser.parse(pattern)
            re.compile(pattern)  # finds the faults that parsing alone does not
        if _unrolled_size(tree) > MAX_UNROLLED_SIZE:
            raise PatternError(f"asks for more than {MAX_UNROLLED_SIZE:,} repetitions")
        return regex.compile(_written(tree, tree.state.flags), regex.V0, cache_pattern=False)
    except (re.error, regex.error, OverflowError, ValueError) as error:
        raise PatternError(f"is not a regular expression: {error}") from error
    except RecursionError as error:
        raise PatternError("is nested too deeply") from error


def _unrolled_size(part: Any) -> int:
    if not isinstance(part, tuple | list | _parser.SubPattern):
        return 0
    if isinstance(part, tuple) and getattr(part[0], "name", "") in _REPEATS:
        least, _, body = part[1]
        return (int(least) + 1) * max(_unrolled_size(body), 1)
    return isinstance(part, _parser.SubPattern) * len(part) + sum(map(_unrolled_size, part))


def _written(nodes: Iterable[Node], flags: int) -> str:
    return "".join(_structure(kind.name, value, flags) for kind, value in nodes)


def _structure(kind: str, value: Any, flags: int) -> str:
    match kind, value:
        case "BRANCH", (_, branches):
            return f"(?:{'|'.join(_written(branch, flags) for branch in branches)})"
        case "SUBPATTERN", (number, added, removed, body):
            kept = flags & ~re.ASCII if added & re.UNICODE else flags
            return f"({'' if number else '?:'}{_written(body, (kept | added) & ~removed)})"
        case "ATOMIC_GROUP", body:
            return f"(?>{_written(body, flags)})"
        case (("ASSERT" | "ASSERT_NOT"), (direction, body)):
            opening = ("<" if direction < 0 else "") + ("=" if kind == "ASSERT" else "!")
            return f"(?{opening}{_written(body, flags)})"
        case "GROUPREF_EXISTS", (number, yes, no):
            return f"(?({number}){_written(yes, flags)}|{_written(no or (), flags)})"
        case _, (least, most, body) if kind in _REPEATS:
            limit = "" if most == _parser.MAXREPEAT else most
            return f"(?:{_written(body, flags)}){{{least},{limit}}}{_REPEATS[kind]}"
    return _atom(kind, value, flags)


def _atom(kind: str, value: Any, flags: int) -> str:
    match kind:
        case "LITERAL":
            cases = _other_cases(_character(value), flags)
            return f"[{cases}]" if cases else _character(value)
        case "NOT_LITERAL":
            return f"[^{_character(value)}{_other_cases(_character(value), flags)}]"
        case "IN":
            return _one_of(value, flags)
        case "ANY":
            return "(?s:.)" if flags & re.DOTALL else "."
        case "AT":
            return _anchor(value.name, flags)
        case "GROUPREF":
            return rf"(?i:\g<{value}>)" if flags & re.IGNORECASE else rf"\g<{value}>"
        case "FAILURE":
            return "(?!)"
    raise PatternError(f"uses a construct that is not supported ({kind})")


def _one_of(members: list[Node], flags: int) -> str:
    listed, choices, negated = "", [], False
    for kind, value in members:
        match kind.name:
            case "NEGATE":
                negated = True
            case "LITERAL":
                listed += _character(value)
            case "RANGE":
                listed += "-".join(map(_character, value))
            case _:
                choices.append(_category(value.name, flags))
    if listed:
        listed += _other_cases(listed, flags)
        if negated and not choices:
            return f"[^{listed}]"
        choices.append(f"[{listed}]")
    either = f"(?:{'|'.join(choices)})"
    return f"(?:(?!{either})(?s:.))" if negated else either


def _category(name: str, flags: int) -> str:
    members = (_ASCII_CATEGORIES if flags & re.ASCII else _CATEGORIES)[name.rpartition("_")[2]]
    return f"[^{members}]" if "NOT_" in name else f"[{members}]"


def _anchor(name: str, flags: int) -> str:
    word = _category("WORD", flags)
    return {
        "AT_BEGINNING": "(?m:^)" if flags & re.MULTILINE else r"\A",
        "AT_END": "(?m:$)" if flags & re.MULTILINE else "$",
        "AT_BEGINNING_STRING": r"\A",
        "AT_END_STRING": r"\Z",
        "AT_BOUNDARY": f"(?(?<={word})(?!{word})|(?={word}))",
        "AT_NON_BOUNDARY": f"(?(?<={word})(?={word})|(?!{word}))",
    }[name]


def _character(code: int) -> str:
    return chr(code) if chr(code).isalnum() else rf"\U{code:08x}"


def _other_cases(listed: str, flags: int) -> str:
    """What `re` also takes for these characters when it ignores case."""
    if not flags & re.IGNORECASE:
        return ""
    return "".join(re.findall(f"[{listed}]", _cased_letters(), flags & (re.IGNORECASE | re.ASCII)))


@cache
def _cased_letters() -> str:
    return "".join(c for c in map(chr, range(_CASED_BELOW)) if c.lower() != c or c.upper() != c)
