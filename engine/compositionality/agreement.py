"""How far labellers agree on two classes, where not everyone has labelled every item.

`labels` is always (items, labellers): 1 and 0 for the classes, and NaN for no label.
"""

import numpy as np

from mwe_explorer.engine.arrays import Floats


def observed_agreement(labels: Floats) -> float | None:
    """The share of an item's pairs of labels that agree, averaged over the items.

    Like the kappas, it takes only items with two labels or more.
    """
    given, ones = np.isfinite(labels).sum(axis=1), np.nansum(labels, axis=1)
    differing = 2 * ones * (given - ones) / (given * (given - 1))
    return float(1 - differing.mean()) if len(labels) else None


def fleiss_kappa(labels: Floats) -> float | None:
    """Fleiss (1971), by which chance draws every label from the same distribution.

    Each item weighs the same however many labels it has, so with none missing this is his formula.
    """
    if not len(labels):
        return None
    share = float(np.nanmean(labels, axis=1).mean())
    return _kappa(observed_agreement(labels), share**2 + (1 - share) ** 2)


def cohen_kappa(labels: Floats) -> float | None:
    """Cohen (1960), for two labellers, each with a distribution of their own."""
    if not len(labels):
        return None
    one, other = labels.mean(axis=0).tolist()
    return _kappa(observed_agreement(labels), one * other + (1 - one) * (1 - other))


def _kappa(observed: float | None, by_chance: float) -> float | None:
    """Undefined where only one class was ever given."""
    return None if observed is None or by_chance == 1 else (observed - by_chance) / (1 - by_chance)
