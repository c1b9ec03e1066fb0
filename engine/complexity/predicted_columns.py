"""Types and complexities as the columns of a workspace's list."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from mwe_explorer.engine.arrays import Floats, Mask
from mwe_explorer.engine.complexity.levels import is_idiomatic_kind
from mwe_explorer.engine.complexity.mwe_types import TYPES, type_named, types_of_kind
from mwe_explorer.engine.complexity.phrases import READERS, Prediction, Readers
from mwe_explorer.engine.complexity.prediction import Predictions, language_caution, predict
from mwe_explorer.engine.expressions.dictionaries import Dictionaries

_NO_TYPE = -1


@dataclass(frozen=True)
class PredictedColumns(Predictions):
    """The model knows only English. In any other language, no row has a type or a score."""

    @classmethod
    def of(
        cls,
        expressions: Sequence[str],
        dictionary: Dictionaries,
        kinds: Sequence[str | None],
        is_opaque: Sequence[bool],
        is_entered: Sequence[bool],
    ) -> Self:
        """Predict expressions of these `kinds`. What is opaque has such an entry in a
        dictionary, and what is entered has any entry or the user's edit."""
        count = len(expressions)
        if language_caution(dictionary.corpus.language_code):
            scores = np.full((count, len(READERS)), np.nan)
            intervals = np.full((*scores.shape, 2), np.nan)
            types = np.full(count, _NO_TYPE)
            return cls(expressions, types, scores, intervals, np.zeros(count, bool))
        allowed = [
            types_of_kind(kind, is_entered=entered)
            for kind, entered in zip(kinds, is_entered, strict=True)
        ]
        idiomatic = [
            opaque and is_idiomatic_kind(kind)
            for kind, opaque in zip(kinds, is_opaque, strict=True)
        ]
        return cls(**vars(predict(expressions, None, dictionary, allowed, idiomatic)))

    def with_rows(self, rows: Sequence[int], new: Self) -> Self:
        """Return a copy in which these rows have what an edit of their entries made `new`."""
        types = self.types.copy()
        types[list(rows)] = new.types
        idiomatic = self.idiomatic.copy()
        idiomatic[list(rows)] = new.idiomatic
        return replace(self, types=types, idiomatic=idiomatic)

    def labelled(self, labels: Floats) -> Self:
        """Let labels overrule the dictionaries: 1 is idiomatic, 0 literal, and NaN no label."""
        idiomatic = np.where(np.isnan(labels), self.idiomatic, labels == 1)
        return replace(self, idiomatic=idiomatic & (self.types != _NO_TYPE))

    def row(self, at: int) -> Prediction | None:
        return None if self.types[at] == _NO_TYPE else self[at]

    def is_of_type(self, name: str) -> Mask:
        return np.equal(self.types, TYPES.index(type_named(name)))

    def hardness(self, readers: Readers = "all") -> Floats:
        """Return what to sort and filter by: the score, but above any score if it is idiomatic."""
        return self.column(readers) + self.idiomatic
