"""Scores against judgements. Flagged means strictly below the threshold; None is undefined."""

from dataclasses import astuple, dataclass

import numpy as np

from mwe_explorer.engine.arrays import Floats, Ints, Mask, run_starts
from mwe_explorer.engine.statistics import RESAMPLES, Interval, middle_95, ranks

_FOLDS = 10


@dataclass(frozen=True)
class Confusion:
    true_positives: int
    false_positives: int
    false_negatives: int
    true_negatives: int

    @property
    def precision(self) -> float | None:
        return _ratio(self.true_positives, self.true_positives + self.false_positives)

    @property
    def recall(self) -> float | None:
        return _ratio(self.true_positives, self.true_positives + self.false_negatives)

    @property
    def f1(self) -> float | None:
        errors = self.false_positives + self.false_negatives
        return _ratio(2 * self.true_positives, 2 * self.true_positives + errors)

    @property
    def f1_interval(self) -> Interval | None:
        """95%, from resampling the items, which is drawing from the four cells."""
        if self.f1 is None:
            return None
        hits, wrong, missed, _ = self._resampled()
        is_defined = hits + wrong + missed > 0
        return middle_95(_f1(hits, wrong + missed)[is_defined])

    @property
    def baseline_f1(self) -> float | None:
        """The F of flagging every one of these items."""
        idioms = self.true_positives + self.false_negatives
        return _ratio(2 * idioms, 2 * idioms + self.false_positives + self.true_negatives)

    @property
    def chance_to_beat_baseline(self) -> float:
        """The share of resamples of the items in which F is above that of flagging them all."""
        hits, wrong, missed, neither = self._resampled()
        return float(np.mean(_f1(hits, wrong + missed) > _f1(hits + missed, wrong + neither)))

    def _resampled(self) -> Ints:
        """Draw the four counts anew, as (4, resamples)."""
        cells = np.array(astuple(self))
        return np.random.default_rng(0).multinomial(cells.sum(), cells / cells.sum(), RESAMPLES).T


def _f1(hits: Ints, errors: Ints) -> Floats:
    f1: Floats = 2 * hits / np.maximum(2 * hits + errors, 1)
    return f1


def confusion(flagged: Mask, idiomatic: Mask) -> Confusion:
    neither, missed, wrong, hits = np.bincount(2 * flagged + idiomatic, minlength=4).tolist()
    return Confusion(hits, wrong, missed, neither)


def best_threshold(scores: Floats, idiomatic: Mask) -> float | None:
    """The threshold with the highest F: the shortest number between two neighbouring scores.

    No threshold flags an item whose score is infinite.
    """
    can_be_flagged = scores < np.inf
    if not idiomatic[can_be_flagged].any():
        return None
    order = np.argsort(scores)[: np.count_nonzero(can_be_flagged)]
    ordered = scores[order]
    flagged = np.r_[run_starts(ordered)[1:], len(ordered)]
    f1 = 2 * np.cumsum(idiomatic[order])[flagged - 1] / (flagged + idiomatic.sum())
    count = flagged[f1.argmax()]
    low = float(ordered[count - 1])
    high = float(ordered[count]) if count < len(ordered) else low + 0.02
    rounded = (round((low + high) / 2, digits) for digits in range(2, 16))
    return next((value for value in rounded if low < value <= high), high)


def cross_validated_f1(scores: Floats, idiomatic: Mask) -> float | None:
    held_out = cross_validated(scores, idiomatic)
    return held_out.f1 if held_out else None


def cross_validated(scores: Floats, idiomatic: Mask) -> Confusion | None:
    """Judge each item by the best threshold of the other folds."""
    if min(idiomatic.sum(), (~idiomatic).sum()) < 2:
        return None
    # Ordered by score first, so that the order of the list makes no difference.
    shuffled = np.random.default_rng(0).permutation(np.lexsort((idiomatic, scores)))
    folds = np.empty(len(scores), int)
    folds[shuffled[np.argsort(idiomatic[shuffled], kind="stable")]] = (
        np.arange(len(scores)) % _FOLDS
    )
    thresholds = [best_threshold(scores[folds != k], idiomatic[folds != k]) for k in range(_FOLDS)]
    return confusion(scores < np.array(thresholds, float)[folds], idiomatic)


def auc(scores: Floats, idiomatic: Mask) -> float | None:
    """The chance that an idiomatic item scores below a compositional one (Mann-Whitney)."""
    idioms, others = int(idiomatic.sum()), int((~idiomatic).sum())
    above = ranks(scores)[~idiomatic].sum() - others * (others + 1) / 2
    return _ratio(above, idioms * others)


def _ratio(part: float, whole: float) -> float | None:
    return float(part / whole) if whole else None
