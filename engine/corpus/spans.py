"""Stretches of the corpus in numbered groups, so that one array operation serves every group."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from mwe_explorer.engine.arrays import Ints, run_starts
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

    def by_document(self, corpus: Corpus) -> tuple[Ints, Ints]:
        """For each document of each group, in order: the group, and how many spans it has there."""
        keys = self.groups * len(corpus.document_starts) + corpus.documents_of(self.first)
        starts = run_starts(keys)
        return self.groups[starts], np.diff(starts, append=len(keys))
