"""The array types of the engine, and a column of strings that can be memory-mapped."""

import math
import operator
from bisect import bisect_left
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

HASH_BASE = 0x5851F42D4C957F2D
_STRINGS_PER_BLOCK = 64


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
        bounds = np.cumsum(np.r_[0, ends - starts])
        steps = np.ones(bounds[-1], np.int64)  # from each byte that is taken to the next
        steps[bounds[:-1]] = starts - np.r_[0, ends[:-1] - 1]
        return type(self)(self.data.take(steps.cumsum(out=steps)), bounds)

    def ends_with(self, ending: str) -> Mask:
        places = self.starts[1:] - 1
        found = np.ones(len(self), bool)
        for back, byte in enumerate(reversed(ending.encode()), 1):
            found &= self.data.take(places - back, mode="clip") == byte
        return found

    def bisect(self, string: str) -> int:
        """Return `bisect_left` in sorted strings: first the block is found, and then the place."""
        first = max(bisect_left(self._block_openers, string) - 1, 0) * _STRINGS_PER_BLOCK
        data, starts = self._views
        block = data[starts[first] : starts[min(first + _STRINGS_PER_BLOCK, len(self))]]
        return first + bisect_left(str(block, "utf-8").split("\n")[:-1], string)

    @cached_property
    def _block_openers(self) -> list[str]:
        return list(self.take(np.arange(0, len(self), _STRINGS_PER_BLOCK)))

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
    numbers = (ends - sizes.cumsum()).take(owners)
    numbers += np.arange(len(owners))
    return owners, numbers


def evenly_spaced(counts: Ints, most: int) -> tuple[Ints, Ints]:
    """Of items that lie group after group, at most so many of each: their groups and places."""
    sizes = np.minimum(counts, most)
    groups, steps = ranges(np.zeros_like(sizes), sizes)
    steps = steps * counts.take(groups) // sizes.take(groups)
    return groups, (counts.cumsum() - counts).take(groups) + steps


def stretches(values: NDArray[Any], starts: Ints, length: int) -> NDArray[Any]:
    """`length` values from each start, side by side for a row of starts: (n, k * length).

    With a stretch seen as one item, it is one copy, which is thrice as fast as an index for each.
    """
    size = values.itemsize
    items: NDArray[np.void] = np.ndarray(
        len(values) - length + 1, f"V{length * size}", values, strides=size
    )
    return items[starts].view(values.dtype)


def paired(high: Ints, low: Ints) -> Ints:
    """Return one number for each pair, which sorts as the pairs do. `low` must fit in 32 bits."""
    return high.astype(np.int64, copy=False) << 32 | low


def unpaired(pairs: Ints) -> tuple[Ints, Ints]:
    """Return the two numbers that were `paired`."""
    return pairs >> 32, pairs & 0xFFFFFFFF


def sorted_with_order(keys: Ints) -> tuple[Ints, Ints]:
    """Keys that are not negative, sorted, and their stable argsort. Sorting them with their places
    packed in is several times faster than `argsort`."""
    bits = len(keys).bit_length()
    if int(keys.max(initial=0)).bit_length() + bits > 63:
        order = keys.argsort(kind="stable")
        return keys.take(order), order
    packed = np.left_shift(keys, bits, dtype=np.int64)
    packed += np.arange(len(keys))
    packed.sort()
    order = packed & (1 << bits) - 1
    packed >>= bits
    return packed, order


class Lookup:
    """A hash table of a few numbers, which may repeat, for many others to be looked up in."""

    def __init__(self, few: Ints) -> None:
        self._order = few.argsort(kind="stable")
        self._firsts = run_starts(ordered := few.take(self._order))
        self._distinct = ordered.take(self._firsts)
        self._shift = 64 - min(len(few).bit_length() + 5, 22)
        self._slots = np.zeros(1 << 64 - self._shift, np.int32)
        """One more than the place of a number that has the slot, or 0."""
        self._slots[self._hashes(self._distinct)] = np.arange(1, len(self._distinct) + 1)

    def pairs(self, many: Ints) -> tuple[Ints, Ints]:
        """The indexes (i, j) of all pairs with `many[i] == few[j]`, in the order of i."""
        slots = self._slots.take(self._hashes(many))
        rows: Ints = (slots > 0).nonzero()[0]
        values = many.take(rows)
        places: Ints = slots.take(rows).astype(np.intp) - 1
        if (lost := (self._distinct.take(places) != values).nonzero()[0]).size:
            places[lost] = self._distinct[:-1].searchsorted(values.take(lost))
            found = (self._distinct.take(places) == values).nonzero()[0]
            rows, places = rows.take(found), places.take(found)
        if len(self._distinct) < len(self._order):
            ends = np.append(self._firsts[1:], len(self._order))
            owners, places = ranges(self._firsts.take(places), ends.take(places))
            rows = rows.take(owners)
        return rows, self._order.take(places)

    def _hashes(self, values: Ints) -> Ints:
        hashes: NDArray[np.uint64] = (values * _MULTIPLIERS[0]).view(np.uint64)
        hashes >>= self._shift
        return hashes.view(np.int64)


def join(many: Ints, few: Ints) -> tuple[Ints, Ints]:
    return Lookup(few).pairs(many)


def balanced_ranges(costs: NDArray[Any], budget: float) -> list[range]:
    """Cut a sequence into consecutive ranges that each cost about `budget`."""
    cuts = run_starts((np.cumsum(costs) - costs) // budget).tolist()
    return [range(start, end) for start, end in pairwise([*cuts, len(costs)])]


def row_hashes(rows: Ints) -> Ints:
    """A 64-bit hash of each row of an (..., k) array, which groups rows far faster than sorting."""
    hashes: Ints = rows.astype(np.int64) @ _MULTIPLIERS[: rows.shape[-1]]
    return hashes


_MULTIPLIERS = np.cumprod(np.full(256, HASH_BASE, np.int64))


def number(value: float) -> float | None:
    """Turn an array's element into a result's field, where None stands for NaN."""
    return None if math.isnan(value) else float(value)
