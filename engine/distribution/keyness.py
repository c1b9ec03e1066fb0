"""Which expressions are typical of one subcorpus against another."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from mwe_explorer.engine.arrays import Floats, Ints
from mwe_explorer.engine.corpus.fields.subcorpus import Subcorpus
from mwe_explorer.engine.distribution.spread import MILLION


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


@dataclass(frozen=True)
class Keyness:
    """Expressions on two sides, the most typical of the first side first."""

    sides: tuple[Subcorpus, Subcorpus]
    expressions: Sequence[str]
    rows: Ints
    """Which of `expressions` are compared."""
    frequencies: Ints
    """(2, rows), as `documents` is."""
    documents: Ints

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
        return np.argsort(-self.log_likelihood, kind="stable")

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
        )
