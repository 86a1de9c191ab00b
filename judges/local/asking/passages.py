"""Cuts a page into passages that can be cited, and gives each a vector."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from goalgraph.domain.goals.asking import MAX_PASSAGE_CHARS, Passage
from goalgraph.domain.text import one_line, shorten
from goalgraph.judges.layout import Section, Sentence, split_sections, width
from goalgraph.judges.local.models import Embedder, Vectors, unit
from goalgraph.judges.local.page.memo import Memo, embed_once
from goalgraph.judges.local.page.reading import HEADING_SHARE, MAX_HEADING_CHARS

MOST_EMBEDDED = 150
"""Passages of one page. The others are found by their words alone."""
MAX_TABLE_HEAD_CHARS = 200


@dataclass(frozen=True)
class Cut:
    passage: Passage
    sentences: list[str]
    subject: str
    """Its heading or the page's title, as the page judge embeds it."""


def cut_page(url: str, title: str, text: str) -> list[Cut]:
    cuts = []
    for section in split_sections(text):
        heading = section.heading.of(text) if section.heading else ""
        heads = _table_heads(section)
        for group in _groups(section):
            start, end = group[0].start, group[-1].end
            head = heads.get(start)
            above = one_line(shorten(heading, MAX_HEADING_CHARS))
            if head:
                above += f"\n{head.of(text)[:MAX_TABLE_HEAD_CHARS]}"
            passage = Passage(url, title, start, end, above, text[start:end])
            subject = shorten(heading or title or group[0].of(text), MAX_HEADING_CHARS)
            cuts.append(Cut(passage, [sentence.of(text) for sentence in group], subject))
    return cuts


def embed_passages(cuts: Sequence[Cut], embedder: Embedder, memo: Memo) -> dict[int, Vectors]:
    """By place. They are made of the sentence vectors that judging the page left in its memo."""
    places = range(0, len(cuts), max(1, -(-len(cuts) // MOST_EMBEDDED)))
    texts = [text for at in places for text in (*cuts[at].sentences, cuts[at].subject)]
    known = dict(zip(texts, embed_once(texts, embedder, memo), strict=True)) if texts else {}

    def vector(cut: Cut) -> Vectors:
        body = unit(np.sum([known[text] * width(text) for text in cut.sentences], axis=0))
        return unit(body + HEADING_SHARE * known[cut.subject])

    return {at: vector(cuts[at]) for at in places}


def _groups(section: Section) -> Iterator[list[Sentence]]:
    if section.heading and not section.passages:  # plain text cannot tell a short line from one
        start = section.heading.start
        yield [Sentence(start, min(section.heading.end, start + MAX_PASSAGE_CHARS), "item")]
    for passage in section.passages:
        group: list[Sentence] = []
        for sentence in passage.sentences:
            if group and sentence.end - group[0].start > MAX_PASSAGE_CHARS:
                yield group
                group = []
            group.append(sentence)
        yield group


def _table_heads(section: Section) -> dict[int, Sentence]:
    """For each row but a table's first, by its start, that first row."""
    heads: dict[int, Sentence] = {}
    head = None
    for sentence in section.sentences:
        if sentence.kind == "row" and head:
            heads[sentence.start] = head
        head = (head or sentence) if sentence.kind == "row" else None
    return heads
