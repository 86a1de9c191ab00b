"""The few fitted numbers of the page judge. `benchmarks/fit_judge.py` writes them."""

from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from typing import Any

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel

Floats = NDArray[np.floating[Any]]
Features = Mapping[str, Floats]
"""Named columns of one length."""


def sigmoid(values: Floats) -> Floats:
    return np.asarray((1 + np.tanh(values / 2)) / 2)


class Logistic(BaseModel):
    bias: float
    weights: dict[str, float]

    def predict(self, features: Features) -> Floats:
        columns = [weight * features[name] for name, weight in self.weights.items()]
        return sigmoid(self.bias + np.sum(columns, axis=0))


class Scale(BaseModel):
    model: Logistic
    """Of the square of the depth, which spends the fit on the deep end, where ticks are made."""
    mentioned_at: float
    """The predicted depth under which a criterion scores 0."""
    covered_at: float
    """The predicted depth that scores 0.7."""


class Weights(BaseModel):
    depth: Scale
    on_topic: Logistic
    useful: Logistic
    evidence: Logistic


@cache
def fitted_weights() -> Weights:
    return Weights.model_validate_json((files(__package__) / "data" / "weights.json").read_bytes())
