"""The layers that the fitted models are made of."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from mwe_explorer.engine.arrays import Floats


@dataclass(frozen=True)
class Scaler:
    """Standardises columns. A value that is NaN is unknown, and counts as average."""

    centre: Floats
    factor: Floats
    limit: float = 5.0
    """No scaled value lies further from 0, so input unlike the training data cannot run away."""

    @classmethod
    def fit(cls, values: Floats, emphasis: Floats | float = 1.0, floor: float = 0.3) -> Self:
        """A column that hardly varies, such as a rare flag, is taken to have the spread `floor`."""
        known = np.ma.masked_invalid(values.astype(float))
        spread = known.std(axis=0).filled(0)
        factor = np.where(spread > 1e-9, emphasis / np.maximum(spread, floor), 0)
        return cls(known.mean(axis=0).filled(0).astype(np.float32), factor.astype(np.float32))

    def __call__(self, values: Floats) -> Floats:
        scaled: Floats = np.subtract(values, self.centre, dtype=np.float32)
        scaled *= self.factor
        scaled[np.isnan(scaled)] = 0
        return scaled.clip(-self.limit, self.limit, out=scaled)


@dataclass(frozen=True)
class Dense:
    weights: Floats
    """(inputs, outputs). With one more axis in front, it is several layers that run at once."""
    biases: Floats

    def __call__(self, inputs: Floats) -> Floats:
        return inputs @ self.weights + self.biases


@dataclass(frozen=True)
class Perceptron:
    """Dense layers with rectified units between them. With one layer, it is a linear model."""

    layers: tuple[Dense, ...]
    scaler: Scaler | None = None

    def __call__(self, inputs: Floats) -> Floats:
        """From (rows, inputs) to (rows, outputs). A classifier's outputs are log odds."""
        signal = self.scaler(inputs) if self.scaler else inputs
        for hidden in self.layers[:-1]:
            signal = np.maximum(hidden(signal), 0)
        return self.layers[-1](signal)


def input_table(groups: Mapping[str, Sequence[NDArray[Any]]]) -> Floats:
    """Named groups of columns, side by side as (rows, inputs)."""
    columns = [column for group in groups.values() for column in group]
    return np.stack(columns, dtype=np.float32, casting="unsafe").T


def sigmoid(log_odds: Floats) -> Floats:
    """The probabilities. They are computed through tanh, which never overflows."""
    return 0.5 + 0.5 * np.tanh(log_odds / 2)


def softmax(scores: Floats) -> Floats:
    """Each row's scores as probabilities that add up to 1."""
    odds = np.exp(scores - scores.max(axis=1, keepdims=True))
    probabilities: Floats = odds / odds.sum(axis=1, keepdims=True)
    return probabilities
