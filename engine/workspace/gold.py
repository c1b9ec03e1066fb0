"""A workspace's gold: a loaded list and the user's own labels, and the threshold they imply."""

import math
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from threading import Lock
from typing import Literal

import numpy as np

from mwe_explorer.engine.arrays import Floats, Ints
from mwe_explorer.engine.compositionality.evaluation import MethodResult, ScoredGold, compare
from mwe_explorer.engine.compositionality.methods import METHODS
from mwe_explorer.engine.errors import ExplorerError
from mwe_explorer.engine.expressions.discovery import MIN_USES
from mwe_explorer.engine.formats.lists import GoldList, Judgement
from mwe_explorer.engine.storage.labels import ExpressionLabelRow
from mwe_explorer.engine.storage.store import Store
from mwe_explorer.engine.workspace.scoring import Scorer

UNCALIBRATED_PERCENTILE = 20
Origin = Literal["list", "picked", "dealt"]


@dataclass(frozen=True)
class Threshold:
    value: float
    basis: Literal["set", "best F", "uncalibrated"]
    """Uncalibrated is a percentile of the candidates' scores, for lack of gold."""


@dataclass(frozen=True)
class GoldItem:
    judgement: Judgement
    origin: Origin


class Gold:
    """`entries` holds the gold by key. The user's labels override the loaded list."""

    def __init__(
        self, store: Store, scorer: Scorer, shipped: GoldList | None, shipped_name: str
    ) -> None:
        self._store, self._scorer = store, scorer
        self._shipped, self._shipped_name = shipped, shipped_name
        self._undoable: list[tuple[int, str]] = []
        self._judging = Lock()
        self.refresh()

    def refresh(self) -> None:
        """Read the gold again, with whatever another app has added."""
        listed, name = self._store.loaded_gold(), self._store.preference("gold") or ""
        self.is_shipped = not name and self._shipped is not None
        if not name and self._shipped:
            listed, name = self._shipped.items, self._shipped_name
        entries = {self._key(item.expression): GoldItem(item, "list") for item in listed}
        for text, idiomatic, dealt, _ in self._store.expression_labels.since().values():
            entries.pop(self._key(text), None)
            if idiomatic is not None:
                origin: Origin = "dealt" if dealt else "picked"
                entries[self._key(text)] = GoldItem(Judgement(text, bool(idiomatic)), origin)
        self.list_name: str = name
        self.entries = entries
        self._counts = Counter(entry.origin for entry in entries.values())
        # One value, so that a reader on another thread never sees half of a change.
        self._state: tuple[Sequence[Judgement], list[GoldItem], dict[str, ScoredGold]]
        self._state = (listed, list(entries.values()), {})

    def load(self, gold: GoldList, name: str) -> None:
        """Replace the loaded list; in a read-only workspace, while it is open. Own labels stay."""
        self._store.replace_gold(gold.items, name)
        self.refresh()

    def unload(self) -> None:
        """Drop the loaded list. The demo goes back to the one that it ships with."""
        self.load(GoldList(()), "")

    def label(self, expression: str, idiomatic: bool | None, *, dealt: bool = False) -> None:
        """Save a label, or with None withdraw one."""
        row = self._store.expression_labels.append(ExpressionLabelRow(expression, idiomatic, dealt))
        self._undoable.append((row, expression))
        self.refresh()

    def undo(self) -> str | None:
        """Take back the last label given through this object, and return its expression."""
        if not self._undoable:
            return None
        self._store.expression_labels.delete(self._undoable[-1][0])
        self.refresh()
        return self._undoable.pop()[1]

    def deal(self, rows: Ints, passed: Collection[str] = ()) -> str | None:
        """A random one of the candidates in `rows` that has no label and was not `passed`."""
        candidates = self._scorer.stored.candidates
        for row in np.random.default_rng().permutation(rows):
            expression = candidates.expressions[row]
            if candidates.keys[row] not in self.entries and expression not in passed:
                return expression
        return None

    def entry(self, expression: str) -> GoldItem | None:
        return self.entries.get(self._key(expression))

    @property
    def items(self) -> list[Judgement]:
        return [entry.judgement for entry in self.entries.values()]

    def summary(self) -> str:
        """Where the gold comes from. Picked labels are no random sample, and inflate recall."""
        counts = {
            f"from {self.list_name}": self.count("list"),
            "dealt at random": self.count("dealt"),
            "picked by you": self.count("picked"),
        }
        return ", ".join(f"{count:,} {what}" for what, count in counts.items() if count) or "none"

    def count(self, origin: Origin) -> int:
        return self._counts[origin]

    def candidate_labels(self) -> Floats:
        """For each candidate: 1 if idiomatic, 0 if compositional, NaN if it has no label."""
        labels = np.full(len(self._scorer.stored.candidates), np.nan)
        for key, entry in self.entries.items():
            if (row := self._scorer.candidate_rows.get(key)) is not None:
                labels[row] = entry.judgement.idiomatic
        return labels

    def judged(self, method: str) -> ScoredGold:
        with self._judging:  # a second thread waits for the answer, and does not work it out too
            return self._judged(method)

    def _judged(self, method: str) -> ScoredGold:
        listed, entries, cache = self._state
        if method not in cache:
            # Scored apart, so that one more label does not measure the whole list again.
            own = [entry.judgement for entry in entries if entry.origin != "list"]
            scored = [*listed, *own]
            scores = np.r_[self._scores(listed, method), self._scores(own, method)]
            by_item = dict(zip(scored, scores.tolist(), strict=True))
            items = [entry.judgement for entry in entries]
            cache[method] = ScoredGold.of(items, np.array([by_item[item] for item in items]))
        return cache[method]

    def judge(self, items: Sequence[Judgement], method: str, min_frequency: int) -> ScoredGold:
        """Any list of judgements beside its scores."""
        return ScoredGold.of(items, self._scores(items, method, min_frequency))

    def compare(
        self, items: Sequence[Judgement] | None = None, min_frequency: int = MIN_USES
    ) -> list[MethodResult]:
        """Every method on `items`, or else on the workspace's gold."""
        items = self.items if items is None else items
        scores = {method: self._scores(items, method, min_frequency) for method in METHODS}
        measures = self._scorer.measure(tuple(item.expression for item in items))
        return compare(items, scores, measures.frequencies)

    def threshold(self, method: str) -> Threshold:
        if (chosen := self._store.preference(f"threshold {method}")) is not None:
            return Threshold(chosen, "set")
        judged = self.judged(method)
        if judged.best_threshold is not None and judged.auc is not None:
            return Threshold(judged.best_threshold, "best F")
        scores = self._scorer.candidate_scores(method)
        value = 0 if np.isnan(scores).all() else np.nanpercentile(scores, UNCALIBRATED_PERCENTILE)
        return Threshold(round(float(value), 2), "uncalibrated")

    def set_threshold(self, method: str, value: float | None) -> None:
        """Keep `value` for this method; None goes back to following the gold."""
        if value is not None and not math.isfinite(value):
            raise ExplorerError(f"{value} cannot be a threshold. Give a number, such as 0.2.")
        self._store.prefer(f"threshold {method}", value)

    def _scores(self, items: Sequence[Judgement], method: str, least: int = MIN_USES) -> Floats:
        measures = self._scorer.measure(tuple(item.expression for item in items))
        return self._scorer.scores(measures, method, least)

    def _key(self, expression: str) -> str:
        return self._scorer.pattern(expression).key
