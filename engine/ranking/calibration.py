"""Everything that moving a threshold depends on, prepared so that each move is cheap."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from mwe_explorer.engine.arrays import Ints
from mwe_explorer.engine.compositionality.evaluation import ScoredGold
from mwe_explorer.engine.compositionality.flagging import crossing
from mwe_explorer.engine.compositionality.metrics import Confusion
from mwe_explorer.engine.compositionality.scorer import Scale
from mwe_explorer.engine.labels.threshold import Threshold
from mwe_explorer.engine.ranking.ranked_list import RankedList


@dataclass(frozen=True)
class Item:
    expression: str
    score: float
    idiomatic: bool | None
    headword: str
    """A labelled item's is as it was labelled."""


@dataclass(frozen=True)
class Items:
    """Some gold items and then some unlabelled candidates, each made when it is asked for."""

    calibration: "Calibration"
    gold: Sequence[int] | Ints = ()
    unlabelled: Sequence[int] | Ints = ()

    def __len__(self) -> int:
        return len(self.gold) + len(self.unlabelled)

    def __iter__(self) -> Iterator[Item]:
        return map(self.__getitem__, range(len(self)))

    def __getitem__(self, index: int) -> Item:
        judged, unlabelled = self.calibration.judged, self.calibration.unlabelled
        if index < len(self.gold):
            item, score = judged.items[self.gold[index]], judged.scores[self.gold[index]]
            return Item(item.expression, float(score), item.idiomatic, item.expression)
        at = int(unlabelled.order[self.unlabelled[index - len(self.gold)]])
        listed, score = unlabelled.listed, unlabelled.scores[at]
        return Item(listed.expressions[at], float(score), None, listed.measures.headwords[at])


@dataclass(frozen=True, eq=False)
class Calibration:
    method: str
    scale: Scale
    judged: ScoredGold
    unlabelled: RankedList
    free_pairs: tuple[float, float, float] | None
    """The median score of freely combined word pairs, between the ends of four in five."""
    summary: str
    picked: int
    """How many labels were not drawn at random, and so flatter recall."""
    suggested: Threshold
    """Where the threshold lies unless the user sets it."""

    def crossed(self, one: float, other: float) -> Items:
        """What changes sides when the threshold moves between the two."""
        gold = crossing(self.judged.flagging_points, one, other)
        return Items(self, gold, self.unlabelled.between(one, other))

    def false_positives(self, threshold: float) -> Items:
        return Items(self, self.judged.false_positives(threshold))

    def misses(self, threshold: float) -> Items:
        return Items(self, self.judged.misses(threshold))

    def curve(self, points: int) -> list[Confusion]:
        """At thresholds in the middle of `points` equal stretches of the scale."""
        return [self.judged.at(value) for value in self.scale.edges(2 * points)[1::2].tolist()]

    def share_flagged(self, threshold: float) -> float:
        """Return the share of the unlabelled candidates that `threshold` flags."""
        return self.unlabelled.at_threshold(threshold).flagged / max(len(self.unlabelled), 1)

    def unlabelled_histogram(self, bins: int) -> Ints:
        scores = self.unlabelled.scores[self.unlabelled.order]
        return np.histogram(scores[~np.isnan(scores)], self.scale.edges(bins))[0]
