"""A report's own sentences, in each language that it can be written in."""

import tomllib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

from goalgraph.domain.text import one_line

LANGUAGES = ("en", "de", "es", "fr", "ja", "zh")
MOST_LISTED = 4


@dataclass(frozen=True)
class Frame:
    language: str

    def say(self, key: str, **slots: object) -> str:
        sentences = load_frame(self.language if self.language in LANGUAGES else "en")
        return sentences[key].format(**{name: one_line(str(v)) for name, v in slots.items()})

    def quoted(self, words: str) -> str:
        return self.say("quoted", words=words)

    def listed(self, items: Sequence[str]) -> str:
        if len(items) > MOST_LISTED:
            items = [
                *items[: MOST_LISTED - 1],
                self.say("more", count=len(items) - MOST_LISTED + 1),
            ]
        *first, last = items
        return self.say("and", first=self.say("comma").join(first), last=last) if first else last

    def paragraph(self, sentences: Sequence[str]) -> str:
        return self.say("space").join(filter(None, sentences))


@cache
def load_frame(language: str) -> dict[str, str]:
    path = files("goalgraph.domain.goals") / "data" / "frames" / f"{language}.toml"
    return tomllib.loads(path.read_text(encoding="utf-8"))
