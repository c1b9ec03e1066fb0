"""The word vectors that ship with the pretrained weights, so that these need no corpus."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from mwe_explorer.engine.arrays import Floats, Ints, Strings
from mwe_explorer.engine.space.space import unit

_LONGEST_ENDING = 3
_SHORTEST_PIECE = 4


@dataclass(frozen=True)
class WordVectors:
    """Lower-case spellings, the commonest first. Row 0 is zeros, for any other word."""

    words: Strings
    rounded: Ints
    """(words, dimensions): small whole numbers, which take a tenth of the room of floats."""

    def __len__(self) -> int:
        return len(self.rounded)

    def __getitem__(self, rows: Ints) -> Floats:
        return unit(self.rounded[rows].astype(np.float32))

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
