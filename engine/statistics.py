"""Correlations and 95% intervals, without SciPy's slow import. None is undefined."""

from collections.abc import Callable

import numpy as np

from mwe_explorer.engine.arrays import Floats, Ints

Interval = tuple[float, float]

RESAMPLES = 400
Z_95 = 1.96
Z_80 = 1.28


def pearson(first: Floats, second: Floats) -> float | None:
    if not len(first) or not np.ptp(first) or not np.ptp(second):
        return None
    return float(np.corrcoef(first, second)[0, 1])


def spearman(first: Floats | Ints, second: Floats | Ints, fewest: int = 3) -> float | None:
    return pearson(ranks(first), ranks(second)) if len(first) >= fewest else None


def ranks(values: Floats | Ints) -> Floats:
    """From 1, with ties sharing their mean rank."""
    _, places, counts = np.unique(values, return_inverse=True, return_counts=True)
    return (np.cumsum(counts) - (counts - 1) / 2)[places]


def wilson(share: float, size: int) -> Interval:
    """Wilson's score interval for a proportion."""
    slack = Z_95**2 / size
    middle, margin = share + slack / 2, (slack * share * (1 - share) + slack**2 / 4) ** 0.5
    return max((middle - margin) / (1 + slack), 0.0), min((middle + margin) / (1 + slack), 1.0)


def student_95(freedom: float) -> float:
    """How many standard errors a 95% interval reaches if they rest on so many degrees of freedom.

    This is Student's t, by the series of Abramowitz and Stegun (26.7.5). It is a tenth short at
    one degree, and within 1% from two.
    """
    z = Z_95
    terms = (
        z,
        (z**3 + z) / 4,
        (5 * z**5 + 16 * z**3 + 3 * z) / 96,
        (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384,
        (79 * z**9 + 776 * z**7 + 1482 * z**5 - 1920 * z**3 - 945 * z) / 92160,
    )
    return sum(term / freedom**power for power, term in enumerate(terms))


def bootstrap(size: int, statistic: Callable[[Ints], float | None]) -> Interval | None:
    """A 95% percentile interval for a statistic of the rows that it is given."""
    return None if statistic(np.arange(size)) is None else middle_95(resampled(size, statistic))


def resampled(
    size: int, statistic: Callable[[Ints], float | None], times: int = RESAMPLES
) -> Floats:
    """The statistic of each seeded draw of `size` rows, where it is defined."""
    random = np.random.default_rng(0)
    values = (statistic(random.integers(size, size=size)) for _ in range(times))
    return np.array([value for value in values if value is not None])


def middle_95(values: Floats) -> Interval:
    low, high = np.quantile(values, [0.025, 0.975]).tolist()
    return low, high


def adjusted_for_false_discovery(p_values: Floats) -> Floats:
    """Each test's q-value (Benjamini and Hochberg 1995), in the order given.

    Of the tests whose q is at most 0.05, at most 5% are expected to be false discoveries. A
    p-value of NaN is no test: it is not counted, and stays NaN.
    """
    tested = np.flatnonzero(~np.isnan(p_values))
    largest_first = tested[np.argsort(-p_values[tested], kind="stable")]
    scaled = p_values[largest_first] * len(tested) / np.arange(len(tested), 0, -1)
    adjusted = np.full(len(p_values), np.nan)
    adjusted[largest_first] = np.minimum.accumulate(scaled)
    return adjusted
