"""A filtered and sorted list of expressions, made into rows only where someone looks."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import numpy as np

from mwe_explorer.engine.arrays import Floats, Ints, number
from mwe_explorer.engine.compositionality.flagging import crossing, flagging_points, is_flagged
from mwe_explorer.engine.compositionality.scorer import Scorer
from mwe_explorer.engine.formats.labels import label_name
from mwe_explorer.engine.labels.gold import Gold
from mwe_explorer.engine.ranking.measured_list import MeasuredList
from mwe_explorer.engine.ranking.rows import Row
from mwe_explorer.engine.ranking.subcorpus_counts import SubcorpusCounts

if TYPE_CHECKING:
    # Every command would wait for these, so each is loaded where it is needed.
    from mwe_explorer.engine.distribution.score_test import Significance


@dataclass(frozen=True)
class RankedList:
    """The rows of `listed` that are shown, in order."""

    listed: MeasuredList
    counts: SubcorpusCounts
    scores: Floats
    order: Ints
    threshold: float
    min_frequency: int
    scorer: Scorer
    gold: Gold
    tested_trends: "Significance | None" = None
    """The `trend_test`, where sorting has made it already."""

    def __len__(self) -> int:
        return len(self.order)

    def __iter__(self) -> Iterator[Row]:
        if self.listed.given is not None or 2 * len(self) < self.listed.count():
            return map(self.__getitem__, range(len(self)))
        # Which candidates a dictionary has is kept, so most of a long list need no search.
        known = self.listed.known[self.order].tolist()
        return (self.row(index, brief=not is_known) for index, is_known in enumerate(known))

    def __getitem__(self, index: int) -> Row:
        return self.row(index)

    def row(self, index: int, *, brief: bool = False) -> Row:
        """Make a row. A `brief` one is far quicker, and may lack what the dictionaries say."""
        at = int(self.order[index])
        measures = self.listed.measures
        expression, own_key = self.listed.expressions[at], measures.keys[at]
        score = number(self.scores[at])
        item = self.gold.by_key.of(self.scorer.key(expression, own_key), own_key)
        log_likelihood, npmi, log_dice = map(number, self.listed.association[at])
        gloss = self.listed.gloss(at, brief=brief)
        return Row(
            expression=expression,
            frequency=int(self.counts.frequencies[at]),
            score=score,
            reason=self.scorer.reason(measures, at, self.min_frequency) if score is None else None,
            flagged=is_flagged(score, self.threshold, is_name=bool(measures.names[at])),
            label=None if item is None else label_name(item.judgement.idiomatic),
            documents=int(self.counts.documents[at]),
            length=int(measures.lengths[at]),
            name=bool(measures.names[at]),
            log_likelihood=log_likelihood,
            npmi=npmi,
            log_dice=log_dice,
            headword=gloss.headword,
            kind=gloss.kind,
            known=gloss.entry is not None,
            meaning=gloss.meaning,
            meaning_source=gloss.meaning_source,
            threshold=self.threshold,
        )

    @property
    def expressions(self) -> list[str]:
        return [self.listed.expressions[at] for at in self.order.tolist()]

    def at_threshold(self, threshold: float) -> "RankedList":
        """The same rows, flagged anew."""
        return replace(self, threshold=threshold)

    def head(self, count: int | None) -> "RankedList":
        return replace(self, order=self.order[:count], tested_trends=None)

    @property
    def flagging_points(self) -> Floats:
        return flagging_points(self.scores, self.listed.measures.names)[self.order]

    @property
    def flagged(self) -> int:
        return int(np.count_nonzero(self.flagging_points < self.threshold))

    @property
    def below_threshold(self) -> int:
        """How many rows score below it: the flagged, and any names among them."""
        return int(np.count_nonzero(self.scores[self.order] < self.threshold))

    @property
    def scored(self) -> int:
        return int(np.count_nonzero(~np.isnan(self.scores[self.order])))

    def between(self, one: float, other: float) -> Ints:
        """The indexes of the rows that change sides when the threshold moves between the two."""
        return crossing(self.flagging_points, one, other)

    def index_of(self, expression: str) -> int | None:
        """Its row, by any form or spelling. It is quick for the one that the list shows."""
        at = self.listed.places.get(expression)
        if at is None:
            key = self.scorer.key(expression)
            if self.listed.given is None:
                at = self.scorer.candidate_rows.get(key, -1)
            else:
                at = next((i for i, k in enumerate(self.listed.keys) if k == key), -1)
        found: list[int] = np.flatnonzero(self.order == at).tolist()
        return found[0] if found else None

    def trend(self, index: int) -> float | None:
        return number(self.counts.trend[self.order[index]])

    @property
    def trend_test(self) -> "Significance":
        """Each row's test, allowing for the number of rows."""
        return self.tested_trends or self.counts.trend_test(self.order)

    @property
    def trend_verdict(self) -> str:
        signs = np.sign(self.counts.trend[self.order])
        return self.trend_test.verdict("trends", signs, "{:,} rising and {:,} falling")

    def by_trend(self, *, reverse: bool) -> "RankedList":
        """Put first what surely rises and last what surely falls, each by the size of its trend."""
        self.counts.fields.require_time("a trend")
        test, trends = self.trend_test, self.counts.trend[self.order]
        rises = trends + np.sign(trends) * test.beyond_chance
        order = np.argsort(rises if reverse else -rises, kind="stable")
        return replace(self, order=self.order[order], tested_trends=test.take(order))

    def dispersion(self, index: int) -> float | None:
        return number(self.counts.dispersion[self.order[index]])

    def time_line(self, index: int) -> list[float | None]:
        return self.counts.time_line(int(self.order[index]))
