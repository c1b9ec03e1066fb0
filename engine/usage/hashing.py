"""Features that are named by words become columns by hashing, so no list of them is kept."""

from collections.abc import Iterable
from zlib import crc32

import numpy as np

from mwe_explorer.engine.arrays import Ints, row_hashes


def checksums(strings: Iterable[str]) -> Ints:
    return np.array([crc32(string.encode()) for string in strings], np.int64)


def hashed_columns(names: Ints, bits: int) -> Ints:
    """A column for each row of `names`: the top bits of its hash, which are the best mixed."""
    return (row_hashes(names) >> (64 - bits)) & ((1 << bits) - 1)
