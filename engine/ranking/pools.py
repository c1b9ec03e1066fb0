"""The lists from which expressions are dealt to be labelled."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from mwe_explorer.engine.compositionality.scorer import Scorer
from mwe_explorer.engine.labels.dealing import Pool, deal
from mwe_explorer.engine.labels.edit_log import EditLog
from mwe_explorer.engine.labels.gold import Gold
from mwe_explorer.engine.ranking.filters import EVERYTHING, Filter, in_population
from mwe_explorer.engine.ranking.measured_list import MeasuredList
from mwe_explorer.engine.storage.store import Store


@dataclass(frozen=True)
class Pools:
    candidates: Callable[[], MeasuredList]
    scorer: Scorer
    store: Store
    gold: Gold
    log: EditLog

    def available(self) -> list[Pool]:
        pools: list[Pool] = ["candidates"]
        if self.store.listed():
            pools.append("own list")
        if self.gold.list_name:
            pools.append("loaded labels")
        return pools

    def deal(self, pool: Pool = "candidates", where: Filter = EVERYTHING) -> list[str]:
        """Return what this labeller has yet to label, in a random order that everyone shares."""
        loaded = self.gold.by_key.loaded
        if pool == "own list":
            own = reversed(self.store.listed())
            by_key = {self.scorer.key(expression): expression for expression in own}
        elif pool == "loaded labels":
            by_key = dict(zip(loaded.keys, loaded.expressions, strict=True))
        else:
            candidates = self.candidates()
            shown = np.flatnonzero(in_population(candidates, where))
            rows = np.setdiff1d(shown, loaded.candidate_rows).tolist()
            by_key = {candidates.measures.keys[row]: candidates.expressions[row] for row in rows}
        return deal(by_key, self.gold.votes, self.log.labeller)
