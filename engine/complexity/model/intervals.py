"""The range in which readers' scores fall around a prediction.

This is conformal prediction by bands (Vovk, Gammerman and Shafer 2005): the errors on held-out
phrases with a like prediction say how far readers may differ from this one.
"""

import math
from dataclasses import dataclass
from typing import Self

import numpy as np

from mwe_explorer.engine.arrays import Floats
from mwe_explorer.engine.complexity.levels import LEVEL_STARTS

COVERAGE = 0.9
"""An interval is meant to hold the readers' score for this share of phrases."""

_ROWS_IN_A_BAND = 300
_MOST_BANDS = 8
_FEWEST_HARD_ROWS = 40


@dataclass(frozen=True)
class ErrorBands:
    """These are the errors for one group of readers, in bands of like predictions."""

    edges: Floats
    """The prediction at which each band after the first begins."""
    offsets: Floats
    """(bands, 2): the interval's ends less the prediction; NaN if there were too few phrases."""

    @classmethod
    def fit(cls, predicted: Floats, truth: Floats) -> Self:
        """Learn from held-out predictions. A row in which either is NaN is left out."""
        known = ~np.isnan(predicted + truth)
        predicted, errors = predicted[known], (truth - predicted)[known]
        edges = _edges(predicted)
        bands = np.digitize(predicted, edges)
        offsets = [_shortest_range(errors[bands == band]) for band in range(len(edges) + 1)]
        return cls(edges, np.array(offsets))

    def __call__(self, predicted: Floats) -> Floats:
        """Return (phrases, 2): the low and the high end."""
        return in_hundredths(predicted[:, None] + self.offsets[np.digitize(predicted, self.edges)])


def rows_to_cover(count: int) -> int:
    """Return how many of `count` errors a range must hold, to hold a new one often enough."""
    return math.ceil(round(COVERAGE * (count + 1), 6))


def in_hundredths(ends: Floats) -> Floats:
    """Widen intervals, which are (phrases, 2), to whole hundredths between 0 and 1."""
    low, high = (100 * ends).round(4).T
    widened: Floats = np.column_stack([np.floor(low), np.ceil(high)]).clip(0, 100) / 100
    return widened + 0.0  # never -0.0


def _edges(predicted: Floats) -> Floats:
    """Hard predictions are few and err most, so they share no band with the others."""
    is_hard = predicted >= LEVEL_STARTS[-1]
    if min(is_hard.sum(), (~is_hard).sum()) < _FEWEST_HARD_ROWS:
        return _even_edges(predicted)
    lower, upper = _even_edges(predicted[~is_hard]), _even_edges(predicted[is_hard])
    return np.array([*lower, LEVEL_STARTS[-1], *upper])


def _even_edges(predicted: Floats) -> Floats:
    """Part the predictions into bands. Where ties would leave a band small, it joins the next."""
    ordered = np.sort(predicted)
    size = max(_ROWS_IN_A_BAND, len(ordered) // _MOST_BANDS)
    edges = []
    start = 0
    while start + size < len(ordered):
        start = int(ordered.searchsorted(ordered[start + size - 1], "right"))
        if len(ordered) - start >= _ROWS_IN_A_BAND:
            edges.append((ordered[start - 1] + ordered[start]) / 2)
    return np.array(edges, float)


def _shortest_range(errors: Floats) -> tuple[float, float]:
    """Find the shortest range that holds enough of the errors, and the prediction itself."""
    needed = rows_to_cover(len(errors))
    if needed > len(errors):
        return math.nan, math.nan
    ordered = np.sort(errors)
    lows = ordered[: len(ordered) - needed + 1].clip(max=0)
    highs = ordered[needed - 1 :].clip(min=0)
    best = (highs - lows).argmin()
    return float(lows[best]), float(highs[best])
