"""95% intervals for the uses under each value of a field, given that uses come in bursts.

A count is taken for quasi-Poisson: its variance is its mean times a burstiness, which is read from
how much the units with one value differ. The units are the largest of which there are enough to
tell: authors, else documents, else passages.
"""

from dataclasses import dataclass
from typing import Literal, Self

import numpy as np

from mwe_explorer.engine.arrays import Floats, Ints
from mwe_explorer.engine.corpus.fields.field import Field
from mwe_explorer.engine.corpus.fields.subcorpus import Subcorpus
from mwe_explorer.engine.distribution.authors import author_units, authors_of
from mwe_explorer.engine.statistics import Z_95, student_95

Unit = Literal["authors", "documents", "passages"]

_FEWEST_SPARE_AUTHORS = 4
"""With fewer, a corpus is a study of those authors, and no sample of all."""
_FEWEST_SPARE_DOCUMENTS = 2
_PASSAGE = 2000


@dataclass(frozen=True)
class Units:
    """Bodies of text that are taken for independent, in strata that each have one rate."""

    kind: Unit
    uses: Ints
    words: Ints
    strata: Ints
    stratum_of: Ints
    """For each of the field's values."""

    @classmethod
    def of(cls, firsts: Ints, field: Field, author: Field | None, subcorpus: Subcorpus) -> Self:
        """`firsts` are the positions of the uses in the subcorpus."""
        documents = np.flatnonzero(subcorpus.sizes)
        uses = np.bincount(subcorpus.corpus.documents_of(firsts), minlength=len(field.codes))
        uses, words = uses[documents], subcorpus.sizes[documents]
        codes, each_value = field.codes[documents].astype(np.int64), np.arange(len(field.values))
        if author is not None:
            owners, strata = author_units(authors_of(documents, author), codes)
            sums = np.bincount(owners, uses).astype(int), np.bincount(owners, words).astype(int)
            units = cls("authors", *sums, strata, each_value)
            is_shared = len(strata) < len(documents)
            if is_shared and units.are_enough(_FEWEST_SPARE_AUTHORS):
                return units
        for stratum_of in (each_value, _neighbours_in_pairs(field, codes)):
            units = cls("documents", uses, words, stratum_of[codes], stratum_of)
            if units.are_enough(_FEWEST_SPARE_DOCUMENTS):
                return units
        return cls("passages", *_passages(firsts, field, subcorpus), each_value)

    @property
    def spare(self) -> int:
        """The degrees of freedom: the units beyond the first of each stratum."""
        return len(self.strata) - int(np.count_nonzero(np.bincount(self.strata)))

    def are_enough(self, fewest: int) -> bool:
        """Whether so many are spare, and one for every second stratum."""
        return self.spare >= max(fewest, (len(self.strata) - self.spare) / 2)

    def intervals(self, counts: Ints) -> tuple[Floats, Floats]:
        """Return the ends of the 95% interval of each value's count."""
        reach = student_95(self.spare) if self.spare else Z_95
        return count_interval(counts, self._burstiness().take(self.stratum_of), reach)

    def _burstiness(self) -> Floats:
        """How many times more each stratum's units vary than independent uses would make them.

        It is never less than that of all strata together, since a few units may agree by luck.
        """

        def sums(values: Floats | Ints) -> Floats:
            return np.bincount(self.strata, values, len(self.stratum_of)).astype(float)

        shares = self.words / sums(self.words).take(self.strata)
        expected = shares * sums(self.uses).take(self.strata)
        squares, by_chance = sums((self.uses - expected) ** 2), sums(expected * (1 - shares))
        pooled = squares.sum() / max(by_chance.sum(), 1e-9)
        burstiness: Floats = np.maximum(squares / by_chance.clip(1e-9), max(pooled, 1))
        return burstiness


def count_interval(counts: Ints, burstiness: Floats, reach: float) -> tuple[Floats, Floats]:
    """Return Byar's Poisson interval (Breslow and Day 1987) for the number of bursts, in uses."""

    def end(bursts: Floats, deviate: float) -> Floats:
        root: Floats = 1 - 1 / (9 * bursts) + deviate / (3 * np.sqrt(bursts))
        ends: Floats = bursts * root.clip(0) ** 3
        return ends

    bursts = counts / burstiness
    seen = bursts.clip(1)  # any use at all is a whole burst, if a small one
    return counts / seen * end(seen, -reach), burstiness * end(bursts + 1, reach)


def _neighbours_in_pairs(field: Field, codes: Ints) -> Ints:
    """A stratum for each value, in which successive numbers or dates among `codes` go in twos.

    Where a year has one document, the next year's shows how much documents differ.
    """
    stratum_of = np.arange(len(field.values))
    present = np.flatnonzero(np.bincount(codes)[: len(field.numbers)])
    stratum_of[present[1::2]] = present[:-1:2]
    return stratum_of


def _passages(firsts: Ints, field: Field, subcorpus: Subcorpus) -> tuple[Ints, Ints, Ints]:
    """Cut the documents into passages, and return the uses, the words and the value of each."""
    corpus = subcorpus.corpus
    bounds = corpus.document_bounds
    bounds = np.union1d(bounds, np.arange(bounds[0], bounds[-1], _PASSAGE))
    uses = np.bincount(bounds.searchsorted(firsts, "right") - 1, minlength=len(bounds) - 1)
    documents = corpus.documents_of(bounds[:-1])
    inside = subcorpus.chosen.take(documents)
    words = np.diff(bounds)[inside]
    return uses[inside], words, field.codes.take(documents[inside])
