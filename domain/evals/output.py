"""A skill's output, as it would be had we never written in the log."""

import re
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from typing import Self

from goalgraph.domain.evals.layout import DATE

# The heading and its bullets, and no more: the next skill may append with no heading of its own.
_OWN_ENTRY = re.compile(
    rf"(?:\A|\n)## Skill Evals — {DATE}\n\n?"
    r"- Evaluated \d+ skills from evals\.json\n- PASS: .*\n- Coverage gaps: .*\n?"
)


@dataclass(frozen=True)
class Output:
    path: str
    text: str
    written_on: date
    cuts: tuple[tuple[int, int], ...] = ()
    """For each entry of ours, its place in `text` and the line ends that went with it."""
    only_ours: bool = False

    @classmethod
    def without_own_entries(cls, path: str, stored: str, written_on: date) -> Self:
        kept: list[str] = []
        cuts, length, position = [], 0, 0
        for entry in _OWN_ENTRY.finditer(stored):
            before = stored[position : entry.start()]
            position = entry.end()
            last_line_is_open = not (before or (kept[-1] if kept else "\n")).endswith("\n")
            goes_on = position < len(stored) and not _OWN_ENTRY.match(stored, position)
            joint = "\n" if last_line_is_open and goes_on else ""
            if piece := before + joint:
                kept.append(piece)
            length += len(piece)
            cuts.append((length, entry[0].count("\n") - len(joint)))
        text = "".join(kept) + stored[position:]
        # We open an entry with a line end unless we made the file: an empty log stays a log.
        only_ours = stored.startswith("## Skill Evals") and not text.strip()
        return cls(path, text, written_on, tuple(cuts), only_ours)

    @cached_property
    def words(self) -> int:
        return len(self.text.split())

    def line_at(self, offset: int) -> int:
        """The line in the file as it is stored."""
        hidden = sum(lines for place, lines in self.cuts if place <= offset)
        return 1 + self.text.count("\n", 0, offset) + hidden
