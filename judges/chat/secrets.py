"""Keeps keys and passwords out of what a server says, since servers echo them back."""

import re
from collections.abc import Iterable

HIDDEN = "[hidden]"
SHORTEST_SECRET = 4
TELLING_LENGTH = 12
"""So many characters in a row do not match a secret by chance."""


class Secrets:
    def __init__(self, values: Iterable[str | None] = ()) -> None:
        secrets = {value for value in values if value and len(value) >= SHORTEST_SECRET}
        self._long = _any_of(secret for secret in secrets if len(secret) >= TELLING_LENGTH)
        self._pieces = _any_of(
            secret[start : start + TELLING_LENGTH]
            for secret in secrets
            for start in range(max(len(secret) - TELLING_LENGTH, 0) + 1)
        )

    def hide_in_error(self, text: str) -> str:
        """Hides each word that holds a piece of a secret, for one may have been cut short."""
        spaced = self._pieces.sub("\0", text)
        return " ".join(HIDDEN if "\0" in word else word for word in spaced.split())

    def hide_in_answer(self, text: str) -> str:
        """Spares short keys: a local server's is often a plain word, such as "none"."""
        return self._long.sub(HIDDEN, text)


def _any_of(texts: Iterable[str]) -> re.Pattern[str]:
    longest_first = sorted(texts, key=len, reverse=True)
    return re.compile("|".join(map(re.escape, longest_first)) or "(?!)")
