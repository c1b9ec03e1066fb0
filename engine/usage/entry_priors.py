"""What the starter dictionary's writer knew of an expression, before any use of it is seen."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from mwe_explorer.engine.arrays import Floats
from mwe_explorer.engine.models.word_tables import HashedTable
from mwe_explorer.engine.space.space import unit
from mwe_explorer.engine.usage.sentences import Citation

MOST_LITERAL = 6
_AMBIGUOUS = 2


@dataclass(frozen=True)
class EntryPrior:
    rating: int | None
    """How often its words are literal, from 0 (never) to `MOST_LITERAL` (nearly always)."""
    meaning: Floats
    """The vector of its entry's meaning, or zeros."""

    @classmethod
    def of(cls, citation: Citation, entries: HashedTable) -> Self:
        """A row of `entries` holds a rating plus one, or 0 for none, and then a meaning."""
        rows = entries[citation.names]
        row = rows[rows.any(axis=1).argmax()]
        return cls(int(row[0]) - 1 if row[0] else None, unit(row[1:]))

    @property
    def is_ambiguous(self) -> bool:
        return (self.rating or 0) >= _AMBIGUOUS

    def numbers(self) -> Floats:
        """Return the rating as a model reads it: by each step that it reaches, and as a whole."""
        rating = self.rating or 0
        return np.array([self.rating is None, *(rating > np.arange(MOST_LITERAL)), rating / 3])
