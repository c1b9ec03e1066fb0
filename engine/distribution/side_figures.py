"""How compositional an expression is on each of two sides, by its cosine and its single uses.

Both sides are measured in the one space, against the one composed vector. A vector made of more
uses is less noisy and so lies nearer to it; each side therefore gives the same number of uses.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from mwe_explorer.engine.arrays import Floats, Mask
from mwe_explorer.engine.corpus.corpus import Corpus
from mwe_explorer.engine.corpus.spans import Spans
from mwe_explorer.engine.distribution.company import FEWEST_DOCUMENTS
from mwe_explorer.engine.expressions.matching import Uses
from mwe_explorer.engine.expressions.pattern import Pattern
from mwe_explorer.engine.space.composition import leave_out_own_words, use_weights
from mwe_explorer.engine.space.space import Space
from mwe_explorer.engine.statistics import RESAMPLES, Z_95, Interval, wilson

_MOST_BUNDLES = 40
_ROUNDING = 1e-5


@dataclass(frozen=True)
class Estimate:
    value: float | None = None
    interval: Interval | None = None
    """95%. None if there are too few documents to resample."""


def cosines_of(
    pattern: Pattern, samples: Sequence[Uses], composed: Floats, space: Space
) -> tuple[Estimate, Estimate, Estimate]:
    """Return the cosine of each of two samples, and the second's less the first's."""
    counts = [_bundled_counts(pattern, sample, space) for sample in samples]
    first, second = (float(space.project(each.sum(axis=0)) @ composed) for each in counts)
    if min(map(len, counts)) < FEWEST_DOCUMENTS:
        return Estimate(first), Estimate(second), Estimate(second - first)
    return (
        _around(first, _jackknife_margin(counts[0], composed, space)),
        _around(second, _jackknife_margin(counts[1], composed, space)),
        _around(second - first, _chance_margin(counts, composed, space)),
    )


def idiomatic_share(are_idiomatic: Mask | None, uses: Uses, corpus: Corpus) -> Estimate:
    """Wilson's interval takes as many uses as the documents' differences leave independent."""
    if are_idiomatic is None:
        return Estimate()
    share = float(are_idiomatic.mean())
    _, documents, sizes = np.unique(
        corpus.documents_of(uses.first), return_inverse=True, return_counts=True
    )
    if len(sizes) < FEWEST_DOCUMENTS:
        return Estimate(share)
    surpluses = np.bincount(documents, are_idiomatic - share)
    variance = float(np.sum((surpluses / (len(uses) - sizes)) ** 2))  # by the jackknife
    if variance:
        independent = share * (1 - share) / variance * (Z_95 / _student(len(sizes) - 1)) ** 2
    else:
        independent = len(sizes)
    return Estimate(share, wilson(share, min(round(independent) or 1, len(uses))))


def _student(freedom: int) -> float:
    """Return the 97.5th percentile of t, by Fisher's expansion."""
    return Z_95 + (Z_95**3 + Z_95) / (4 * freedom)


def _bundled_counts(pattern: Pattern, uses: Uses, space: Space) -> Floats:
    """The context counts of the uses, in a row for each bundle of documents: the uses of one
    document resemble each other, and so are never resampled apart."""
    _, documents = np.unique(space.corpus.documents_of(uses.first), return_inverse=True)
    bundles = documents % _MOST_BUNDLES
    weights = use_weights(Spans.of([uses.first], [uses.last]), space)
    counts = space.count(Spans(int(bundles.max()) + 1, bundles, uses.first, uses.last), weights)
    leave_out_own_words(counts, pattern)
    return counts


def _jackknife_margin(counts: Floats, composed: Floats, space: Space) -> float:
    """Half of a 95% interval of one side's cosine. A bootstrap would hold some uses twice, which
    sharpens their chance neighbours."""
    freedom = len(counts) - 1
    cosines = space.project(counts.sum(axis=0) - counts) @ composed
    return _student(freedom) * float(np.std(cosines)) * math.sqrt(freedom)


def _chance_margin(counts: list[Floats], composed: Floats, space: Space) -> float:
    """The difference that 19 in 20 stay within when the bundles are dealt to the sides anew."""
    pooled = np.vstack(counts)
    is_first = np.tile(np.arange(len(pooled)) < len(counts[0]), (RESAMPLES, 1))
    is_first = np.random.default_rng(0).permuted(is_first, axis=1)
    first, second = (
        space.project(each.astype(np.float32) @ pooled) for each in (is_first, ~is_first)
    )
    return max(float(np.quantile(np.abs((second - first) @ composed), 0.95)), _ROUNDING)


def _around(value: float, margin: float) -> Estimate:
    return Estimate(value, (value - margin, value + margin))
