"""All methods on the same gold items, each against the best by a paired bootstrap."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from mwe_explorer.engine.arrays import Floats, Ints, Mask
from mwe_explorer.engine.compositionality import metrics
from mwe_explorer.engine.compositionality.evaluation import ScoredGold
from mwe_explorer.engine.formats.gold import Judgement
from mwe_explorer.engine.statistics import Interval, middle_95, resampled, spearman

Measure = Literal["auc", "spearman"]

_EVERYTHING = "flag everything"


@dataclass(frozen=True)
class MethodResult:
    """One row of the comparison of methods. Intervals are 95%."""

    method: str
    scored: int
    auc: float | None
    auc_interval: Interval | None
    best_f1: float | None
    best_f1_interval: Interval | None
    cross_validated_f1: float | None
    spearman: float | None
    spearman_interval: Interval | None
    frequency_correlation: float | None
    measure: Measure
    """What the methods are ranked by: Spearman if the gold is graded."""
    best: str | None = None
    difference: float | None = None
    """Its `measure` less the best method's."""
    difference_interval: Interval | None = None
    p_value: float | None = None
    """Two-sided, and not corrected for the number of methods."""


def compare(
    items: Sequence[Judgement], by_method: Mapping[str, Floats], frequencies: Ints, names: Mask
) -> list[MethodResult]:
    """Each method, and then the baselines, on the items that every method scores."""
    usable = [scores for scores in by_method.values() if not np.isnan(scores).all()]
    shared = np.flatnonzero(~np.isnan(usable).any(axis=0)) if usable else np.arange(0)
    items, counts = [items[at] for at in shared.tolist()], frequencies[shared]
    columns = {name: scores[shared] for name, scores in by_method.items()}
    columns["rarest first"], columns["commonest first"] = 1.0 * counts, -1.0 * counts
    measure: Measure = "spearman" if items and all(i.rating is not None for i in items) else "auc"
    table = [
        _result(name, items, scores, names[shared], counts, measure)
        for name, scores in columns.items()
    ]
    columns[_EVERYTHING] = np.zeros(len(items))
    baseline = _result(_EVERYTHING, items, columns[_EVERYTHING], None, counts, measure)
    table.append(replace(baseline, cross_validated_f1=baseline.best_f1))  # it has nothing to tune
    values = {row.method: v for row in table if (v := getattr(row, measure)) is not None}
    best = max(filter(values.__contains__, by_method), key=values.__getitem__, default=None)
    if best is None:
        return table
    table = [replace(row, best=best) for row in table]
    draws = _draws(items, columns[best], measure)
    for at, row in enumerate(table):
        if row.method in values:
            differences = _draws(items, columns[row.method], measure) - draws
            table[at] = _against(row, values[row.method] - values[best], differences)
    return table


def _result(
    name: str,
    items: Sequence[Judgement],
    scores: Floats,
    names: Mask | None,
    counts: Ints,
    measure: Measure,
) -> MethodResult:
    found = ScoredGold.of(items, scores, names).evaluate()
    return MethodResult(
        method=name,
        scored=found.scored,
        auc=found.auc,
        auc_interval=found.auc_interval,
        best_f1=found.best_f1,
        best_f1_interval=found.f1_interval,
        cross_validated_f1=found.cross_validated_f1,
        spearman=found.spearman,
        spearman_interval=found.spearman_interval,
        frequency_correlation=spearman(scores, counts) if found.scored else None,
        measure=measure,
    )


def _draws(items: Sequence[Judgement], scores: Floats, measure: Measure) -> Floats:
    """The measure on each resampling, or NaN. Being seeded, they are the same for every method."""
    idiomatic = np.array([item.idiomatic for item in items], bool)
    ratings = np.array([item.rating for item in items], float)

    def statistic(at: Ints) -> float:
        if measure == "auc":
            value = metrics.auc(scores[at], idiomatic[at])
        else:
            value = spearman(scores[at], ratings[at])
        return np.nan if value is None else value

    return resampled(len(items), statistic)


def _against(row: MethodResult, difference: float, draws: Floats) -> MethodResult:
    draws = draws[~np.isnan(draws)]
    if row.method == row.best or not len(draws):
        return replace(row, difference=difference)
    tail = min(np.count_nonzero(draws >= 0), np.count_nonzero(draws <= 0))
    p_value = min(2 * (int(tail) + 1) / (len(draws) + 1), 1.0)
    return replace(
        row, difference=difference, difference_interval=middle_95(draws), p_value=p_value
    )
