"""Contexts by position: the two lemmas on each side, with stop words and the ends of clauses.

Words that share a topic share windows. Words that can replace each other share these.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from mwe_explorer.engine.arrays import Floats, Ints, Mask, ranges
from mwe_explorer.engine.corpus.corpus import Corpus
from mwe_explorer.engine.corpus.passage import Break
from mwe_explorer.engine.corpus.spans import Spans
from mwe_explorer.engine.expressions.matching import Match

_CONTEXT_LEMMAS = 4000
_UNKNOWN, _CLAUSE_END, _SENTENCE_END = range(3)
_WIDTH = 3 + _CONTEXT_LEMMAS
_COLUMNS = 4 * _WIDTH
_RARITY = 0.125
"""A root count is divided by its column's share to this power."""
_PMI_WEIGHT = 0.6
_FRAME_SHARE = 0.001
_FULL_SHARE = 0.02
"""A column in which more of the rows have an entry is multiplied faster with its zeros."""


@dataclass(frozen=True)
class Places:
    """Where a substitute would stand: at `heads`, with the words of `rest` struck out."""

    heads: Ints
    rest: Spans

    @classmethod
    def of_words(cls, words: Spans) -> Self:
        return cls(words.first, words)

    @classmethod
    def of(cls, matches: Sequence[Match]) -> Self:
        """A free verb's substitute takes the verb's place. An object between a verb and its
        particle stays, since *put it off* becomes *postpone it*."""
        heads, firsts = [], []
        for pattern, uses in matches:
            has_object = pattern.opens_with_verb and not any(w.is_part for w in pattern.words[1:2])
            heads.append(uses.positions[:, uses.core_width if pattern.has_free_verb else 0])
            firsts.append(uses.positions[:, min(int(has_object), uses.core_width - 1)])
        return cls(Spans.of(heads).first, Spans.of(firsts, [uses.last for _, uses in matches]))

    def beside(self, positions: Ints, step: int) -> Ints:
        """Return the next position to the left (-1) or right (1) that is not struck out."""
        onward, rest = positions + step, self.rest
        beyond = rest.last + 1 if step > 0 else rest.first - 1
        return np.where((rest.first <= onward) & (onward <= rest.last), beyond, onward)


@dataclass(frozen=True)
class Profiles:
    """A sparse matrix with a row of unit length for each word or expression, stored by column."""

    size: int
    starts: Ints
    rows: NDArray[np.uint16]
    weights: NDArray[np.float16]

    def cosines(self, others: "Profiles", chosen: Mask) -> Floats:
        """Return what the `chosen` columns add to each cosine, as (these rows, the other rows).

        These rows must be few. Only the columns that they have are read.
        """
        columns = np.flatnonzero(chosen & (np.diff(self.starts) > 0))
        is_full = np.diff(others.starts)[columns] > _FULL_SHARE * others.size
        full, sparse = columns[is_full], columns[~is_full]
        cosines: Floats = self._dense(full).T @ others._dense(full)
        places, rows, weights = others._entries(sparse)
        for cosine, own in zip(cosines, self._dense(sparse).T, strict=True):
            cosine += np.bincount(rows, own.take(places) * weights, others.size)
        return cosines

    def _entries(self, columns: Ints) -> tuple[Ints, Ints, Floats]:
        """Return each entry of these columns: its column's place among them, row and weight."""
        places, entries = ranges(self.starts[columns], self.starts[columns + 1])
        rows = self.rows.take(entries).astype(np.intp)
        return places, rows, self.weights.take(entries).astype(np.float32)

    def _dense(self, columns: Ints) -> Floats:
        """Return these columns with their zeros, as (columns, rows)."""
        places, rows, weights = self._entries(columns)
        dense = np.zeros(len(columns) * self.size, np.float32)
        dense[places * self.size + rows] = weights
        return dense.reshape(len(columns), self.size)


@dataclass(frozen=True)
class Columns:
    """The contexts that are told apart: one of the commonest lemmas at one of four positions."""

    of_lemma: NDArray[np.uint16]
    shares: Floats
    """Of each column, among the contexts of all the corpus's words."""

    @classmethod
    def of(cls, corpus: Corpus) -> Self:
        counts = corpus.vocabulary.counts
        commonest = np.argsort(-counts, kind="stable")[:_CONTEXT_LEMMAS]
        of_lemma = np.full(len(counts), _UNKNOWN, np.uint16)
        of_lemma[commonest] = _SENTENCE_END + 1 + np.arange(len(commonest))
        totals = np.bincount(of_lemma, counts, _WIDTH)
        totals[_CLAUSE_END] = np.count_nonzero(corpus.breaks == Break.CLAUSE.value)
        totals[_SENTENCE_END] = np.count_nonzero(corpus.breaks > Break.CLAUSE.value)
        return cls(of_lemma, np.tile(totals.clip(1) / totals.sum() / 4, 4).astype(np.float32))

    @property
    def is_frame(self) -> Mask:
        """Which contexts are so common that they show only the word class: *the _ of*."""
        return self.shares > _FRAME_SHARE

    @staticmethod
    def are_known(columns: Ints) -> Mask:
        """Say which columns stand for a word or a break, and not for whatever is too rare."""
        return np.not_equal(columns % _WIDTH, _UNKNOWN)

    def around(self, places: Places, corpus: Corpus) -> Ints:
        """Return the four columns of each place. A comma takes up a position, as a word does."""
        found = []
        for step in (-1, 1):
            near = places.beside(places.heads, step)
            far = places.beside(near, step)
            near_word, far_word = (self.of_lemma.take(corpus.lemmas.take(at)) for at in (near, far))
            near_end, far_end = (_end_at(at - (step > 0), corpus) for at in (near, far))
            second = np.where(near_end > 0, near_word, np.where(far_end > 0, far_end, far_word))
            second[near_end == _SENTENCE_END] = _UNKNOWN
            found += [np.where(near_end > 0, near_end, near_word), second]
        columns: Ints = np.column_stack(found) + _WIDTH * np.arange(4, dtype=np.int32)
        return columns

    def profiles(self, contexts: Ints, owners: Ints, size: int) -> Profiles:
        """Count and weigh the `contexts` of `size` owners.

        Root counts favour common words, and positive PMI rare ones, so a profile is a blend.
        """
        cells = (contexts * np.int32(size) + owners[:, None].astype(np.int32)).ravel()
        cells, counts = np.unique(cells, return_counts=True)
        columns, rows = np.divmod(cells, size)
        expected = np.bincount(rows, counts, size).take(rows) * self.shares.take(columns)
        known = self.are_known(columns)
        rows, columns = rows[known], columns[known]
        counts, expected = counts[known], expected[known]

        def unit(weights: Floats) -> Floats:
            lengths: Floats = np.sqrt(np.bincount(rows, weights * weights, size))
            units: Floats = weights / lengths.clip(min=1e-9).take(rows)
            return units

        roots = unit(np.sqrt(counts) * (self.shares**-_RARITY).take(columns))
        pmi = unit(np.log(counts / expected).clip(min=0))
        weights = unit(roots + _PMI_WEIGHT * pmi).astype(np.float16)
        starts = columns.searchsorted(np.arange(_COLUMNS + 1))
        return Profiles(size, starts, rows.astype(np.uint16), weights)


def _end_at(positions: Ints, corpus: Corpus) -> Ints:
    """The column of the clause's or sentence's end after each position, or 0."""
    breaks = corpus.breaks.take(positions)
    return (breaks >= Break.CLAUSE.value).astype(np.uint16) + (breaks > Break.CLAUSE.value)
