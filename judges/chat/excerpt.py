"""The part of a page that a model is shown, as numbered sentences."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from goalgraph.judges.chat.question import inert
from goalgraph.judges.chat.ranking import rank
from goalgraph.judges.chat.tokens import clip, count_tokens
from goalgraph.judges.layout import Passage, Span, split_sections

WINDOW_CHARS = 4_000
MOST_WINDOWS = 100
MOST_CHARS_SPLIT = WINDOW_CHARS * MOST_WINDOWS
HEADING_TOKENS = 40
MOST_MISFITS = 20
"""Once so many passages have not fitted, the room counts as full."""
GAP = "[...]"


@dataclass(frozen=True)
class Excerpt:
    text: str
    sentences: list[Span]
    """The sentence that the model knows as number n is at n - 1."""
    runs: list[int]
    """For each sentence, a mark that it shares with those that it stands beside in the page."""
    is_whole: bool


class Skimmer:
    """Ranks a page's passages once, and cuts an excerpt of any size from them."""

    def __init__(self, text: str, queries: Sequence[str]) -> None:
        self._text = text
        self._passages: list[tuple[Span | None, Passage]] = [
            (section.heading, passage)
            for part in _parts(text, queries)
            for section in split_sections(text, part)
            for passage in section.passages
        ]
        pieces = [f"{h.of(text) if h else ''}\n{p.of(text)}" for h, p in self._passages]
        # The opening says what kind of page this is. A repeated passage says nothing new.
        order = [0, *rank(pieces, queries)] if pieces else []
        firsts: dict[str, int] = {}
        for place in order:
            firsts.setdefault(pieces[place], place)
        self._order = list(firsts.values())

    @property
    def sentence_count(self) -> int:
        return sum(len(passage.sentences) for _, passage in self._passages)

    def excerpt(self, room: int) -> Excerpt:
        chosen = self._choose(room)
        lines: list[str] = []
        sentences: list[Span] = []
        runs: list[int] = []
        run, last, last_end, last_heading = 0, -1, 0, None
        for place, spans in sorted(chosen.items()):
            heading = self._passages[place][0]
            is_apart = place != last + 1 or spans[0].start - last_end > WINDOW_CHARS // 4
            if is_apart:
                lines.append(GAP)
            if heading and heading != last_heading:
                lines.append(self._heading_line(heading))
            run += is_apart or heading != last_heading
            for span in spans:
                sentences.append(span)
                runs.append(run)
                lines.append(self._sentence_line(len(sentences), span))
            last, last_end, last_heading = place, spans[-1].end, heading
        is_whole = len(chosen) == len(self._order) and len(self._text) <= MOST_CHARS_SPLIT
        return Excerpt("\n".join(lines), sentences, runs, is_whole)

    def _choose(self, room: int) -> dict[int, Sequence[Span]]:
        chosen: dict[int, Sequence[Span]] = {}
        headings: set[Span] = set()
        misfits = 0
        for place in self._order:
            heading, passage = self._passages[place]
            lines = [self._sentence_line(999, sentence) for sentence in passage.sentences]
            if heading and heading not in headings:
                lines.append(self._heading_line(heading))
            if place - 1 not in chosen:
                lines.append(GAP)
            cost = count_tokens("\n".join(lines)) + 1
            if cost <= room:
                chosen[place] = passage.sentences
                headings.update([heading] if heading else [])
                room -= cost
            elif (misfits := misfits + 1) == MOST_MISFITS:
                break
        return chosen or self._opening(room)

    def _opening(self, room: int) -> dict[int, Sequence[Span]]:
        """For when no whole passage fits."""
        if not self._passages:
            return {}
        first = self._passages[0][1].sentences[0]
        kept = clip(first.of(self._text), room - 2 * HEADING_TOKENS).removesuffix("…")
        return {0: [Span(first.start, first.start + len(kept))]}

    def _heading_line(self, heading: Span) -> str:
        return f"## {clip(inert(heading.of(self._text)), HEADING_TOKENS)}"

    def _sentence_line(self, number: int, sentence: Span) -> str:
        return f"[{number}] {inert(sentence.of(self._text))}"


def _parts(text: str, queries: Sequence[str]) -> list[Span]:
    """Of a huge page only the best stretches, since splitting it all would take many seconds."""
    if len(text) <= MOST_CHARS_SPLIT:
        return [Span(0, len(text))]
    marks = range(WINDOW_CHARS, len(text), WINDOW_CHARS)
    cuts = [text.rfind("\n", mark - WINDOW_CHARS // 2, mark) + 1 or mark for mark in marks]
    windows = [Span(start, end) for start, end in pairwise([0, *cuts, len(text)])]
    best = rank([window.of(text) for window in windows], queries)[:MOST_WINDOWS]
    return [windows[place] for place in sorted({0, *best})]
