"""The array types of the engine, and a column of strings that can be memory-mapped."""

import operator
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Any, Self, SupportsIndex

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.integer[Any]]
Floats = NDArray[np.floating[Any]]
Mask = NDArray[np.bool_]


@dataclass(frozen=True)
class Strings:
    """One-line strings as a single run of bytes, so that opening a million costs nothing."""

    data: NDArray[np.uint8]
    starts: Ints

    @classmethod
    def of(cls, strings: Iterable[str]) -> Self:
        data = np.frombuffer("\n".join([*strings, ""]).encode(), np.uint8)
        return cls(data, np.r_[0, np.flatnonzero(data == ord("\n")) + 1])

    @classmethod
    def joined(cls, pieces: Sequence[Self]) -> Self:
        lengths = np.concatenate([[0], *(np.diff(piece.starts) for piece in pieces)])
        return cls(np.concatenate([piece.data for piece in pieces]), np.cumsum(lengths))

    def __len__(self) -> int:
        return len(self.starts) - 1

    def __getitem__(self, index: SupportsIndex) -> str:
        index = operator.index(index)
        data, starts = self._views
        return str(data[starts[index] : starts[index + 1] - 1], "utf-8")

    def where(self, chosen: Mask) -> Self:
        lengths = np.diff(self.starts)
        return type(self)(self.data[chosen.repeat(lengths)], np.cumsum(np.r_[0, lengths[chosen]]))

    def take(self, rows: Ints) -> Self:
        starts, ends = self.starts[rows], self.starts[1:][rows]
        return type(self)(self.data[ranges(starts, ends)[1]], np.cumsum(np.r_[0, ends - starts]))

    def ends_with(self, ending: str) -> Mask:
        places = self.starts[1:] - 1
        found = np.ones(len(self), bool)
        for back, byte in enumerate(reversed(ending.encode()), 1):
            found &= self.data.take(places - back, mode="clip") == byte
        return found

    @cached_property
    def _views(self) -> tuple[memoryview, memoryview]:
        """These index several times faster than arrays."""
        return self.data.data, self.starts.data

    def __reduce__(self) -> tuple[type[Self], tuple[Ints, Ints]]:
        return type(self), (self.data, self.starts)  # views cannot be sent to a worker

    def __iter__(self) -> Iterator[str]:
        return iter(str(self.data.data, "utf-8").split("\n")[:-1])


def run_starts(values: NDArray[Any]) -> Ints:
    """Where each run of equal values begins."""
    changes = np.ones(len(values), bool)
    np.not_equal(values[1:], values[:-1], out=changes[1:])
    return changes.nonzero()[0]


def ranges(starts: Ints, ends: Ints) -> tuple[Ints, Ints]:
    """Every number of every half-open range, after the index of its range."""
    sizes = ends - starts
    owners = np.arange(len(sizes)).repeat(sizes)
    return owners, np.arange(len(owners)) + (ends - np.cumsum(sizes)).repeat(sizes)


def join(many: Ints, few: Ints) -> tuple[Ints, Ints]:
    """The indexes (i, j) of all pairs with `many[i] == few[j]`, in the order of i."""
    # Most values have no partner, and a small table of hashes says so faster than a search.
    shift = 64 - min(len(few).bit_length() + 6, 22)
    may_be = np.zeros(1 << 64 - shift, bool)
    may_be[few * _MULTIPLIERS[0] >> shift] = True
    rows = may_be.take(many * _MULTIPLIERS[0] >> shift).nonzero()[0]
    order = few.argsort(kind="stable")
    firsts = run_starts(few[order])
    if not len(rows):
        return rows, rows
    values, distinct = many.take(rows), few[order[firsts]]
    places = distinct.searchsorted(values).clip(max=len(distinct) - 1)
    is_equal = distinct.take(places) == values
    rows, places = rows[is_equal], places[is_equal]
    if len(firsts) == len(few):
        return rows, order.take(places)
    owners, places = ranges(firsts.take(places), np.r_[firsts[1:], len(few)].take(places))
    return rows.take(owners), order.take(places)


def balanced_ranges(costs: NDArray[Any], budget: float) -> list[range]:
    """Cut a sequence into consecutive ranges that each cost about `budget`."""
    cuts = run_starts((np.cumsum(costs) - costs) // budget).tolist()
    return [range(start, end) for start, end in pairwise([*cuts, len(costs)])]


def row_hashes(rows: Ints) -> Ints:
    """A 64-bit hash of each row of an (..., k) array, which groups rows far faster than sorting."""
    hashes: Ints = rows.astype(np.int64) @ _MULTIPLIERS[: rows.shape[-1]]
    return hashes


_MULTIPLIERS = np.cumprod(np.full(256, 0x5851F42D4C957F2D, np.int64))
