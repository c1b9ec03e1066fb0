"""How often each of some expressions is used in each document, as a sparse matrix."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from mwe_explorer.engine.arrays import Floats, Ints, Mask, run_starts
from mwe_explorer.engine.corpus.corpus import Corpus
from mwe_explorer.engine.corpus.fields.field import Field
from mwe_explorer.engine.corpus.spans import Spans

_DOUBT = 5
"""A trend that rests on this many documents is halved. Chosen by reading the demo's lists: with
less, phrases of a single speech lead them."""


@dataclass(frozen=True)
class DocumentCounts:
    """Expression i has `counts[j]` uses in `documents[j]`, for j from `starts[i]` to the next."""

    starts: Ints
    documents: Ints
    counts: Ints

    @classmethod
    def of(cls, firsts: Sequence[Ints], corpus: Corpus) -> Self:
        """From the ascending positions of each expression's uses."""
        uses = Spans.of(firsts)
        documents = corpus.documents_of(uses.first)
        runs = run_starts(uses.groups * len(corpus.document_starts) + documents)
        starts = uses.groups[runs].searchsorted(np.arange(uses.size + 1))
        return cls(starts, _small(documents[runs]), _small(np.diff(runs, append=len(documents))))

    @classmethod
    def joined(cls, pieces: Iterable[Self]) -> Self:
        starts, documents, counts = zip(
            *((p.spans, p.documents, p.counts) for p in pieces), strict=True
        )
        return cls(
            _bounds(np.concatenate(starts)), np.concatenate(documents), np.concatenate(counts)
        )

    def __len__(self) -> int:
        return len(self.starts) - 1

    @property
    def spans(self) -> Ints:
        """In how many documents each expression is used."""
        return np.diff(self.starts)

    @property
    def frequencies(self) -> Ints:
        return self._sums(self.counts, np.int64)

    def row(self, index: int) -> tuple[Ints, Ints]:
        """One expression's documents, and its uses in each."""
        cells = slice(self.starts[index], self.starts[index + 1])
        return self.documents[cells], self.counts[cells]

    def take(self, rows: Ints) -> Self:
        spans = self.spans[rows]
        starts = _bounds(spans)
        cells = np.arange(starts[-1]) + (self.starts[rows] - starts[:-1]).repeat(spans)
        return type(self)(starts, self.documents[cells], self.counts[cells])

    def within(self, chosen: Mask) -> Self:
        """Only the uses in the chosen documents."""
        if chosen.all():
            return self
        cells = np.flatnonzero(chosen.take(self.documents))
        starts = cells.searchsorted(self.starts)
        return type(self)(starts, self.documents.take(cells), self.counts.take(cells))

    def dispersion(self, sizes: Ints) -> Floats:
        """DP (Gries 2008): the share of the uses that would have to move for every document to
        have its due. 0 is even, and near 1 is all in one place. `sizes` are in words."""
        frequencies = self.frequencies.astype(np.float32)
        due = (sizes / sizes.sum()).astype(np.float32).take(self.documents)
        due *= frequencies.repeat(self.spans)
        surplus = self._sums(np.maximum(self.counts - due, 0, out=due), np.float64)
        shares: Floats = surplus / np.where(frequencies > 0, frequencies, np.nan)
        return shares

    def trend(self, time: Field, sizes: Ints) -> Floats:
        """From -1, all uses at the very start, to 1, all at the very end.

        It is the rank-biserial correlation: the chance that a use is later than a random word, less
        the chance that it is earlier. It is drawn towards 0 where few documents hold the uses.
        """
        dated = len(time.numbers)
        words = np.bincount(time.codes, sizes, len(time.values))[:dated]
        lateness = np.zeros(len(time.values), np.float32)
        lateness[:dated] = (2 * words.cumsum() - words) / max(words.sum(), 1) - 1
        known = self.within(time.codes < dated)
        counts, frequencies = known.counts.astype(np.float32), known.frequencies.astype(float)
        total = known._sums(lateness.take(time.codes).take(known.documents) * counts, np.float64)
        with np.errstate(invalid="ignore"):
            documents = frequencies**2 / known._sums(counts * counts, np.float64)  # Kish's n
            trend: Floats = total / frequencies * documents / (documents + _DOUBT)
        return trend

    def _sums(self, cells: NDArray[Any], dtype: type) -> NDArray[Any]:
        sums: NDArray[Any] = np.zeros(len(self), dtype)
        filled = np.flatnonzero(self.spans)
        sums[filled] = np.add.reduceat(cells, self.starts[filled], dtype=dtype)
        return sums


def _bounds(spans: Ints) -> Ints:
    return np.cumsum(np.r_[0, spans])


def _small(values: Ints) -> Ints:
    return values.astype(np.min_scalar_type(values.max(initial=0)))
