"""Error, correlation and paired intervals."""

import numpy as np
from scipy.stats import rankdata

from mwe_explorer.engine.arrays import Floats, Ints

_RESAMPLES = 2000


def mae(truth: Floats, predicted: Floats | float) -> float:
    return float(abs(truth - predicted).mean())


def pearson(first: Floats, second: Floats) -> float | None:
    """None if either side never varies."""
    if not np.ptp(first) or not np.ptp(second):
        return None
    return float(np.corrcoef(first, second)[0, 1])


def spearman(first: Floats, second: Floats) -> float | None:
    return pearson(rankdata(first), rankdata(second))


def mode(values: Floats) -> float:
    """The most common of the values that are not NaN; the lowest, in a tie."""
    distinct, counts = np.unique(values[~np.isnan(values)].round(6), return_counts=True)
    return float(distinct[counts.argmax()]) if len(distinct) else np.nan


def interval(differences: Floats, groups: Ints) -> tuple[float, float]:
    """A 95% bootstrap interval for the mean. Groups are resampled whole: repeats are no news."""
    _, places, sizes = np.unique(groups, return_inverse=True, return_counts=True)
    totals = np.bincount(places, differences)
    random = np.random.default_rng(0)
    draws = (random.integers(len(sizes), size=len(sizes)) for _ in range(_RESAMPLES))
    means = [totals[draw].sum() / sizes[draw].sum() for draw in draws]
    low, high = np.percentile(means, [2.5, 97.5])
    return float(low), float(high)
