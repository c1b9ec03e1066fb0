"""Which expressions are typical of one subcorpus against another."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from mwe_explorer.engine.arrays import Floats, Ints, number
from mwe_explorer.engine.corpus.fields.field import Field
from mwe_explorer.engine.corpus.fields.subcorpus import Subcorpus
from mwe_explorer.engine.distribution.score_test import (
    FEWEST_DOCUMENTS,
    FEWEST_ON_A_SIDE,
    Significance,
    score_test_by_author,
)
from mwe_explorer.engine.distribution.spread import MILLION
from mwe_explorer.engine.expressions.by_document import DocumentCounts
from mwe_explorer.engine.plurals import counted


@dataclass(frozen=True)
class KeyExpression:
    expression: str
    frequency: int
    per_million: float
    documents: int
    against_frequency: int
    against_per_million: float
    against_documents: int
    log_likelihood: float
    """Negative if it is commoner on the second side."""
    log_ratio: float
    p_value: float | None
    """Its units are authors or documents. It is None if there are too few documents."""
    q_value: float | None
    """The false discovery rate at which it would count, among the expressions compared."""
    score: float | None


@dataclass(frozen=True)
class Keyness:
    """Expressions on two sides, the most surely typical of the first side first."""

    sides: tuple[Subcorpus, Subcorpus]
    expressions: Sequence[str]
    rows: Ints
    """Which of `expressions` are compared."""
    counts: DocumentCounts
    """Of those rows, as `scores` are."""
    scores: Floats
    author: Field | None

    @cached_property
    def _sides_counts(self) -> list[DocumentCounts]:
        return [self.counts.within(side.chosen) for side in self.sides]

    @cached_property
    def frequencies(self) -> Ints:
        """(2, rows), as `documents` is."""
        return np.array([each.frequencies for each in self._sides_counts])

    @cached_property
    def documents(self) -> Ints:
        return np.array([each.spans for each in self._sides_counts])

    @cached_property
    def significance(self) -> Significance:
        return difference_test(self.counts, *self.sides, self.author)

    @property
    def verdict(self) -> str:
        """What the tests come to, in a sentence."""
        signs = np.sign(self.log_likelihood)
        return self.significance.verdict(
            "differences", signs, "{:,} at the top and {:,} at the end"
        )

    @property
    def overlap(self) -> int:
        """How many documents are on both sides."""
        return int(np.count_nonzero(self.sides[0].chosen & self.sides[1].chosen))

    @cached_property
    def _words(self) -> Floats:
        return np.array([[side.words] for side in self.sides], float)

    @cached_property
    def log_likelihood(self) -> Floats:
        """G² of the two counts against one common rate (Rayson and Garside 2000), with a sign."""
        observed = self.frequencies
        expected = observed.sum(axis=0) * self._words / self._words.sum()
        terms = observed * np.log(
            np.where(observed > 0, observed / np.maximum(expected, 1e-300), 1)
        )
        signed: Floats = 2 * terms.sum(axis=0) * np.sign(observed[0] - expected[0])
        return signed

    @cached_property
    def log_ratio(self) -> Floats:
        """The binary logarithm of the rates' ratio, with half a use for none (Hardie 2014)."""
        rates = np.maximum(self.frequencies, 0.5) / self._words
        ratio: Floats = np.log2(rates[0] / rates[1])
        return ratio

    @cached_property
    def _order(self) -> Ints:
        surprise = -np.log(np.nan_to_num(self.significance.p_values, nan=1))
        return np.lexsort((-self.log_likelihood, -np.sign(self.log_likelihood) * surprise))

    def __len__(self) -> int:
        return len(self.rows)

    def __iter__(self) -> Iterator[KeyExpression]:
        return map(self.__getitem__, range(len(self)))

    def __getitem__(self, index: int) -> KeyExpression:
        at = self._order[index]
        uses, documents = self.frequencies[:, at].tolist(), self.documents[:, at].tolist()
        rates = [MILLION * each / side.words for each, side in zip(uses, self.sides, strict=True)]
        return KeyExpression(
            self.expressions[int(self.rows[at])],
            *(uses[0], rates[0], documents[0]),
            *(uses[1], rates[1], documents[1]),
            round(float(self.log_likelihood[at]), 6),
            round(float(self.log_ratio[at]), 6),
            *self.significance.row(at),
            number(self.scores[at]),
        )


def difference_test(
    counts: DocumentCounts, first: Subcorpus, second: Subcorpus, author: Field | None
) -> Significance:
    """Test whether each row's rate differs between the sides by more than their units vary."""
    sizes = np.maximum(first.sizes, second.sizes)
    here, there = (int(np.count_nonzero(side.sizes)) for side in (first, second))
    if min(here, there) < FEWEST_ON_A_SIDE or np.count_nonzero(sizes) < FEWEST_DOCUMENTS:
        return Significance.untested(
            len(counts),
            f"{counted(here, 'document')} against {there:,}, and a test needs "
            f"{FEWEST_ON_A_SIDE} a side and {FEWEST_DOCUMENTS} in all",
        )
    # What one use in each document adds to the difference of the rates, even if the sides overlap.
    weights = (first.sizes > 0) / first.words - (second.sizes > 0) / second.words
    values = weights / (np.abs(weights).max() or 1)
    sides = np.array([first.chosen, second.chosen])
    return score_test_by_author(counts.within(sizes > 0), sizes, values, sides, author)
