"""Which context or document a position lies in, mostly without a search."""

import numpy as np

from mwe_explorer.engine.arrays import Ints

_BLOCKS_PER_BOUNDARY = 8
_LEAST_BITS = 5


class Boundaries:
    """Ascending positions, with a table of how many come before each block of the corpus."""

    def __init__(self, positions: Ints, end: int) -> None:
        block = end // (_BLOCKS_PER_BOUNDARY * max(len(positions), 1))
        self._bits = max(block.bit_length(), _LEAST_BITS)
        self._positions = np.append(positions, end)
        counts = np.bincount(self._positions >> self._bits)
        self._before = (counts.cumsum() - counts).astype(np.int32)

    def reached(self, positions: Ints) -> Ints:
        """How many boundaries lie at or before each position."""
        counts: Ints = self._before.take(positions >> self._bits).astype(np.intp)
        later = (self._positions.take(counts) <= positions).nonzero()[0]
        counts[later] += 1  # a block seldom has two, so only those are searched for
        later = later[self._positions.take(counts[later]) <= positions.take(later)]
        counts[later] = self._positions.searchsorted(positions.take(later), "right")
        return counts
