"""The fitted classifiers. `benchmarks/fit_claims.py` writes them."""

from dataclasses import dataclass
from functools import cache
from importlib.resources import files

import numpy as np

from goalgraph.judges.local.claims.cues import PACKAGE
from goalgraph.judges.local.models import Vectors


@dataclass(frozen=True)
class Head:
    """A multinomial logistic regression."""

    weights: Vectors
    """By feature and class. The last row is the bias."""

    def predict(self, features: Vectors) -> Vectors:
        # Not `@`: BLAS would start threads that spin, and starve the models on a busy machine.
        logits = np.einsum("nf,fc->nc", features, self.weights[:-1]) + self.weights[-1]
        odds = np.exp(logits - logits.max(axis=1, keepdims=True))
        return np.asarray(odds / odds.sum(axis=1, keepdims=True))


@dataclass(frozen=True)
class Forest:
    """A random forest for two classes."""

    weights: Vectors
    """By tree and node, in heap order: a feature, its threshold, and the second class's share."""

    def predict(self, features: Vectors) -> Vectors:
        trees, size, _ = self.weights.shape
        rows, at = np.arange(len(features))[:, np.newaxis], np.zeros((len(features), trees), int)
        for _ in range(size.bit_length() - 1):
            nodes = self.weights[np.arange(trees), at]
            at = 2 * at + 1 + (features[rows, nodes[..., 0].astype(int)] > nodes[..., 1])
        share = self.weights[np.arange(trees), at, 2].mean(axis=1)
        return np.stack([1 - share, share], axis=1)


@cache
def heads() -> dict[str, Head | Forest]:
    with (files(PACKAGE) / "data" / "heads.npz").open("rb") as file, np.load(file) as saved:
        return {name: (Head if w.ndim == 2 else Forest)(w) for name, w in saved.items()}
