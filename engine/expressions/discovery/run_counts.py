"""How often every recurring run occurs, which spares matching the pieces of a candidate."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from mwe_explorer.engine.arrays import Floats, Ints, row_hashes, run_starts
from mwe_explorer.engine.corpus.corpus import Corpus


@dataclass(frozen=True)
class RunCounts:
    """Runs are rows of lemmas, filled up with NOTHING to any width."""

    hashes: Ints
    """In ascending order."""
    counts: Ints

    @classmethod
    def of(cls, runs: Ints, counts: Ints) -> Self:
        return cls._ordered(row_hashes(runs), counts.astype(np.int32))

    @classmethod
    def joined(cls, pieces: Sequence[Self]) -> Self:
        hashes, counts = zip(*((piece.hashes, piece.counts) for piece in pieces), strict=True)
        return cls._ordered(np.concatenate(hashes), np.concatenate(counts))

    @classmethod
    def _ordered(cls, hashes: Ints, counts: Ints) -> Self:
        """A run that was found both unbroken and with a gap keeps the larger count."""
        order = hashes.argsort()
        firsts = run_starts(hashes := hashes[order])
        return cls(hashes[firsts], np.maximum.reduceat(counts[order], firsts))

    def __getitem__(self, runs: Ints) -> Floats:
        """Return each one's count, or NaN if it does not recur."""
        wanted, counts = row_hashes(runs), np.full(len(runs), np.nan)
        places = self.hashes.searchsorted(wanted)
        is_found = places < self.hashes.searchsorted(wanted, "right")
        counts[is_found] = self.counts[places[is_found]]
        return counts

    def of_stems(self, runs: Ints, corpus: Corpus) -> Floats:
        """Return (n, 2): the count of each run without its first word, and without its last."""
        lengths = np.count_nonzero(runs, axis=1)
        stems = runs[:, 1:], runs * (np.arange(runs.shape[1]) < lengths[:, None] - 1)
        frequencies = corpus.vocabulary.frequencies
        return np.column_stack(
            [np.where(lengths == 2, frequencies[stem[:, 0]], self[stem]) for stem in stems]
        )
