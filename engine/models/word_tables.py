"""The tables in which a model keeps numbers for words and phrases."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from mwe_explorer.engine.arrays import Floats, Ints, Strings

_LONGEST_ENDING = 3
_SHORTEST_PIECE = 4


@dataclass(frozen=True)
class HashedTable:
    """Rows that are filed under 32-bit hashes, so that the table holds no text."""

    keys: NDArray[np.uint32]
    """In ascending order."""
    rows: NDArray[Any]

    @classmethod
    def of(cls, hashes: Ints, rows: NDArray[Any]) -> Self:
        """Of two rows with one hash, the first is kept."""
        keys, first = np.unique(hashes.astype(np.uint32), return_index=True)
        return cls(keys, rows[first])

    def __getitem__(self, hashes: Ints) -> Floats:
        """The row of each hash, or zeros."""
        if not len(self.keys):
            return np.zeros((len(hashes), self.rows.shape[1]), np.float32)
        wanted = hashes.astype(np.uint32)
        at = self.keys.searchsorted(wanted).clip(max=len(self.keys) - 1)
        rows = self.rows.take(at, axis=0)
        rows[self.keys.take(at) != wanted] = 0
        return rows.astype(np.float32)


@dataclass(frozen=True)
class WordVectors:
    """Vectors for lower-case spellings, the commonest first. Row 0 is zeros, for any other word."""

    words: Strings
    rounded: Ints
    """(words, dimensions): small whole numbers, which take a tenth of the room of floats."""

    def __len__(self) -> int:
        return len(self.rounded)

    def __getitem__(self, rows: Ints) -> Floats:
        """The vectors of these rows, each of unit length or all zeros."""
        vectors = self.rounded[rows].astype(np.float32)
        vectors /= np.linalg.norm(vectors, axis=-1, keepdims=True).clip(min=1)
        return vectors

    def rows(self, words: Iterable[str]) -> Ints:
        """Each word's row, which is also its rank by frequency."""
        return np.array([self._rows.get(word) or self._nearest(word) for word in words], np.intp)

    def _nearest(self, word: str) -> int:
        """The row of the word without its clitic or ending, or of a compound's last part."""
        word = word.partition("'")[0]
        for cut in range(max(len(word) - _SHORTEST_PIECE, 0) + 1):
            piece = word[: len(word) - cut] if cut <= _LONGEST_ENDING else word[cut:]
            if piece in self._rows:
                return self._rows[piece]
        return 0

    @cached_property
    def _rows(self) -> dict[str, int]:
        return {word: row for row, word in enumerate(self.words)}
