"""A fitted multilayer perceptron with one output, as plain arrays."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mwe_explorer.engine.arrays import Floats

_FARTHEST = 4  # standard deviations; a corpus unlike those it was fitted on must not run away


@dataclass(frozen=True)
class Perceptron:
    mean: Floats
    spread: Floats
    hidden: Floats
    """(inputs, units), rectified."""
    biases: Floats
    output: Floats
    intercept: Floats

    def standardised(self, groups: Mapping[str, Sequence[NDArray[Any]]]) -> Floats:
        """The columns of all groups as (n, inputs). What is unknown counts as average."""
        columns = [column for group in groups.values() for column in group]
        table = np.stack(columns, dtype=np.float32, casting="unsafe").T
        table -= self.mean
        table /= self.spread
        table[np.isnan(table)] = 0
        return table.clip(-_FARTHEST, _FARTHEST, out=table)

    def log_odds(self, inputs: Floats) -> Floats:
        return np.maximum(inputs @ self.hidden + self.biases, 0) @ self.output + self.intercept


@cache
def shipped_perceptron(name: str) -> Perceptron:
    with (
        files("mwe_explorer.sample_data").joinpath(f"{name}.npz").open("rb") as file,
        np.load(file) as arrays,
    ):
        return Perceptron(**arrays)
