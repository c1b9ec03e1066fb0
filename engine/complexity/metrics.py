"""The error of predicted complexities, and a paired interval for a gain in it."""

import numpy as np

from mwe_explorer.engine.arrays import Floats, Ints
from mwe_explorer.engine.statistics import Interval, middle_95, resampled

_RESAMPLES = 2000


def mae(truth: Floats, predicted: Floats | float) -> float:
    return float(abs(truth - predicted).mean())


def mode(values: Floats) -> float:
    """The most common of the values that are not NaN; the lowest, in a tie."""
    distinct, counts = np.unique(values[~np.isnan(values)].round(6), return_counts=True)
    return float(distinct[counts.argmax()]) if len(distinct) else np.nan


def interval(differences: Floats, groups: Ints) -> Interval:
    """A 95% bootstrap interval for the mean. Groups are resampled whole: repeats are no news."""
    _, places, sizes = np.unique(groups, return_inverse=True, return_counts=True)
    totals = np.bincount(places, differences)
    means = resampled(len(sizes), lambda at: totals[at].sum() / sizes[at].sum(), _RESAMPLES)
    return middle_95(means)
