"""A page and its goal, as the search for candidates sees them."""

import re
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

from goalgraph.domain.goals.attribution import NameIndex
from goalgraph.domain.goals.opinions import Brief
from goalgraph.domain.goals.page import Page
from goalgraph.domain.phrases import tokens
from goalgraph.domain.words import stem
from goalgraph.judges.layout import Kind, split_sections
from goalgraph.judges.local.choice import offers_alternatives, subject_terms
from goalgraph.judges.local.goal_kind import GoalKind
from goalgraph.judges.local.language import is_english
from goalgraph.judges.local.models import Models
from goalgraph.judges.local.page.candidates.spotting import Spot, Usage, cues, plain, spot_names

MAX_CHARS = 80_000
MAX_LINES = 1_500
MAX_TITLE_CHARS = 300

_LIST_JOIN = re.compile(r",? (?:or|vs\.?|versus|and|oder|ou|o) (?:the |an? )?|, (?:the )?")
_CLOSING_LABEL = re.compile(r"\n(?=\w{1,20}:$)")
"""A line such as "Cons:", which the layout takes for the end of the item above it."""


@dataclass(frozen=True)
class Line:
    """A sentence, a list item or a table's row."""

    text: str
    kind: Kind

    @cached_property
    def spots(self) -> list[Spot]:
        return list(spot_names(self.text)) if self.kind != "row" else []


@dataclass(frozen=True)
class Block:
    heading: str
    level: int
    lines: list[Line]

    @cached_property
    def text(self) -> str:
        return "\n".join(line.text for line in self.lines)

    @cached_property
    def tables(self) -> list[list[list[str]]]:
        runs = groupby(self.lines, key=lambda line: line.kind == "row")
        return [[cells(row.text) for row in rows] for is_row, rows in runs if is_row]


def cells(row: str) -> list[str]:
    return [cell.strip() for cell in row.removeprefix("|").removesuffix("|").split("|")]


class Reading:
    def __init__(self, brief: Brief, page: Page, kind: GoalKind, models: Models) -> None:
        text = page.extracted_text[:MAX_CHARS]
        self.brief, self.kind, self.models = brief, kind, models
        self.blocks = _blocks(text)
        first_heading = self.blocks[0].heading if self.blocks else ""
        self.title = plain(page.title[:MAX_TITLE_CHARS]) or first_heading
        self.body = "\n".join(block.text for block in self.blocks)
        self.is_english = is_english(text)
        self.named_options = named_options(brief.goal_text)
        own_words = {stem(word) for name in self.named_options for word in tokens(name)}
        self.subject = subject_terms(brief.goal_text) - own_words
        self.known = [*brief.candidate_names, *self.named_options]
        self.known_index = NameIndex(self.known)
        self.usage = Usage(self.body, self.subject, self._is_word)

    def is_known(self, name: str) -> bool:
        return [(n.start, n.end) for n in self.known_index.find(name)] == [(0, len(name))]

    def speaks_of_subject(self, text: str) -> bool:
        lowered = text.lower()
        return any(term[:-1] in lowered for term in self.subject) and not self.subject.isdisjoint(
            map(stem, tokens(text))
        )

    def is_of_parts(self, label: str) -> bool:
        """A heading "Motor" is of a part, unless a motor is what the user is after."""
        said = tokens(label)
        return (
            0 < len(said) <= 3 and cues("parts").occur(said) and not self.speaks_of_subject(label)
        )

    def _is_word(self, word: str) -> bool:
        """The model's vocabulary serves as a dictionary. German gives every noun a capital."""
        if not self.is_english:
            return True
        tokenizer = self.models.embedder(english=True).bert.tokenizer
        spellings = ["the", word, word.removesuffix("s")]
        one_piece, *pieces = map(len, tokenizer.encode_batch(spellings))
        return one_piece in pieces


def named_options(goal_text: str) -> list[str]:
    """The names in "A, B or C?", but not the one in "a laptop for Linux"."""
    if not offers_alternatives(goal_text):
        return []
    lists: list[list[Spot]] = []
    for spot in spot_names(goal_text):
        if lists and _LIST_JOIN.fullmatch(goal_text, lists[-1][-1].end, spot.start):
            lists[-1].append(spot)
        else:
            lists.append([spot])
    return [
        spot.name
        for spots in lists
        if len(spots) > 1
        and tokens(goal_text[: spots[0].start])[-1:] not in (["for"], ["on"], ["with"])
        for spot in spots
        if spot.name.lower() not in cues("generic")
    ]


def _blocks(text: str) -> list[Block]:
    blocks: list[Block] = []
    room = MAX_LINES
    for section in split_sections(text):
        sentences = [sentence for sentence in section.sentences if sentence.kind != "code"][:room]
        lines = [
            Line(plain(part.replace("\t", " | ")), sentence.kind)
            for sentence in sentences
            for part in _CLOSING_LABEL.split(sentence.of(text))
        ]
        heading = plain(section.heading.of(text)) if section.heading else ""
        blocks.append(Block(heading, section.level, [line for line in lines if line.text]))
        room -= len(lines) + 1
        if room <= 0:
            break
    return blocks
