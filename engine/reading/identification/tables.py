"""What the model knows of English words and phrases, filed under hashes and so without text."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from mwe_explorer.engine.arrays import Floats, Ints, row_hashes


@dataclass(frozen=True)
class HashedTable:
    keys: NDArray[np.uint32]
    """In ascending order."""
    rows: NDArray[Any]

    @classmethod
    def of(cls, hashes: Ints, rows: NDArray[Any]) -> Self:
        keys, first = np.unique(hashes.astype(np.uint32), return_index=True)
        return cls(keys, rows[first])

    def __getitem__(self, hashes: Ints) -> Floats:
        """The row of each hash, or zeros."""
        wanted = hashes.astype(np.uint32)
        at = self.keys.searchsorted(wanted).clip(max=len(self.keys) - 1)
        return np.where((self.keys[at] == wanted)[:, None], self.rows[at], 0).astype(np.float32)


def sequence_hashes(columns: Ints) -> Ints:
    """One hash for each row of word hashes. Zeros at a row's end do not count."""
    return row_hashes(columns) >> 32
