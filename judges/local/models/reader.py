"""Runs the inference model, which follows English grammar as the embedders do not."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from goalgraph.judges.local.models.runtime import TOKENS_PER_BATCH, Bert, Vectors

HEADS = 6
WIDTH = 384
MAX_TOKENS = 128
"""The graph holds the distances within a text of this length."""


@dataclass(frozen=True)
class Reader:
    bert: Bert

    def tones(self, texts: Sequence[str]) -> Vectors:
        """For each text the mean of its middle layer, from which praise and blame can be read."""
        found = np.empty((len(texts), WIDTH), np.float32)
        for place, middle, _, _ in self._run(list(texts), deep=False):
            found[place] = middle.mean(axis=0)
        return found

    def infer(self, pairs: Sequence[tuple[str, str]]) -> Vectors:
        """For each premise and hypothesis, the logits of contradiction, entailment and neither.

        The states that they come from follow them, for a classifier with other standards.
        """
        found = np.empty((len(pairs), 3 + 2 * WIDTH), np.float32)
        for place, middle, top, logits in self._run(list(pairs), deep=True):
            found[place] = np.concatenate([logits, top[0], middle.mean(axis=0)])
        return found

    def _run(
        self, inputs: list[Any], *, deep: bool
    ) -> Iterator[tuple[int, Vectors, Vectors, Vectors]]:
        encodings = self.bert.tokenizer.encode_batch(inputs, encode_special_tokens=True)
        # The end of a pair is its hypothesis, so a long text loses its start.
        tokens = [[*each.ids[:1], *each.ids[1:][1 - MAX_TOKENS :]] for each in encodings]
        waiting = sorted(range(len(inputs)), key=lambda place: -len(tokens[place]))
        while waiting:
            width = len(tokens[waiting[0]])
            alike = sum(len(tokens[place]) > 0.8 * width for place in waiting)
            size = min(alike, TOKENS_PER_BATCH // width)
            batch, waiting = waiting[:size], waiting[size:]
            lengths = np.array([len(tokens[place]) for place in batch], np.int32)
            ids = np.zeros((len(batch), width), np.int32)
            for row, place in enumerate(batch):
                ids[row, : lengths[row]] = tokens[place]
            steps = np.arange(width, dtype=np.int32)
            distance_of = steps[:, np.newaxis] - steps + width - 1
            feed = {
                "words": self.bert.word_table.rows(ids),
                "lengths": lengths,
                "distances": np.arange(MAX_TOKENS - width, MAX_TOKENS + width - 1, dtype=np.int32),
                "distance_of": np.tile(distance_of, (len(batch), HEADS, 1, 1)),
                "deep": np.array(deep),
            }
            middle, top, logits = self.bert.session.run(None, feed)
            for row, place in enumerate(batch):
                yield place, middle[row, : lengths[row]], top[row], logits[row]
