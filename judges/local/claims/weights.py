"""The fitted classifiers. `benchmarks/fit_claims.py` writes them."""

from collections.abc import Mapping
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

    @property
    def classes(self) -> int:
        return int(self.weights.shape[1])

    def predict(self, features: Vectors) -> Vectors:
        # Not `@`: BLAS would start threads that spin, and starve the models on a busy machine.
        logits = np.einsum("nf,fc->nc", features, self.weights[:-1]) + self.weights[-1]
        odds = np.exp(logits - logits.max(axis=1, keepdims=True))
        return np.asarray(odds / odds.sum(axis=1, keepdims=True))


Heads = Mapping[str, Head]


@cache
def heads() -> Heads:
    with (files(PACKAGE) / "data" / "heads.npz").open("rb") as file, np.load(file) as saved:
        return {name: Head(weights.astype(np.float32)) for name, weights in saved.items()}
