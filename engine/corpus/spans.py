"""Stretches of the corpus in numbered groups, so that one array operation serves every group."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from mwe_explorer.engine.arrays import Ints, Mask, evenly_spaced, run_starts, sorted_with_order
from mwe_explorer.engine.corpus.corpus import Corpus


@dataclass(frozen=True)
class Spans:
    """Span i runs from `first[i]` to `last[i]` and belongs to `groups[i]`, one of `size` groups."""

    size: int
    groups: Ints
    first: Ints
    last: Ints

    @classmethod
    def of(cls, firsts: Sequence[Ints], lasts: Sequence[Ints] | None = None) -> Self:
        """One group for each array of first positions. Without `lasts`, each span is one word."""
        groups = np.arange(len(firsts)).repeat([len(each) for each in firsts])
        first = np.concatenate([groups[:0], *firsts])
        last = first if lasts is None else np.concatenate([groups[:0], *lasts])
        return cls(len(firsts), groups, first, last)

    @classmethod
    def joined(cls, pieces: Sequence[Self]) -> Self:
        """The groups of one piece after those of another."""
        starts = np.cumsum([0, *(piece.size for piece in pieces)]).tolist()
        groups = [piece.groups + start for piece, start in zip(pieces, starts, strict=False)]
        columns = groups, [piece.first for piece in pieces], [piece.last for piece in pieces]
        return cls(starts[-1], *map(np.concatenate, columns))

    def where(self, keep: Mask) -> Self:
        """Only some groups, numbered afresh."""
        rows = keep.take(self.groups)
        groups = (np.cumsum(keep) - 1).take(self.groups[rows])
        return type(self)(int(keep.sum()), groups, self.first[rows], self.last[rows])

    def in_text_order(self) -> Self:
        """Many spans are read several times faster in one sweep than group after group."""
        first, order = sorted_with_order(self.first)
        return type(self)(self.size, self.groups.take(order), first, self.last.take(order))

    def sample(self, most: int) -> Self:
        """At most so many spans of each group, evenly spaced. The groups must be in order."""
        counts = np.bincount(self.groups, minlength=self.size)
        if counts.max(initial=0) <= most:
            return self
        groups, rows = evenly_spaced(counts, most)
        return type(self)(self.size, groups, self.first.take(rows), self.last.take(rows))

    def by_document(self, corpus: Corpus) -> tuple[Ints, Ints]:
        """For each document of each group, in order: the group, and how many spans it has there."""
        keys = self.groups * len(corpus.document_starts) + corpus.documents_of(self.first)
        starts = run_starts(keys)
        return self.groups[starts], np.diff(starts, append=len(keys))
