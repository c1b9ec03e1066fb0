"""The loaded gold list as arrays.

Finding the keys and scores of a long list takes seconds, so they are worked out once for each
build and kept in the workspace's cache. A command then reads a few arrays, and no rows.
"""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from functools import cached_property

import numpy as np

from mwe_explorer.engine.arrays import Floats, Ints, Mask, Strings
from mwe_explorer.engine.compositionality.scorer import Scorer
from mwe_explorer.engine.formats.gold import Judgement
from mwe_explorer.engine.storage.cache import Arrays, Cache


class LoadedList:
    """One row for each key, in the file's order."""

    def __init__(
        self, read: Callable[[], Sequence[Judgement]], stamp: str, cache: Cache, scorer: Scorer
    ) -> None:
        self.stamp, self._cache, self._scorer = stamp, cache, scorer
        arrays = cache.arrays("gold list", stamp, lambda: _arrays(read(), scorer))
        self.keys = Strings(arrays["keys"], arrays["key_starts"])
        self.expressions = Strings(arrays["expressions"], arrays["expression_starts"])
        self.idiomatic: Mask = arrays["idiomatic"]
        self.candidate_rows: Ints = arrays["candidate_rows"]
        """-1 for what is no candidate."""
        self.conflicts = int(arrays["conflicts"])
        """Expressions left out since rows that this build takes for the same one disagree."""
        self._ratings, self._by_key = arrays["ratings"], arrays["by_key"]
        self._scores: dict[str, Floats] = {}

    def __len__(self) -> int:
        return len(self.keys)

    def row_of(self, key: str) -> int | None:
        at = bisect_left(range(len(self)), key, key=lambda at: self.keys[self._by_key[at]])
        found = at < len(self) and self.keys[self._by_key[at]] == key
        return int(self._by_key[at]) if found else None

    def judgement(self, row: int) -> Judgement:
        rating = None if np.isnan(self._ratings[row]) else float(self._ratings[row])
        return Judgement(self.expressions[row], bool(self.idiomatic[row]), rating)

    @cached_property
    def judgements(self) -> list[Judgement]:
        return [self.judgement(row) for row in range(len(self))]

    def scores(self, method: str) -> Floats:
        def score() -> Arrays:
            measures = self._scorer.measure(tuple(self.expressions))
            return {"scores": self._scorer.scores(measures, method)}

        if method not in self._scores:
            kept = self._cache.arrays(f"gold list's {method} scores", self.stamp, score)
            self._scores[method] = kept["scores"]
        return self._scores[method]

    @cached_property
    def names(self) -> Mask:
        def find() -> Arrays:
            return {"names": self._scorer.measure(tuple(self.expressions)).names}

        return self._cache.arrays("gold list's names", self.stamp, find)["names"]


def _arrays(items: Sequence[Judgement], scorer: Scorer) -> Arrays:
    firsts: dict[str, Judgement] = {}
    conflicts = set()
    for item in items:
        key = scorer.own_key(item.expression)
        if firsts.setdefault(key, item).idiomatic != item.idiomatic:
            conflicts.add(key)
    kept = [item for key, item in firsts.items() if key not in conflicts]
    keys = _keys(kept, scorer)
    key_column = Strings.of(keys)
    expressions = Strings.of(" ".join(item.expression.split()) for item in kept)
    return {
        "keys": key_column.data,
        "key_starts": key_column.starts,
        "by_key": np.array(sorted(range(len(keys)), key=keys.__getitem__), np.int32),
        "expressions": expressions.data,
        "expression_starts": expressions.starts,
        "idiomatic": np.array([item.idiomatic for item in kept], bool),
        "ratings": np.array([item.rating for item in kept], float),
        "candidate_rows": np.array([scorer.candidate_rows.get(k, -1) for k in keys], np.int32),
        "conflicts": np.array(len(conflicts)),
    }


def _keys(items: Sequence[Judgement], scorer: Scorer) -> list[str]:
    """A candidate takes the item that names it whole, or else the first of its forms. Its other
    forms stay items of their own, so that no row of the list is lost."""
    keys = [scorer.own_key(item.expression) for item in items]
    taken = set(keys)
    for at, item in enumerate(items):
        if (key := scorer.key(item.expression)) not in taken:
            keys[at] = key
            taken.add(key)
    return keys
