"""Split-half resampling: a finding holds up if two halves of the uses, apart, both give it.

A bootstrap would not do. Its samples share most of their uses, so they agree on whatever one odd
use suggests. Halves share none.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np

from mwe_explorer.engine.arrays import Floats, Ints, Mask
from mwe_explorer.engine.corpus.corpus import Corpus

_SPLITS = 7
SAMPLES = 1 + 2 * _SPLITS
_MOST_BUNDLES = 32
_PASSAGE = 200
"""So many words are a unit in a corpus of a book or two."""


@dataclass(frozen=True)
class Halves:
    """The uses are dealt into bundles, and each sample is a choice of bundles."""

    bundle_of: Ints
    samples: Floats
    """(SAMPLES, bundles), of ones and zeros: all of them, then the halves of each split."""

    @classmethod
    def of(cls, positions: Ints, corpus: Corpus) -> Self:
        units = units_of(positions, corpus)
        bundles = min(int(units.max(initial=0)) + 1, _MOST_BUNDLES)
        alternating = np.tile(np.arange(bundles) % 2, (_SPLITS, 1))
        halves = np.random.default_rng(0).permuted(alternating, axis=1)
        samples = np.vstack([np.ones(bundles), halves, 1 - halves])
        return cls(units % bundles, samples.astype(np.float32))

    @property
    def bundles(self) -> int:
        return len(self.samples[0])


def units_of(positions: Ints, corpus: Corpus) -> Ints:
    """Number the documents that hold these positions, and return the number of each position's.

    A corpus that is mostly a book or two can show only what holds up within them, so its units
    are passages.
    """
    units = positions // _PASSAGE if corpus.has_few_documents else corpus.documents_of(positions)
    return np.unique(units, return_inverse=True)[1]


def replicates(holds: Mask) -> Mask:
    """Say for which items something holds in both halves of most splits.

    `holds` has a row for each of `Halves.samples`, and a column for each item.
    """
    in_both = holds[1 : 1 + _SPLITS] & holds[1 + _SPLITS :]
    mostly: Mask = in_both.sum(axis=0, dtype=np.uint8) > _SPLITS // 2
    return mostly


def stays_among_best(scores: Floats, within: int) -> Mask:
    """Say which items score above 0 and are among the best `within` in both halves."""
    place = max(scores.shape[1] - within - 1, 0)
    return replicates(scores > np.partition(scores, place, axis=1)[:, place, None].clip(min=0))
