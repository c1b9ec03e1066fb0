"""Features that are named by words become columns by hashing, so no list of them is kept."""

from collections.abc import Iterable
from zlib import crc32

import numpy as np

from mwe_explorer.engine.arrays import Ints, row_hashes


def text_hash(text: str) -> int:
    """The same in every process, as `hash` is not. Shipped weights and stored labels rely on it."""
    return crc32(text.encode("utf-8", "replace"))


def text_hashes(texts: Iterable[str]) -> Ints:
    return np.fromiter(map(text_hash, texts), np.int64)


def hashed_columns(names: Ints, bits: int) -> Ints:
    """A column for each row of `names`: the top bits of its hash, which are the best mixed."""
    return (row_hashes(names) >> (64 - bits)) & ((1 << bits) - 1)


def sequence_hashes(sequences: Ints) -> Ints:
    """One 32-bit hash for each row of word hashes. Zeros at a row's end do not count."""
    return row_hashes(sequences) >> 32
