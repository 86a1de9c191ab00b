"""Runs the extractive model, which marks the words of a passage that answer a question."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from goalgraph.judges.local.models.runtime import Bert

MOST_ANSWER_TOKENS = 40


@dataclass(frozen=True)
class Mark:
    start: int
    end: int
    lead: float
    """In logits, over "this passage has no answer"."""


@dataclass(frozen=True)
class Marker:
    bert: Bert

    def mark(self, question: str, passages: Sequence[str]) -> list[Mark]:
        tokenizer, pairs = self.bert.tokenizer, [(question, passage) for passage in passages]
        encodings = tokenizer.encode_batch(list(pairs), encode_special_tokens=True)
        marks = {}
        for place, logits, length in self.bert.run(pairs):
            ids = list(encodings[place].ids)
            first = ids.index(ids[-1]) + 2  # two end marks part the question from the passage
            starts, ends = logits[first : length - 1].T
            reach = np.arange(len(ends)) - np.arange(len(starts))[:, np.newaxis]
            allowed = (reach >= 0) & (reach < MOST_ANSWER_TOKENS)
            spans = np.where(allowed, starts[:, np.newaxis] + ends, -np.inf)
            opening, closing = divmod(int(spans.argmax()), len(ends))
            # The tokenizer gives no offsets, but its tokens spell the text out exactly.
            start, end = (
                len(tokenizer.decode(ids[first : first + at])) for at in (opening, closing + 1)
            )
            marks[place] = Mark(start, end, float(spans.max() - logits[0].sum()))
        return [marks[place] for place in range(len(pairs))]
