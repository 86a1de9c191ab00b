"""The patterns in data/signs.toml."""

import re
import tomllib
from functools import cache, lru_cache
from importlib.resources import files

_WORD_BREAK = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])|(?<=[a-zA-Z]{2})(?=\d)")
_NOT_A_WORD = re.compile(r"[\W_]+")


@cache
def _tables() -> dict[str, dict[str, list[str]]]:
    return tomllib.loads(files(__package__).joinpath("data/signs.toml").read_text("utf-8"))


@cache
def sign(name: str) -> re.Pattern[str]:
    """`name` is TABLE.KEY."""
    table, key = name.split(".")
    return re.compile("|".join(_tables()[table][key]), re.IGNORECASE | re.MULTILINE)


@lru_cache(maxsize=4_096)
def shows(name: str, text: str) -> bool:
    return sign(name).search(text) is not None


@lru_cache(maxsize=1_024)
def as_words(name: str) -> str:
    """One form for `hasPasswordField`, `password_inputs` and `input[type="password"]`."""
    return _NOT_A_WORD.sub(" ", _WORD_BREAK.sub(" ", name)).strip().lower()
