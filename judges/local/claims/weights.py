"""The fitted classifiers. `benchmarks/fit_claims.py` writes them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

import numpy as np

from goalgraph.judges.local.claims.cues import PACKAGE
from goalgraph.judges.local.models import Vectors


@dataclass(frozen=True)
class Head:
    """A multinomial logistic regression, perhaps over a hidden layer."""

    layers: Sequence[Vectors]
    """Each by input and output. The last row is the bias."""

    def predict(self, features: Vectors) -> Vectors:
        for layer in self.layers:
            # Not `@`: BLAS would start threads that spin, and starve the models on a busy machine.
            logits = np.einsum("nf,fc->nc", features, layer[:-1]) + layer[-1]
            features = logits.clip(0)
        odds = np.exp(logits - logits.max(axis=1, keepdims=True))
        return np.asarray(odds / odds.sum(axis=1, keepdims=True))


Heads = Mapping[str, Head]


@cache
def heads() -> Heads:
    layers: dict[str, list[Vectors]] = {}
    with (files(PACKAGE) / "data" / "heads.npz").open("rb") as file, np.load(file) as saved:
        for key in sorted(saved):
            layers.setdefault(key.partition(".")[0], []).append(saved[key].astype(np.float32))
    return {name: Head(own) for name, own in layers.items()}
