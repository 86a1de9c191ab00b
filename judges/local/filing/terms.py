"""TF-IDF over the profiles of a wiki's pages, with every view of a page in one sparse vector."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from goalgraph.domain.filing.profile import VIEW_SHIFT, Profile, View
from goalgraph.judges.local.models import Vectors
from goalgraph.judges.local.page.weights import Floats

Rows = NDArray[np.integer[Any]]

VIEW_WEIGHTS = {
    View.BODY: 0.40,
    View.LEAD: 0.20,
    View.TITLE: 0.10,
    View.OUTLINE: 0.05,
    View.SHAPE: 0.10,
}
"""Each view's share of the likeness of two pages. What is left goes to their embeddings."""

LAYOUT_PAGES = 100
"""In a wiki of this size, layout counts half. In a small one, pages look alike by chance."""


class TermMatrix:
    def __init__(self, pages: Sequence[Profile]) -> None:
        self._size = len(pages)
        self.view_weights = np.array([VIEW_WEIGHTS[view] for view in View])
        self.view_weights[View.SHAPE] *= self._size / (self._size + LAYOUT_PAGES)
        lengths = [len(page.counts) for page in pages]
        self._starts = np.cumsum([0, *lengths])
        self._ids, self._holders = np.unique(
            np.concatenate([page.counts[:, 0] for page in pages]), return_counts=True
        )
        self._columns = np.empty(sum(lengths), np.int32)
        self._values = np.empty(sum(lengths), np.float32)
        for row, page in enumerate(pages):
            span = self._span(row)
            self._columns[span] = columns = np.searchsorted(self._ids, page.counts[:, 0])
            self._values[span] = self._weighted(page, self._holders[columns])

    def likeness(self, document: Profile) -> Vectors:
        """For each page, the cosine in each view, times that view's weight."""
        columns, holders = self._look_up(document.counts[:, 0])
        query = np.zeros(len(self._ids), np.float32)
        query[columns[holders > 0]] = self._weighted(document, holders)[holders > 0]
        products = query[self._columns] * self._values
        shared = np.flatnonzero(products)
        rows = np.searchsorted(self._starts, shared, side="right") - 1
        cells = rows * len(View) + (self._ids[self._columns[shared]] >> VIEW_SHIFT)
        sums = np.bincount(cells, products[shared], minlength=self._size * len(View))
        return sums.reshape(-1, len(View)).astype(np.float32)

    def among(self, rows: Rows) -> Callable[[Floats], Floats]:
        """Multiplies by the matrix of these pages' likeness to each other, without building it."""
        spans = [self._span(row) for row in rows]
        columns = np.concatenate([self._columns[span] for span in spans], dtype=np.intp)
        values = np.concatenate([self._values[span] for span in spans], dtype=float)
        owners = np.repeat(np.arange(len(rows)), [span.stop - span.start for span in spans])

        def times(weights: Floats) -> Floats:
            blend = np.bincount(columns, values * weights[owners])
            return np.asarray(np.bincount(owners, values * blend[columns], len(rows)), float)

        return times

    def holders(self, ids: Rows) -> Rows:
        return self._look_up(ids)[1]

    def rarity(self, ids: Rows) -> Vectors:
        return self._rarity(self.holders(ids))

    def unknown_share(self, document: Profile) -> float:
        """How much of its body's weight lies on terms that no page holds."""
        holders = self.holders(document.counts[:, 0])
        is_unknown = (holders == 0) & (document.counts[:, 0] >> VIEW_SHIFT == View.BODY)
        weights = self._weighted(document, holders)[is_unknown]
        return float(np.square(weights).sum() / VIEW_WEIGHTS[View.BODY])

    def _look_up(self, ids: Rows) -> tuple[Rows, Rows]:
        """Each term's column, and how many pages hold it. With none, the column means nothing."""
        columns = np.searchsorted(self._ids, ids)
        holders = np.zeros(len(ids), int)
        known = columns < np.searchsorted(self._ids, ids, side="right")
        holders[known] = self._holders[columns[known]]
        return columns, holders

    def _rarity(self, holders: Rows) -> Vectors:
        return np.asarray(np.log((self._size + 1) / (holders + 0.5)), np.float32)

    def _weighted(self, page: Profile, holders: Rows) -> Vectors:
        views = page.counts[:, 0] >> VIEW_SHIFT
        weights = (1 + np.log(page.counts[:, 1])) * self._rarity(holders)
        norms = np.sqrt(np.bincount(views, weights**2, minlength=len(View)))
        return np.asarray(weights / norms[views] * np.sqrt(self.view_weights)[views], np.float32)

    def _span(self, row: int) -> slice:
        return slice(self._starts[row], self._starts[row + 1])
