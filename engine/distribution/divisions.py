"""Documents in an order, and its divisions into two sides.

Two named subcorpora are an order of two ranks. Time has a rank for each year, and each expression
divides it where its own uses fall in half.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from mwe_explorer.engine.arrays import Ints
from mwe_explorer.engine.corpus.corpus import Corpus
from mwe_explorer.engine.corpus.fields.field import Field, Fields
from mwe_explorer.engine.corpus.fields.subcorpus import Subcorpus
from mwe_explorer.engine.expressions.matching import Uses

LEFT_OUT = -1
_PERIODS = 8


class Division(NamedTuple):
    """The first side has the ranks from `start` up to `cut`, and the second those up to `end`."""

    start: int
    cut: int
    end: int

    @property
    def sides(self) -> tuple[range, range]:
        return range(self.start, self.cut), range(self.cut, self.end)


@dataclass(frozen=True)
class Order:
    corpus: Corpus
    ranks: Ints
    """For each document; `LEFT_OUT` for one that is on no side."""
    strata: Ints
    """For each document. Those of one stratum are of one period, and of one named side."""
    name: Callable[[range], str]
    """It gives the conditions that choose some ranks."""

    @classmethod
    def of_sides(cls, sides: tuple[Subcorpus, Subcorpus], fields: Fields) -> Self:
        """A document that is in both subcorpora counts for the smaller."""
        corpus = sides[0].corpus
        ranks = np.full(len(corpus.document_starts), LEFT_OUT)
        for rank in sorted((0, 1), key=lambda rank: -sides[rank].documents):
            ranks[sides[rank].chosen] = rank
        periods = _periods(fields.time, corpus) if fields.time else 0
        return cls(corpus, ranks, 2 * periods + ranks, lambda side: sides[side.start].name)

    @classmethod
    def of_time(cls, time: Field, corpus: Corpus) -> Self:
        ranks = np.where(time.codes < len(time.numbers), time.codes.astype(int), LEFT_OUT)
        periods = _periods(time, corpus)
        return cls(corpus, ranks, periods, lambda side: time.condition(side[0], side[-1]))

    def ranks_of(self, uses: Uses) -> Ints:
        return self.ranks.take(self.corpus.documents_of(uses.first))

    def counted(self, uses: Uses) -> Uses:
        """Return the uses that are evidence: those with a rank, outside repeated passages."""
        return uses[self.ranks_of(uses) != LEFT_OUT].without_repeats(self.corpus)

    def within(self, side: range, uses: Uses) -> Uses:
        ranks = self.ranks_of(uses)
        return uses[(side.start <= ranks) & (ranks < side.stop)]

    def halves(self, uses: Uses) -> Division | None:
        """Divide counted uses as evenly as can be. None if they are all of one rank."""
        ranks, counts = np.unique(self.ranks_of(uses), return_counts=True)
        if len(ranks) < 2:
            return None
        before = counts.cumsum()
        last = np.abs(2 * before[:-1] - before[-1]).argmin()
        return Division(int(ranks[0]), int(ranks[last]) + 1, int(ranks[-1]) + 1)


NAMED_SIDES = Division(0, 1, 2)


def _periods(time: Field, corpus: Corpus) -> Ints:
    """Number each document's period. The periods have about equally many words."""
    words = np.bincount(time.codes, np.diff(corpus.document_bounds))
    before = words.cumsum() - words
    periods: Ints = (_PERIODS * before // words.sum()).astype(int).take(time.codes)
    return periods
