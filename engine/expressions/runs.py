"""Runs of lemmas that recur, grown word by word from the positions of their first content word.

Each run belongs to one content word, so ranges of words are searched apart, with exact counts.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np

from mwe_explorer.engine.arrays import Ints, Mask, run_starts
from mwe_explorer.engine.corpus.corpus import Corpus
from mwe_explorer.engine.corpus.passage import Break


@dataclass(frozen=True)
class Runs:
    """Distinct runs of one length, and where they occur."""

    lemmas: Ints
    """(runs, length)."""
    counts: Ints
    starts: Ints
    """The first position of every occurrence, run after run."""
    seed_counts: Ints
    """How often each run occurs without the words that were added on its left."""

    @classmethod
    def of_words(cls, words: range, corpus: Corpus) -> Self:
        bounds = corpus.index_starts[words.start : words.stop + 1]
        counts = np.diff(bounds)
        return cls(np.array(words)[:, None], counts, corpus.index[bounds[0] : bounds[-1]], counts)

    @property
    def length(self) -> int:
        return int(self.lemmas.shape[1])

    def where(self, keep: Mask) -> "Runs":
        starts = self.starts[keep.repeat(self.counts)]
        return Runs(self.lemmas[keep], self.counts[keep], starts, self.seed_counts[keep])

    def grown(self, way: int, allowed: Mask, min_count: int, corpus: Corpus) -> "Runs":
        """The runs that are one `allowed` lemma longer, on the right (+1) or the left (-1)."""
        added_at = self.starts + (self.length if way > 0 else -1)
        added = corpus.lemmas.take(added_at)
        joined = corpus.breaks.take(added_at - (way > 0)) <= Break.HYPHEN.value
        usable = (allowed.take(added) & joined).nonzero()[0]
        parents = np.arange(len(self.counts)).repeat(self.counts)[usable]
        order, keys = _sort(parents * len(allowed) + added[usable])
        firsts = run_starts(keys)
        counts = np.diff(firsts, append=len(keys))
        recurs = counts >= min_count
        parent, word = np.divmod(keys[firsts[recurs]], len(allowed))
        starts = self.starts[usable[order[recurs.repeat(counts)]]]
        counts = counts[recurs]
        if way > 0:
            return Runs(np.column_stack([self.lemmas[parent], word]), counts, starts, counts)
        lemmas = np.column_stack([word, self.lemmas[parent]])
        return Runs(lemmas, counts, starts - 1, self.seed_counts[parent])

    def sample(self, size: int) -> Ints:
        """Evenly spaced occurrences of each run, (runs, size); a rare run repeats its own."""
        firsts = np.cumsum(self.counts) - self.counts
        places: Ints = firsts[:, None] + self.counts[:, None] * np.arange(size) // size
        return self.starts[places]


def _sort(keys: Ints) -> tuple[Ints, Ints]:
    """A stable argsort and the sorted keys. Sorting keys with their index packed in is faster."""
    bits = len(keys).bit_length()
    if int(keys.max(initial=0)).bit_length() + bits > 62:
        order = keys.argsort(kind="stable")
        return order, keys[order]
    packed = (keys << bits) + np.arange(len(keys))
    packed.sort()
    return packed & ((1 << bits) - 1), packed >> bits
