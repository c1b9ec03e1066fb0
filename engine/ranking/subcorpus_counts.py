"""The columns of a list that depend on the subcorpus."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from mwe_explorer.engine.arrays import Floats, Ints
from mwe_explorer.engine.compositionality.measures import Measures
from mwe_explorer.engine.corpus.fields.field import Fields
from mwe_explorer.engine.corpus.fields.subcorpus import Subcorpus
from mwe_explorer.engine.distribution.trend import trend_test
from mwe_explorer.engine.expressions.by_document import DocumentCounts

if TYPE_CHECKING:
    # Every command would wait for these, so each is loaded where it is needed.
    from mwe_explorer.engine.distribution.score_test import Significance
    from mwe_explorer.engine.distribution.spread import TimeSlices

SPARKLINE_SLICES = 12


@dataclass(frozen=True)
class SubcorpusCounts:
    """Some expressions' counts in a subcorpus. Each column is made when it is first needed."""

    measures: Measures
    by_document: Callable[[], DocumentCounts]
    """Their uses in the whole corpus."""
    subcorpus: Subcorpus
    fields: Fields

    @cached_property
    def frequencies(self) -> Ints:
        return self._counts.frequencies if self.subcorpus.conditions else self.measures.frequencies

    @cached_property
    def documents(self) -> Ints:
        return self._counts.spans if self.subcorpus.conditions else self.measures.documents

    @cached_property
    def dispersion(self) -> Floats:
        return self._counts.dispersion(self.subcorpus.sizes).round(6)

    @cached_property
    def trend(self) -> Floats:
        if (time := self.fields.time) is None:
            return np.full(len(self.measures), np.nan)
        return self._counts.trend(time, self.subcorpus.sizes).round(6)

    def trend_test(self, rows: Ints) -> "Significance":
        counts, sizes = self._counts.take(rows), self.subcorpus.sizes
        return trend_test(counts, self.fields.time, sizes, self.fields.author)

    @cached_property
    def time_slices(self) -> "TimeSlices | None":
        """None unless the subcorpus spans several years."""
        from mwe_explorer.engine.distribution.spread import TimeSlices

        if (time := self.fields.time) is None:
            return None
        slices = TimeSlices(time.binned("year"), self.subcorpus.sizes, SPARKLINE_SLICES)
        return slices if slices.count > 1 else None

    def time_line(self, row: int) -> list[float | None]:
        """An expression's uses per million words in each of the `time_slices`."""
        return self.time_slices.rates(*self._counts.row(row)) if self.time_slices else []

    @cached_property
    def _counts(self) -> DocumentCounts:
        return self.by_document().within(self.subcorpus.chosen)
