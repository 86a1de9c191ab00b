"""How well each folder of a wiki fits a document.

The document is rebuilt as a weighted sum of its nearest pages, by ridge regression, and a folder
gets the weights of its pages. Unlike a vote, this discounts what the neighbours have in common:
where every team files the same report, the template cancels out and the team's own words decide.
"""

import json
import math
import operator
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from importlib.resources import files

import numpy as np

from goalgraph.domain.filing import paths
from goalgraph.domain.filing.profile import Profile, View
from goalgraph.judges.local.filing.atlas import Atlas
from goalgraph.judges.local.filing.kinds import UNKNOWN, kind_of
from goalgraph.judges.local.filing.terms import VIEW_WEIGHTS, Rows
from goalgraph.judges.local.models import Vectors
from goalgraph.judges.local.page.weights import Features, Floats

NEIGHBOURS = 150
RIDGE = 0.5
TOLERANCE = 1e-6
ON_SUBJECT = 0.08
"""The closeness that an unrelated page may reach by chance, for each tenfold of pages."""
FAINT = 0.05
"""Evidence is scaled to the strongest, unless even that is fainter than this."""
PRIOR_PAGES = 5
"""Keeps the mean vector of a small wiki from swallowing its few pages."""


@cache
def fitted_weights() -> Mapping[str, float]:
    """`benchmarks/fit_filing.py` writes them."""
    weights: dict[str, float] = json.loads((files(__package__) / "data/weights.json").read_bytes())
    return weights


@dataclass(frozen=True)
class Fit:
    atlas: Atlas
    document: Profile
    vector: Vectors
    page_vectors: Vectors
    """Zeros for a page that was not embedded."""
    by_view: Vectors
    """Each page's likeness to the document in words and layout."""

    @cached_property
    def kind(self) -> str:
        return kind_of(self.document)

    @cached_property
    def likeness(self) -> Floats:
        """To each page, in subject and in form."""
        meaning = _dots(self.centred[:-1], self.centred[-1])
        return np.asarray(self.by_view.sum(axis=1) + self._meaning_weight * meaning)

    @cached_property
    def closeness(self) -> Floats:
        """To each page in subject alone, as cosines, whatever the other pages score."""
        words = self.by_view[:, View.BODY] / VIEW_WEIGHTS[View.BODY]
        return np.asarray(words + self.cosines / 2)

    @cached_property
    def cosines(self) -> Floats:
        return _dots(self.page_vectors, self.vector)

    def embedded_among(self, rows: Rows) -> Rows:
        return rows[self.page_vectors[rows].any(axis=1)]

    @property
    def on_subject(self) -> float:
        """The closeness from which a page has something to do with the document."""
        return ON_SUBJECT * math.log10(len(self.atlas.pages) + PRIOR_PAGES)

    @cached_property
    def centred(self) -> Vectors:
        """The pages' vectors and then the document's, less what the whole wiki has in common."""
        sample = self.page_vectors[self.atlas.sample]
        vectors = np.vstack([self.page_vectors, self.vector])
        embedded = vectors.any(axis=1)
        moved = vectors[embedded] - sample.sum(axis=0) / (len(sample) + PRIOR_PAGES)
        vectors[embedded] = moved / np.linalg.norm(moved, axis=1, keepdims=True)
        return vectors

    @cached_property
    def features(self) -> Features:
        atlas = self.atlas
        weight = atlas.sum_in(self._page_weights())
        below = atlas.rolled_up(weight, operator.add)
        below[0] = weight[0]
        pages = atlas.sum_in(1.0 * ~atlas.is_folder_page)
        counted = atlas.sum_in(np.ones(len(atlas.pages))) + 1
        of_its_kind = np.zeros(len(atlas.pages))
        if self.kind != UNKNOWN:  # or no page's kind need be worked out
            of_its_kind += [kind == self.kind for kind in atlas.kinds]
        family = np.where(atlas.parents == 0, np.arange(len(atlas.folders)), atlas.parents)
        return {
            "weight": _scaled(weight),
            "root_of_weight": np.sqrt(_scaled(weight).clip(min=0)),
            "weight_of_parent": _scaled(below)[family],
            "weight_of_branch": _scaled(below)[atlas.branches],
            "mean_likeness": _scaled(atlas.sum_in(self.likeness) / counted),
            "same_kind": atlas.sum_in(of_its_kind) / counted,
            "size": np.log(pages + 0.5),
            "holds_no_page": 1.0 * (pages == 0),
        }

    @cached_property
    def chances(self) -> Floats:
        """For each folder, that the wiki's authors would choose it."""
        scores = np.sum([w * self.features[name] for name, w in fitted_weights().items()], axis=0)
        odds = np.exp(scores - scores.max())
        return np.asarray(odds / odds.sum())

    def chance(self, path: str) -> float:
        return self._at(path, self.chances)

    def best_under(self, path: str) -> float:
        return self._at(path, self._best_under)

    def closest(self, rows: Rows) -> float:
        return float(self.closeness[rows].max(initial=0))

    def nearest_title(self, path: str) -> str:
        """Of the pages in a folder, or failing that of those anywhere under it."""
        rows = self.atlas.rows_in(path)
        rows = rows if len(rows) else self.atlas.rows_under(path)
        if not len(rows):
            return paths.last_name(path)
        return self.atlas.pages[int(rows[self.likeness[rows].argmax()])].title

    @cached_property
    def _best_under(self) -> Floats:
        return self.atlas.rolled_up(self.chances, max)

    @property
    def _meaning_weight(self) -> float:
        return float(1 - self.atlas.terms.view_weights.sum())

    def _at(self, path: str, by_folder: Floats) -> float:
        place = self.atlas.place.get(path)
        return 0.0 if place is None else float(by_folder[place])

    def _page_weights(self) -> Floats:
        near = np.argsort(-self.likeness, kind="stable")[:NEIGHBOURS]
        vectors, by_terms = self.centred[near], self.atlas.terms.among(near)

        def times(weights: Floats) -> Floats:
            by_meaning = _dots(vectors, _dots(vectors.T, weights))
            return np.asarray(
                by_terms(weights) + self._meaning_weight * by_meaning + RIDGE * weights
            )

        weights = np.zeros(len(self.likeness))
        weights[near] = _solve(times, self.likeness[near])
        return weights


def _solve(times: Callable[[Floats], Floats], target: Floats) -> Floats:
    """The x for which `times(x)` is the target, by conjugate gradients."""
    found = np.zeros(len(target))
    residual = direction = target.astype(float)
    for _ in range(len(target)):
        error = np.square(residual).sum()
        if error < TOLERANCE:
            break
        image = times(direction)
        step = error / (direction * image).sum()
        found, residual = found + step * direction, residual - step * image
        direction = residual + np.square(residual).sum() / error * direction
    return found


def _dots(rows: Floats, vector: Floats) -> Floats:
    # Not `@`: BLAS would start threads that spin, which is slow on a busy machine.
    return np.asarray(np.einsum("rd,d->r", rows, vector))


def _scaled(values: Floats) -> Floats:
    return values / max(float(values.max()), FAINT)
