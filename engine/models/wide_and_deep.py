"""A classifier that reads both words and numbers (Cheng et al. 2016, "wide and deep").

Each hashed feature has a weight of its own, and the numbers pass through a perceptron.
scikit-learn has no model with both paths.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from mwe_explorer.engine.arrays import Floats, Ints, Mask
from mwe_explorer.engine.models.hashing import sequence_hashes
from mwe_explorer.engine.models.layers import Perceptron, sigmoid


@dataclass(frozen=True)
class Inputs:
    hashes: Ints
    """(rows, features): the value of each feature, as any integer."""
    numbers: Floats
    """(rows, numbers)"""

    @classmethod
    def of(
        cls, features: Sequence[Sequence[Ints]], numbers: Sequence[Floats | Ints | Mask]
    ) -> Self:
        """Each feature is one column of hashes, or several that count only together."""
        joined = [
            sequence_hashes(np.column_stack([np.full(len(columns[0]), salt), *columns]))
            for salt, columns in enumerate(features, 1)
        ]
        return cls(np.column_stack(joined), np.column_stack(numbers).astype(np.float32))

    @classmethod
    def joined(cls, pieces: Sequence[Self]) -> Self:
        hashes = np.vstack([piece.hashes for piece in pieces])
        return cls(hashes, np.vstack([piece.numbers for piece in pieces]))

    def with_numbers(self, more: Floats) -> Self:
        return type(self)(self.hashes, np.hstack([self.numbers, more]))

    def __len__(self) -> int:
        return len(self.hashes)

    def __getitem__(self, rows: Ints | Mask) -> Self:
        return type(self)(self.hashes[rows], self.numbers[rows])


@dataclass(frozen=True)
class WideAndDeep:
    wide: Floats
    """(buckets, outputs). Features share the buckets, so no word can be read back from them."""
    deep: Perceptron

    def log_odds(self, inputs: Inputs) -> Floats:
        """(rows, outputs). Each output is a question of its own, with the answer yes or no."""
        weights = self.wide[inputs.hashes % len(self.wide)]
        log_odds: Floats = weights.sum(axis=1, dtype=np.float32) + self.deep(inputs.numbers)
        return log_odds

    def probabilities(self, inputs: Inputs) -> Floats:
        return sigmoid(self.log_odds(inputs))
