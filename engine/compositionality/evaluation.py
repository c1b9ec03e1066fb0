"""A gold list beside its scores, and every figure that follows from the two."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Self

import numpy as np

from mwe_explorer.engine.arrays import Floats, Ints, Mask
from mwe_explorer.engine.compositionality import metrics
from mwe_explorer.engine.compositionality.flagging import flagging_points
from mwe_explorer.engine.compositionality.metrics import Confusion
from mwe_explorer.engine.formats.expression_column import plain_key
from mwe_explorer.engine.formats.gold import Judgement
from mwe_explorer.engine.statistics import Interval, bootstrap, spearman

if TYPE_CHECKING:
    # Every command would wait for these, so each is loaded where it is needed.
    from mwe_explorer.engine.formats.lists import Scores


@dataclass(frozen=True)
class Evaluation:
    """Figures over the scored items. Intervals are 95%; None stands for undefined."""

    scored: int
    missing: int
    idiomatic: int
    names: int
    """These are never flagged, so one that the gold calls idiomatic is always a miss."""
    threshold: float | None
    precision: float | None
    recall: float | None
    f1: float | None
    f1_interval: Interval | None
    baseline_f1: float | None
    """F when everything is flagged."""
    best_threshold: float | None
    best_f1: float | None
    cross_validated_f1: float | None
    auc: float | None
    auc_interval: Interval | None
    spearman: float | None
    """Against graded ratings only."""
    spearman_interval: Interval | None
    confusion: Confusion


@dataclass(frozen=True)
class ScoredGold:
    """The gold items that have a score, lowest score first."""

    items: tuple[Judgement, ...]
    scores: Floats
    names: Mask
    missing: int

    @classmethod
    def of(cls, items: Sequence[Judgement], scores: Floats, names: Mask | None = None) -> Self:
        """Without `names`, none is taken for a name."""
        names = np.zeros(len(items), bool) if names is None else names
        scored = np.argsort(scores, kind="stable")[: np.count_nonzero(~np.isnan(scores))]
        kept = tuple(items[at] for at in scored)
        return cls(kept, scores[scored], names[scored], len(items) - len(scored))

    @classmethod
    def from_file(cls, items: Sequence[Judgement], scores: "Scores") -> Self:
        """With another tool's scores, joined by spelling."""
        found = [scores.by_expression.get(plain_key(item.expression)) for item in items]
        return cls.of(items, np.array(found, float))

    def __len__(self) -> int:
        return len(self.items)

    @cached_property
    def idiomatic(self) -> Mask:
        return np.array([item.idiomatic for item in self.items], bool)

    @cached_property
    def flagging_points(self) -> Floats:
        return flagging_points(self.scores, self.names)

    @cached_property
    def best_threshold(self) -> float | None:
        return metrics.best_threshold(self.flagging_points, self.idiomatic)

    @cached_property
    def best_f1(self) -> float | None:
        return None if self.best_threshold is None else self.at(self.best_threshold).f1

    @cached_property
    def cross_validated_f1(self) -> float | None:
        return metrics.cross_validated_f1(self.flagging_points, self.idiomatic)

    @property
    def baseline_f1(self) -> float | None:
        return self.at(np.inf).baseline_f1

    def at(self, threshold: float) -> Confusion:
        return metrics.confusion(self.flagging_points < threshold, self.idiomatic)

    def histogram(self, edges: Floats) -> tuple[Ints, Ints]:
        """Idiomatic and compositional items in each bin; outliers count in the outer bins."""
        scores = np.clip(self.scores, edges[0], edges[-1])
        idiomatic, other = scores[self.idiomatic], scores[~self.idiomatic]
        return np.histogram(idiomatic, edges)[0], np.histogram(other, edges)[0]

    def false_positives(self, threshold: float) -> Ints:
        """Indexes of `items`, the worst first."""
        return np.flatnonzero((self.flagging_points < threshold) & ~self.idiomatic)

    def misses(self, threshold: float) -> Ints:
        return np.flatnonzero((self.flagging_points >= threshold) & self.idiomatic)[::-1]

    def evaluate(self, threshold: float | None = None) -> Evaluation:
        """All figures, at `threshold` or else at the best one."""
        threshold = self.best_threshold if threshold is None else threshold
        counts = self.at(-np.inf if threshold is None else threshold)
        auc_interval, spearman_interval = self._intervals
        return Evaluation(
            scored=len(self),
            missing=self.missing,
            idiomatic=int(self.idiomatic.sum()),
            names=int(self.names.sum()),
            threshold=threshold,
            precision=counts.precision,
            recall=counts.recall,
            f1=counts.f1,
            f1_interval=counts.f1_interval,
            baseline_f1=self.baseline_f1,
            best_threshold=self.best_threshold,
            best_f1=self.best_f1,
            cross_validated_f1=self.cross_validated_f1,
            auc=self.auc,
            auc_interval=auc_interval,
            spearman=self.spearman,
            spearman_interval=spearman_interval,
            confusion=counts,
        )

    @cached_property
    def auc(self) -> float | None:
        return metrics.auc(self.scores, self.idiomatic)

    @cached_property
    def spearman(self) -> float | None:
        return spearman(*self._rated)

    @cached_property
    def _rated(self) -> tuple[Floats, Floats]:
        ratings = np.array([item.rating for item in self.items], float)
        return self.scores[~np.isnan(ratings)], ratings[~np.isnan(ratings)]

    @cached_property
    def _intervals(self) -> tuple[Interval | None, Interval | None]:
        scores, ratings = self._rated
        return (
            bootstrap(len(self), lambda at: metrics.auc(self.scores[at], self.idiomatic[at])),
            bootstrap(len(scores), lambda at: spearman(scores[at], ratings[at])),
        )
