"""The part of a page that a model is shown, as numbered lines."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from goalgraph.judges.chat.question import inert
from goalgraph.judges.chat.ranking import rank
from goalgraph.judges.chat.tokens import clip, count_tokens
from goalgraph.judges.layout import Passage, Section, Sentence, Span, split_sections

WINDOW_CHARS = 4_000
MOST_WINDOWS = 100
MOST_CHARS_SPLIT = WINDOW_CHARS * MOST_WINDOWS
HEADING_TOKENS = 40
MOST_MISFITS = 20
"""Once so many blocks have not fitted, the room counts as full."""
GAP = "[...]"

_LAID_OUT = ("row", "item")


@dataclass(frozen=True)
class Excerpt:
    text: str
    lines: list[Span]
    """The sentence, row or heading that the model knows as number n is at n - 1."""
    runs: list[int]
    """For each line, a mark that it shares with those that one quote may join it to."""
    is_whole: bool


@dataclass(frozen=True)
class _Block:
    """A paragraph, or a whole table or list with the line that introduces it."""

    headings: tuple[Span, ...]
    passages: tuple[Passage, ...]

    @property
    def lines(self) -> list[Span]:
        return [*self.headings, *(s for passage in self.passages for s in passage.sentences)]

    def pieces(self) -> Iterator[list[Span]]:
        """For one that no room could hold: each passage, under the table's head."""
        sentences = (s for passage in self.passages for s in passage.sentences)
        head = next(([s] for s in sentences if s.kind == "row"), [])
        return ([*self.headings, *head, *passage.sentences] for passage in self.passages)


class Skimmer:
    """Ranks a page's blocks once, and cuts an excerpt of any size from them."""

    def __init__(self, text: str, queries: Sequence[str]) -> None:
        self._text, self._queries = text, queries
        sections = [s for part in _parts(text, queries) for s in split_sections(text, part)]
        self._blocks = list(_blocks(text, sections))
        lines = (line for s in sections for line in (s.heading, *s.sentences) if line)
        self._places = {line: place for place, line in enumerate(lines)}

    @property
    def line_count(self) -> int:
        return len(self._places)

    def excerpt(self, room: int) -> Excerpt:
        # No script takes less than a token for ten characters, so a huge page is never counted.
        if len(self._text) <= min(10 * room, MOST_CHARS_SPLIT):
            whole = self._laid_out(list(self._places), is_whole=True)
            if count_tokens(whole.text) <= room:
                return whole
        chosen = sorted(self._choose(room), key=self._places.__getitem__)
        return self._laid_out(chosen or self._opening(room), is_whole=False)

    def _laid_out(self, lines: list[Span], *, is_whole: bool) -> Excerpt:
        shown: list[str] = []
        runs: list[int] = []
        run, last, last_line = 0, -1, Span(0, 0)
        for number, line in enumerate(lines, 1):
            place = self._places.get(line, 0)
            is_far = line.start - last_line.end > WINDOW_CHARS // 4
            if is_apart := place != last + 1 or (is_far and not is_whole):
                shown.append(GAP)
            run += is_apart or not all(isinstance(each, Sentence) for each in (line, last_line))
            shown.append(self._numbered(number, line))
            runs.append(run)
            last, last_line = place, line
        return Excerpt("\n".join(shown), lines, runs, is_whole)

    def _choose(self, room: int) -> set[Span]:
        units = [
            unit
            for block in self._blocks
            for unit in ([block.lines] if self._fits(block, room) else block.pieces())
        ]
        texts = ["\n".join(line.of(self._text) for line in unit) for unit in units]
        # The opening says what kind of page this is. A repeated passage says nothing new.
        firsts: dict[str, int] = {}
        for place in [0, *rank(texts, self._queries)] if units else []:
            firsts.setdefault(texts[place], place)
        chosen: set[Span] = set()
        misfits = 0
        for place in firsts.values():
            new = [line for line in units[place] if line not in chosen]
            if (cost := self._cost(new)) <= room:
                chosen.update(new)
                room -= cost
            elif (misfits := misfits + 1) == MOST_MISFITS:
                break
        return chosen

    def _fits(self, block: _Block, room: int) -> bool:
        size = block.passages[-1].end - block.passages[0].start
        is_one = len(block.passages) == 1
        return is_one or (size <= 10 * room and self._cost(block.lines) <= room * 3 // 4)

    def _cost(self, lines: list[Span]) -> int:
        places = [self._places[line] for line in lines]
        gaps = [GAP] * (1 + sum(after > before + 1 for before, after in pairwise(places)))
        return count_tokens("\n".join([*gaps, *(self._numbered(999, line) for line in lines)])) + 1

    def _opening(self, room: int) -> list[Span]:
        """For when no whole passage fits."""
        if not self._blocks:
            return []
        first = self._blocks[0].passages[0].sentences[0]
        kept = clip(first.of(self._text), room - HEADING_TOKENS).removesuffix("…")
        return [Sentence(first.start, first.start + len(kept), first.kind)]

    def _numbered(self, number: int, line: Span) -> str:
        words = inert(line.of(self._text))
        if isinstance(line, Sentence):
            return f"[{number}] {words}"
        return f"[{number}] ## {clip(words, HEADING_TOKENS)}"


def _blocks(text: str, sections: list[Section]) -> Iterator[_Block]:
    above: list[Section] = []
    for section in sections:
        above = [*(outer for outer in above if outer.level < section.level), section]
        headings = tuple(outer.heading for outer in above if outer.heading)
        group: list[Passage] = []
        for passage in section.passages:
            if group and not _runs_on(text, group[-1].sentences[-1], passage.sentences[0]):
                yield _Block(headings, tuple(group))
                group = []
            group.append(passage)
        if group:
            yield _Block(headings, tuple(group))


def _runs_on(text: str, last: Sentence, following: Sentence) -> bool:
    introduces = last.of(text).endswith((":", "："))
    return following.kind in _LAID_OUT and (last.kind in _LAID_OUT or introduces)


def _parts(text: str, queries: Sequence[str]) -> list[Span]:
    """Of a huge page only the best stretches, since splitting it all would take many seconds."""
    if len(text) <= MOST_CHARS_SPLIT:
        return [Span(0, len(text))]
    marks = range(WINDOW_CHARS, len(text), WINDOW_CHARS)
    cuts = [text.rfind("\n", mark - WINDOW_CHARS // 2, mark) + 1 or mark for mark in marks]
    windows = [Span(start, end) for start, end in pairwise([0, *cuts, len(text)])]
    best = rank([window.of(text) for window in windows], queries)[:MOST_WINDOWS]
    return [windows[place] for place in sorted({0, *best})]
