"""Labelling, loading a list, and the scores and threshold of the gold that results."""

import math
import zlib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from importlib.metadata import version
from threading import Lock, RLock
from typing import Literal

import numpy as np

from mwe_explorer.engine.arrays import Floats, Mask
from mwe_explorer.engine.compositionality import metrics
from mwe_explorer.engine.compositionality.comparison import MethodResult, compare
from mwe_explorer.engine.compositionality.evaluation import ScoredGold
from mwe_explorer.engine.compositionality.methods import METHODS
from mwe_explorer.engine.compositionality.scorer import Scorer
from mwe_explorer.engine.errors import ExplorerError
from mwe_explorer.engine.expressions.discovery.proposals import MIN_USES
from mwe_explorer.engine.formats.gold import GoldList, Judgement
from mwe_explorer.engine.formats.votes import SETTLED
from mwe_explorer.engine.labels.agreement import labellers_of
from mwe_explorer.engine.labels.gold_items import GoldEntries, GoldItem, Origin
from mwe_explorer.engine.labels.loaded_list import LoadedList
from mwe_explorer.engine.labels.memo import Memo
from mwe_explorer.engine.labels.resolution import GoldSource, resolve
from mwe_explorer.engine.labels.votes import VoteCount, Votes
from mwe_explorer.engine.storage.labels import ExpressionLabelRow
from mwe_explorer.engine.storage.store import Store

UNCALIBRATED_PERCENTILE = 20
LABELS_TO_CALIBRATE = 5
"""Of each class. With one each, any threshold between the two has an F of 1."""


@dataclass(frozen=True)
class Threshold:
    value: float
    basis: Literal["set", "best F", "uncalibrated"]
    """Uncalibrated is a percentile of the candidates' scores, for lack of gold."""


class Gold:
    """A label is written first, and waits for no list and no score: those are made on demand."""

    def __init__(
        self,
        store: Store,
        scorer: Scorer,
        labeller: str,
        shipped: GoldList | None,
        shipped_name: str,
    ) -> None:
        self._store, self._scorer, self.labeller = store, scorer, labeller
        self._shipped, self._shipped_name = shipped, shipped_name
        self._build = f"{scorer.stored.manifest.folder} {version('mwe-explorer')}"
        self._keys = Memo("labels' keys", self._build, store.cache, self._keys_of)
        self._label_scores: dict[str, Memo[float]] = {}
        self._undoable: list[tuple[int, str]] = []
        self._reading, self._computing = Lock(), RLock()
        self._vote_count = VoteCount()
        self._entries: GoldEntries | None = None
        self.refresh()

    def refresh(self) -> None:
        """Take in what has been saved or undone, here or by another app."""
        with self._reading:
            self._vote_count = self._vote_count.updated(self._store.expression_labels, self._keys)
            name: str = self._store.preference("gold") or ""
            shipped = None if name else self._shipped
            revision = (
                zlib.crc32(repr(shipped).encode()) if shipped else self._store.gold_revision()
            )
            self.is_shipped, self.list_name = bool(shipped), self._shipped_name if shipped else name
            self._list_stamp = f"{self._build} {revision}"

    @property
    def votes(self) -> Mapping[str, Votes]:
        """What the labellers have said, by key."""
        return self._vote_count.votes

    @property
    def labellers(self) -> list[str]:
        return labellers_of(self.votes.values())

    @property
    def entries(self) -> GoldEntries:
        entries, votes, stamp = self._entries, self.votes, self._list_stamp
        if entries is None or entries.loaded.stamp != stamp:
            with self._computing:
                loaded = LoadedList(self._listed, stamp, self._store.cache, self._scorer)
            entries = self._entries = GoldEntries(loaded, votes)
        elif entries.votes is not votes:
            entries = self._entries = GoldEntries(entries.loaded, votes)
        return entries

    def resolve(self, source: GoldSource, name: str = "The gold") -> GoldList:
        """A file, a mapping or a list that was read, with one judgement for each expression."""
        return resolve(source, self._scorer.key, name)

    def load(self, source: GoldSource, name: str) -> GoldList:
        """Replace the loaded list; in a read-only workspace, while it is open. Labels stay."""
        gold = self.resolve(source, name)
        self._store.replace_gold(gold.items, name)
        self.refresh()
        return gold

    def unload(self) -> None:
        """Drop the loaded list. The demo goes back to the one that it ships with."""
        self.load(GoldList(()), "")

    def label(self, expression: str, idiomatic: bool | None, *, dealt: bool = False) -> None:
        """Save this labeller's label, or with None withdraw it."""
        was_dealt = dealt and idiomatic is not None
        self._save(ExpressionLabelRow(expression, idiomatic, was_dealt, self.labeller))

    def skip(self, expression: str) -> None:
        """Note that it was dealt to this labeller, who gave no label: it comes last from now on."""
        row = ExpressionLabelRow(expression, None, True, self.labeller)
        self._store.expression_labels.append(row)
        self.refresh()

    def settle(self, expression: str, idiomatic: bool | None) -> None:
        """Decide its gold whatever the labellers said; None leaves it to them again."""
        self._save(ExpressionLabelRow(expression, idiomatic, False, SETTLED))

    def undo(self) -> str | None:
        """Take back the last label given through this object, and return its expression."""
        if not self._undoable:
            return None
        self._store.expression_labels.delete(self._undoable[-1][0])
        self.refresh()
        return self._undoable.pop()[1]

    def votes_on(self, expression: str) -> Votes:
        return self.votes.get(self._scorer.key(expression)) or Votes(expression)

    def labeller_named(self, name: str) -> str:
        """A typed name as it is stored, or an error if it cannot name a labeller."""
        return self._store.labeller_named(name)

    def entry(self, expression: str) -> GoldItem | None:
        return self.entries.get(self._scorer.key(expression))

    @property
    def items(self) -> list[Judgement]:
        return self.entries.judgements

    def can_calibrate(self, idiomatic: Mask | None = None) -> bool:
        """Whether these items of the gold, or all, are enough for the threshold to follow.

        Whoever loads a list means it to be used, however short it is.
        """
        idiomatic = self.entries.idiomatic if idiomatic is None else idiomatic
        fewer = min(int(idiomatic.sum()), int((~idiomatic).sum()))
        return fewer >= (1 if self.count("list") else LABELS_TO_CALIBRATE)

    def summary(self) -> str:
        """Where the gold comes from. Picked labels are no random sample, and inflate recall."""
        is_alone = self.labellers == [self.labeller]
        counts = {
            f"from {self.list_name}": self.count("list"),
            "dealt at random": self.count("dealt"),
            "picked by you" if is_alone else "picked by labellers": self.count("picked"),
            "tied and left out": self.entries.ties,
        }
        return ", ".join(f"{count:,} {what}" for what, count in counts.items() if count) or "none"

    def count(self, origin: Origin) -> int:
        return self.entries.counts[origin]

    def candidate_labels(self) -> Floats:
        """For each candidate: 1 if idiomatic, 0 if compositional, NaN if it has no label."""
        entries, labels = self.entries, np.full(len(self._scorer.stored.candidates), np.nan)
        listed = entries.in_force & (entries.loaded.candidate_rows >= 0)
        labels[entries.loaded.candidate_rows[listed]] = entries.loaded.idiomatic[listed]
        for key, item in entries.labelled.items():
            if (row := self._scorer.candidate_rows.get(key)) is not None:
                labels[row] = item.judgement.idiomatic
        return labels

    def judged(self, method: str) -> ScoredGold:
        with self._computing:  # a second thread waits for the answer, and does not work it out too
            entries = self.entries
            if method not in entries.judged:
                scores = self._gold_scores(entries, method)
                entries.judged[method] = ScoredGold.of(entries.judgements, scores)
            return entries.judged[method]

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
        """The one that was set, or else the best F on enough gold, or a percentile."""
        if (chosen := self._store.preference(f"threshold {method}")) is not None:
            return Threshold(chosen, "set")
        entries = self.entries
        scores = self._gold_scores(entries, method)
        idiomatic, scores = entries.idiomatic[~np.isnan(scores)], scores[~np.isnan(scores)]
        best = metrics.best_threshold(scores, idiomatic) if self.can_calibrate(idiomatic) else None
        if best is not None:
            return Threshold(best, "best F")
        scores = self._scorer.candidate_scores(method)
        value = 0 if np.isnan(scores).all() else np.nanpercentile(scores, UNCALIBRATED_PERCENTILE)
        return Threshold(round(float(value), 2), "uncalibrated")

    def set_threshold(self, method: str, value: float | None) -> None:
        """Keep `value` for this method; None goes back to following the gold."""
        if value is not None and not math.isfinite(value):
            raise ExplorerError(f"{value} cannot be a threshold. Give a number, such as 0.2.")
        self._store.prefer(f"threshold {method}", value)

    def _save(self, row: ExpressionLabelRow) -> None:
        self._undoable.append((self._store.expression_labels.append(row), row.expression))
        self.refresh()

    def _listed(self) -> Sequence[Judgement]:
        shipped = self._shipped if self.is_shipped else None
        return shipped.items if shipped else self._store.loaded_gold()

    def _gold_scores(self, entries: GoldEntries, method: str) -> Floats:
        def score(expressions: Sequence[str]) -> list[float]:
            return list(self._scorer.scores(self._scorer.measure(tuple(expressions)), method))

        new = Memo(f"labels' {method} scores", self._build, self._store.cache, score)
        labelled = [item.judgement.expression for item in entries.labelled.values()]
        with self._computing:
            listed = entries.loaded.scores(method)[entries.in_force]
            return np.concatenate([listed, self._label_scores.setdefault(method, new)(labelled)])

    def _scores(self, items: Sequence[Judgement], method: str, least: int = MIN_USES) -> Floats:
        measures = self._scorer.measure(tuple(item.expression for item in items))
        return self._scorer.scores(measures, method, least)

    def _keys_of(self, expressions: Iterable[str]) -> list[str]:
        return [self._scorer.key(expression) for expression in expressions]
