"""Questions on the labelled decisions, with where their answers stand."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache

from labelled_decisions import SET_ASIDE, WRITTEN_CLAIMS, Decision

QUESTIONS_SET_ASIDE = SET_ASIDE | {
    *("office-chair", "phone-plan", "rain-jacket", "self-storage"),
    *("banque", "kuandai", "suihanki", "waschmaschine"),
}
ENOUGH_CHARS = 20


@dataclass(frozen=True)
class Place:
    url: str
    start: int
    end: int

    def __len__(self) -> int:
        return self.end - self.start

    def part(self, text: str, words: str) -> "Place":
        start = self.start + text.index(words)
        return Place(self.url, start, start + len(words))

    def holds(self, answers: Iterable["Place"]) -> bool:
        """At least half of one."""
        return any(2 * self._shared(answer) >= len(answer) for answer in answers)

    def says(self, answers: Iterable["Place"]) -> bool:
        """Of a sentence, which may be one of several in a labelled quote."""
        return any(self._shared(a) >= min(ENOUGH_CHARS, len(a), len(self)) for a in answers)

    def _shared(self, other: "Place") -> int:
        return (
            min(self.end, other.end) - max(self.start, other.start) if self.url == other.url else 0
        )


@dataclass(frozen=True)
class Question:
    text: str
    answers: dict[str | None, list[Place]]
    """For each option, or else under None. Empty where the pages do not say."""


def questions_of(decision: Decision) -> list[Question]:
    pages, questions = decision.labels["pages"], []
    for row in decision.labels.get("questions", []):
        on = [] if row["page"] is None else [pages[row["page"]]]
        questions.append(Question(row["question"], {None: _places(on, row.get("quote"))}))
    for line in _written().get(decision.id, []):
        text, *labels = line.split(" | ")
        answers: dict[str | None, list[Place]] = {}
        for option, _, words in (label.rpartition("=") for label in labels or [""]):
            answers.setdefault(option or None, []).extend(_places(pages, words))
        questions.append(Question(text, answers))
    return questions


def _places(pages: list[dict[str, str]], words: str | None) -> list[Place]:
    return [
        Place(page["url"], *found.span())
        for page in pages
        if words
        for found in re.finditer(re.escape(words), page["extracted_text"])
    ]


@cache
def _written() -> dict[str, list[str]]:
    _, *blocks = (WRITTEN_CLAIMS / "questions.txt").read_text(encoding="utf-8").split("\n\n")
    return {name.strip("[]"): lines for name, *lines in map(str.splitlines, blocks)}
