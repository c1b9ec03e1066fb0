"""Predicted types and complexities as columns of a list."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from mwe_explorer.engine.arrays import Floats, Ints, Mask


@dataclass(frozen=True)
class Difficulty:
    """NaN and no type throughout in any language but English, which is all the model knows."""

    types: Ints
    """Places in `TYPES`, or -1."""
    complexity: Floats

    def type_name(self, row: int) -> str | None:
        from mwe_explorer.engine.complexity import TYPES

        return TYPES[self.types[row]].name if self.types[row] >= 0 else None

    def is_of_type(self, name: str) -> Mask:
        from mwe_explorer.engine.complexity import TYPES, type_named

        return np.equal(self.types, TYPES.index(type_named(name)))


def difficulty_of(expressions: Sequence[str], language: str) -> Difficulty:
    # Imported here, so that only those who ask for these columns wait for the model.
    from mwe_explorer.engine.complexity import language_caution, predict

    if language_caution(language):
        return Difficulty(np.full(len(expressions), -1), np.full(len(expressions), np.nan))
    predictions = predict(expressions)
    return Difficulty(predictions.types, predictions.column())
