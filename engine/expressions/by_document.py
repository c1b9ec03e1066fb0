"""How often each of some expressions is used in each document, as a sparse matrix."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from mwe_explorer.engine.arrays import Floats, Ints, Mask, balanced_ranges, run_starts
from mwe_explorer.engine.corpus.corpus import Corpus
from mwe_explorer.engine.corpus.fields.field import Field
from mwe_explorer.engine.corpus.spans import Spans

_CELLS_AT_ONCE = 2**16
_DOUBT = 5
"""A trend that rests on this many documents is halved, lest one speech's phrases lead the list.
It was not tuned."""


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
        # Slices, since an index for each cell would take more memory than the cells.
        cells = list(map(slice, self.starts[rows].tolist(), self.starts[1:][rows].tolist()))
        documents, counts = (
            np.concatenate([column[:0], *map(column.__getitem__, cells)])
            for column in (self.documents, self.counts)
        )
        return type(self)(_bounds(self.spans[rows]), documents, counts)

    def within(self, chosen: Mask) -> Self:
        """Only the uses in the chosen documents."""
        if chosen.all():
            return self
        cells = np.flatnonzero(chosen.take(self.documents))
        starts = cells.searchsorted(self.starts)
        return type(self)(starts, self.documents.take(cells), self.counts.take(cells))

    def merged(self, units: Ints) -> Self:
        """Add up the documents that have one number in `units`, which then stands for them."""
        size = int(units.max()) + 1
        keys = (np.arange(len(self)) * size).repeat(self.spans) + units.take(self.documents)
        order = np.argsort(keys, kind="stable")
        runs = run_starts(keys.take(order))
        rows, merged = np.divmod(keys.take(order[runs]), size)
        counts = np.add.reduceat(self.counts.take(order), runs, dtype=np.int64)
        return type(self)(rows.searchsorted(np.arange(len(self) + 1)), merged, counts)

    def dispersion(self, sizes: Ints) -> Floats:
        """DP (Gries 2008): the share of the uses that would have to move for every document to
        have its due. 0 is even, and near 1 is all in one place. `sizes` are in words."""
        shares = (sizes / sizes.sum()).astype(np.float32)

        def surplus(piece: DocumentCounts) -> Floats:
            counts = piece.counts.astype(np.float32)
            frequencies = piece._sums(counts)
            counts -= shares.take(piece.documents) * frequencies.repeat(piece.spans)
            moved: Floats = piece._sums(np.maximum(counts, 0)) / frequencies
            return moved

        return self._by_pieces(surplus)

    def trend(self, time: Field, sizes: Ints) -> Floats:
        """From -1, all uses at the very start, to 1, all at the very end.

        It is the rank-biserial correlation: the chance that a use is later than a random word, less
        the chance that it is earlier. It is drawn towards 0 where few documents hold the uses.
        """
        by_document = lateness(time, sizes).astype(np.float32)

        def mean_lateness(piece: DocumentCounts) -> Floats:
            counts = piece.counts.astype(np.float32)
            frequencies = piece._sums(counts)
            mean = piece._sums(by_document.take(piece.documents) * counts) / frequencies
            documents = frequencies**2 / piece._sums(counts * counts)  # Kish's effective number
            trend: Floats = mean * documents / (documents + _DOUBT)
            return trend

        return self.within(time.codes < len(time.numbers))._by_pieces(mean_lateness)

    def _by_pieces(self, measure: Callable[["DocumentCounts"], Floats]) -> Floats:
        """A measure of each row, NaN for one with no uses, from pieces that fit the cache."""
        measured = np.empty(len(self))
        for rows in balanced_ranges(self.spans, _CELLS_AT_ONCE):
            starts = self.starts[rows.start : rows.stop + 1]
            cells = slice(starts[0], starts[-1])
            piece = DocumentCounts(starts - starts[0], self.documents[cells], self.counts[cells])
            with np.errstate(invalid="ignore"):
                measured[rows.start : rows.stop] = measure(piece)
        return measured

    def _sums(self, cells: NDArray[Any], dtype: type = np.float32) -> NDArray[Any]:
        sums: NDArray[Any] = np.zeros(len(self), dtype)
        filled = np.flatnonzero(self.spans)
        sums[filled] = np.add.reduceat(cells, self.starts[filled], dtype=dtype)
        return sums


def lateness(time: Field, sizes: Ints) -> Floats:
    """For each document, the share of the words that are earlier, less the share that are later."""
    dated = len(time.numbers)
    words = np.bincount(time.codes, sizes, len(time.values))[:dated]
    by_value = np.zeros(len(time.values))
    by_value[:dated] = (2 * words.cumsum() - words) / max(words.sum(), 1) - 1
    return by_value.take(time.codes)


def _bounds(spans: Ints) -> Ints:
    return np.cumsum(np.r_[0, spans])


def _small(values: Ints) -> Ints:
    return values.astype(np.min_scalar_type(values.max(initial=0)))
