"""Runs of lemmas that recur, grown word by word from the positions of their first word.

Each run belongs to one word, so ranges of words are searched apart, with exact counts.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

import numpy as np

from mwe_explorer.engine.arrays import (
    Floats,
    Ints,
    Mask,
    evenly_spaced,
    run_starts,
    sorted_with_order,
    stretches,
)
from mwe_explorer.engine.corpus.corpus import Corpus
from mwe_explorer.engine.corpus.passage import Break
from mwe_explorer.engine.corpus.spans import Spans
from mwe_explorer.engine.corpus.word_classes import WordClass
from mwe_explorer.engine.expressions.gaps import OBJECT

_FREE_VERB_REACH = {-1: 5, +1: 2}  # second in its clause, or at the end: these cover most uses
_OCCURRENCES_PER_LOT = 1_000_000


@dataclass(frozen=True)
class Runs:
    """Distinct runs of one length, and where they occur."""

    lemmas: Ints
    """(runs, length)."""
    counts: Ints
    first: Ints
    """The first position of every occurrence, run after run."""
    last: Ints
    stem_counts: Ints
    """How often each run occurs without the word that was added last."""

    @classmethod
    def of_words(cls, words: range, corpus: Corpus) -> Self:
        """Every word that can be read as one of `words`, but for those in repeated text."""
        bounds = corpus.index_starts[words.start : words.stop + 1]
        positions = corpus.index[bounds[0] : bounds[-1]]
        has_others = np.diff(corpus.vocabulary.other_starts[words.start : words.stop + 1]) > 0
        ambiguous = np.array(words)[has_others & (np.diff(bounds) > 0)]
        more = Spans.of([corpus.other_positions(word) for word in ambiguous.tolist()])
        owners = ambiguous[more.groups] - words.start
        positions = np.insert(positions, bounds[owners + 1] - bounds[0], more.first)
        counts = np.diff(bounds) + np.bincount(owners, minlength=len(words))
        if (is_repeat := corpus.is_repeat(positions)).any():
            of_repeats = counts.cumsum().searchsorted(np.flatnonzero(is_repeat), side="right")
            counts -= np.bincount(of_repeats, minlength=len(words))
            positions = positions[~is_repeat]
        return cls(np.array(words)[:, None], counts, positions, positions, counts)

    def __len__(self) -> int:
        return len(self.counts)

    @property
    def length(self) -> int:
        return int(self.lemmas.shape[1])

    def where(self, keep: Mask) -> "Runs":
        if keep.all():
            return self
        each = keep.repeat(self.counts)
        kept = self.lemmas[keep], self.counts[keep], self.first[each], self.last[each]
        return Runs(*kept, self.stem_counts[keep])

    def grown(self, symbols: Ints, min_count: int, corpus: Corpus) -> Iterator["Runs"]:
        """The runs that are one word longer. `symbols` says what each lemma counts as.

        They come in lots, by the word added, so that *the* fits in memory in any corpus.
        """
        lots = 2 ** (len(self.last) // _OCCURRENCES_PER_LOT).bit_length()
        pieces = np.array_split(self.last, lots)
        there, added = np.hstack([_following(last, symbols, corpus) for last in pieces])
        for lot in range(lots):
            is_in_lot = added & (lots - 1) == lot  # the remainder, without a slow division
            rows: Ints = ((added > 0) & is_in_lot).nonzero()[0]
            parents, words, counts, rows = self._recurring(rows, added.take(rows), min_count)
            lemmas = np.column_stack([self.lemmas[parents], words])
            first, last = self.first.take(rows), there.take(rows)
            yield Runs(lemmas, counts, first, last, self.counts[parents])

    def after_verbs(self, is_verb: Mask, min_count: int, corpus: Corpus) -> "Runs":
        """The runs with a verb before them, and perhaps its object: *take it into account*."""
        rows, there = self._before_object(corpus)
        hits: Ints = is_verb.take(verbs := corpus.lemmas.take(there)).nonzero()[0]
        parents, words, counts, hits = self._recurring(rows[hits], verbs[hits], min_count, hits)
        lemmas = np.column_stack([words, self.lemmas[parents]])
        return Runs(lemmas, counts, there[hits], self.last[rows[hits]], self.counts[parents])

    def with_free_verbs(self, is_verb: Mask, min_count: int, corpus: Corpus) -> "Runs":
        """The runs with a verb near them in their clause, which is cited last."""
        sides = [self._verbs_near(*side, is_verb, corpus) for side in _FREE_VERB_REACH.items()]
        rows, there = np.hstack(sides)
        hits = corpus.classes_at(there) & WordClass.CAPITALISED.value == 0
        verbs = corpus.lemmas.take(there[hits])
        parents, words, counts, rows = self._recurring(rows[hits], verbs, min_count)
        lemmas = np.column_stack([self.lemmas[parents], words])
        return Runs(lemmas, counts, self.first[rows], self.last[rows], self.counts[parents])

    def thinned(self, most: int) -> "Runs":
        """The same runs, as if each had at most so many of its occurrences."""
        if self.counts.max(initial=0) <= most:
            return self
        sample, counts = self.sample(most), np.minimum(self.counts, most)
        return Runs(self.lemmas, counts, sample.first, sample.last, self.stem_counts)

    def sample(self, most: int) -> Spans:
        groups, rows = evenly_spaced(self.counts, most)
        return Spans(len(self), groups, self.first.take(rows), self.last.take(rows))

    def share(self, chosen: Mask) -> Floats:
        """For each run, the share of its occurrences that are chosen."""
        return (
            np.add.reduceat(chosen, np.cumsum(self.counts) - self.counts, dtype=int) / self.counts
        )

    def _verbs_near(self, way: int, reach: int, is_verb: Mask, corpus: Corpus) -> tuple[Ints, Ints]:
        """Each occurrence, with each verb within reach on one side that no break parts it from."""
        edges = self.first if way < 0 else self.last
        starts = (edges - reach if way < 0 else edges + 1)[:, None]
        lemmas = stretches(corpus.lemmas, starts, reach)
        rows, places = np.divmod(is_verb.take(lemmas).ravel().nonzero()[0], reach)
        distances = reach - places if way < 0 else places + 1
        # (verbs, reach): the breaks on the way there, of which each follows its word.
        breaks = stretches(corpus.breaks, starts[rows] - (way > 0), reach)[:, ::way]
        is_passed = np.arange(reach) < distances[:, None]
        is_open = ~(is_passed & (breaks > Break.HYPHEN.value)).any(axis=1)
        return rows[is_open], (edges.take(rows) + way * distances)[is_open]

    def _before_object(self, corpus: Corpus) -> tuple[Ints, Ints]:
        """Each occurrence, with each position before it that only an object parts it from."""
        rows, there = np.arange(len(self.first), dtype=np.int32), self.first
        reached = []
        for _ in range(OBJECT.width + 1):
            is_open = corpus.breaks.take(there - 1) <= Break.HYPHEN.value
            rows, there = rows[is_open], there[is_open] - 1
            reached.append((rows, there))
            passes = corpus.classes_at(there) & OBJECT.classes > 0
            rows, there = rows[passes], there[passes]
        rows, there = np.hstack(reached)
        return rows, there

    def _recurring(
        self, rows: Ints, words: Ints, min_count: int, tags: Ints | None = None
    ) -> tuple[Ints, Ints, Ints, Ints]:
        """Of occurrences `rows`, each with a word, the pairs of run and word that recur: the run,
        the word, the count, and the occurrences (or their `tags`), pair after pair."""
        width = int(words.max(initial=0)) + 1
        keys: Ints = (np.arange(len(self)) * width).repeat(self.counts).take(rows)
        keys += words
        keys, order = sorted_with_order(keys)
        firsts = run_starts(keys)
        counts = np.diff(firsts, append=len(keys))
        recurs = counts >= min_count
        parents, added = np.divmod(keys[firsts[recurs]], width)
        members = (rows if tags is None else tags).take(order[recurs.repeat(counts)])
        return parents, added, counts[recurs], members


def _following(last: Ints, symbols: Ints, corpus: Corpus) -> tuple[Ints, Ints]:
    """The position of each next word that counts, and its symbol: NOTHING if a break is between."""
    is_joined = corpus.breaks.take(last) <= Break.HYPHEN.value
    there = last + 1
    if corpus.language.optional:
        is_skipped = corpus.classes_at(there) & WordClass.OPTIONAL.value > 0
        is_joined &= ~is_skipped | (corpus.breaks.take(there) <= Break.HYPHEN.value)
        there += is_skipped
    return there, symbols.take(corpus.lemmas.take(there)) * is_joined
