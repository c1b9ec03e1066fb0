"""Labelling, loading a list, and the scores and threshold of the gold that results."""

import math
import os
import zlib
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from threading import RLock
from typing import TYPE_CHECKING

import numpy as np

from mwe_explorer.engine.arrays import Floats, Mask
from mwe_explorer.engine.compositionality.evaluation import ScoredGold
from mwe_explorer.engine.compositionality.flagging import flagging_points
from mwe_explorer.engine.compositionality.measures import Measures
from mwe_explorer.engine.compositionality.methods import METHODS
from mwe_explorer.engine.compositionality.scorer import Scorer
from mwe_explorer.engine.errors import ExplorerError
from mwe_explorer.engine.expressions.discovery.proposals import MIN_USES
from mwe_explorer.engine.formats.gold import GoldList, Judgement, read_gold
from mwe_explorer.engine.formats.votes import SETTLED
from mwe_explorer.engine.labels.demo_labels import DEMO_GOLD_NAME
from mwe_explorer.engine.labels.edit_log import EditLog, Replay
from mwe_explorer.engine.labels.gold_items import GoldItem, GoldItems, Origin
from mwe_explorer.engine.labels.loaded_list import LoadedList
from mwe_explorer.engine.labels.memo import Memo
from mwe_explorer.engine.labels.resolution import GoldSource, resolve
from mwe_explorer.engine.labels.threshold import LABELS_TO_CALIBRATE, Threshold, calibrated
from mwe_explorer.engine.labels.votes import Votes, votes_after
from mwe_explorer.engine.storage.cache import Cache
from mwe_explorer.engine.storage.edits import LabelEdit
from mwe_explorer.engine.storage.store import Store

if TYPE_CHECKING:
    # Every command would wait for these, so each is loaded where it is needed.
    from mwe_explorer.engine.compositionality.comparison import MethodResult


class Gold:
    """A label is written first, and waits for no list and no score: those are made on demand."""

    def __init__(
        self, log: EditLog, store: Store, cache: Cache, scorer: Scorer, shipped: GoldList | None
    ) -> None:
        """`shipped` is the list that counts for as long as the user has loaded none."""
        self._log = log
        self._store = store
        self._cache = cache
        self._scorer = scorer
        self._shipped = shipped
        self._shipped_revision = str(zlib.crc32(repr(shipped).encode()))
        self._keys = Memo("labels' keys", cache, self._keys_of)
        self._votes = Replay(log, LabelEdit, dict[str, Votes](), self._count_votes)
        self._label_scores: dict[str, Memo[float]] = {}
        self._label_names = Memo("labels' names", cache, self._are_names)
        self._computing = RLock()
        self._items: GoldItems | None = None

    @property
    def is_shipped(self) -> bool:
        """Whether the list is the demo's own, which is model-labelled."""
        return self._shipped is not None and not self._log.gold_list.name

    @property
    def list_name(self) -> str:
        return DEMO_GOLD_NAME if self.is_shipped else self._log.gold_list.name

    @property
    def votes(self) -> Mapping[str, Votes]:
        """What the labellers have said, by key."""
        return self._votes.state

    @property
    def labellers(self) -> list[str]:
        from mwe_explorer.engine.labels.agreement import labellers_of

        return labellers_of(self.votes.values())

    @property
    def by_key(self) -> GoldItems:
        items, votes = self._items, self.votes
        revision = self._shipped_revision if self.is_shipped else self._log.gold_list.revision
        if items is None or items.loaded.stamp != revision:
            with self._computing:
                loaded = LoadedList(self._listed, revision, self._cache, self._scorer)
            items = self._items = GoldItems(loaded, votes)
        elif items.votes is not votes:
            items = self._items = GoldItems(items.loaded, votes)
        return items

    def resolve(self, source: GoldSource, name: str = "The list of labels") -> GoldList:
        """A file, a mapping or a list that was read, with one judgement for each expression."""
        return resolve(source, self._scorer.own_key, name)

    def load(self, source: GoldSource, name: str = "", *, reverse: bool = False) -> GoldList:
        """Replace the loaded list; in a read-only workspace, while it is open. Labels stay."""
        if isinstance(source, str | os.PathLike):
            name = name or Path(source).name
            source = read_gold(Path(source), reverse=reverse)
        name = name or "your list"
        gold = self.resolve(source, name)
        self._store.replace_gold(gold.items, name)
        self._log.refresh()
        return gold

    def unload(self) -> None:
        """Drop the loaded list. The demo goes back to the one that it ships with."""
        self._store.replace_gold((), "")
        self._log.refresh()

    def label(self, expression: str, idiomatic: bool | None, *, dealt: bool = False) -> None:
        """Save this labeller's label, or with None withdraw it."""
        was_dealt = dealt and idiomatic is not None
        self._log.append(LabelEdit(expression, idiomatic, was_dealt, self._log.labeller))

    def skip(self, expression: str) -> None:
        """Note that it was dealt to this labeller, who gave no label: it comes last from now on."""
        self._log.extend([LabelEdit(expression, None, True, self._log.labeller)])

    def settle(self, expression: str, idiomatic: bool | None) -> None:
        """Decide its gold whatever the labellers said; None leaves it to them again."""
        self._log.append(LabelEdit(expression, idiomatic, False, SETTLED))

    def undo(self) -> str | None:
        """Take back the last label given through this object, and return its expression."""
        undone = self._log.undo(LabelEdit)
        return undone.expression if undone else None

    def votes_on(self, expression: str) -> Votes:
        return self.votes.get(self._scorer.key(expression)) or Votes(expression)

    def labeller_named(self, name: str) -> str:
        """A typed name as it is stored, or an error if it cannot name a labeller."""
        return self._log.labeller_named(name)

    def names_labellers(self, file: Path) -> bool:
        """Say whether a file of labels tells whose they all are."""
        from mwe_explorer.engine.labels.label_file import read_labels

        return read_labels(file).is_named

    def item(self, expression: str) -> GoldItem | None:
        return self.by_key.of(self._scorer.key(expression), self._scorer.own_key(expression))

    @property
    def judgements(self) -> list[Judgement]:
        return self.by_key.judgements

    def summary(self) -> str:
        """Where the gold comes from. Picked labels are no random sample, and inflate recall."""
        is_alone = self.labellers == [self._log.labeller]
        counts = {
            f"from {self.list_name}": self.count("list"),
            "dealt at random": self.count("dealt"),
            "picked by you" if is_alone else "picked by labellers": self.count("picked"),
            "tied and left out": self.by_key.ties,
        }
        return ", ".join(f"{count:,} {what}" for what, count in counts.items() if count) or "none"

    def count(self, origin: Origin) -> int:
        return self.by_key.counts[origin]

    def candidate_labels(self) -> Floats:
        """For each candidate: 1 if idiomatic, 0 if compositional, NaN if it has no label."""
        gold = self.by_key
        labels = np.full(len(self._scorer.candidates), np.nan)
        listed = gold.in_force & (gold.loaded.candidate_rows >= 0)
        labels[gold.loaded.candidate_rows[listed]] = gold.loaded.idiomatic[listed]
        for key, item in gold.labelled.items():
            if (row := self._scorer.candidate_rows.get(key)) is not None:
                labels[row] = item.judgement.idiomatic
        return labels

    def judged(self, method: str) -> ScoredGold:
        with self._computing:  # a second thread waits for the answer, and does not work it out too
            gold = self.by_key
            if method not in gold.judged:
                scores = self._gold_scores(gold, method)
                gold.judged[method] = ScoredGold.of(gold.judgements, scores, self._gold_names(gold))
            return gold.judged[method]

    def judge(self, items: Sequence[Judgement], method: str, min_frequency: int) -> ScoredGold:
        """Any list of judgements beside its scores."""
        measures = self._measures(items)
        scores = self._scorer.scores(measures, method, min_frequency)
        return ScoredGold.of(items, scores, measures.names)

    def compare(
        self, items: Sequence[Judgement] | None = None, min_frequency: int = MIN_USES
    ) -> "list[MethodResult]":
        """Every method on `items`, or else on the workspace's gold."""
        from mwe_explorer.engine.compositionality.comparison import compare

        items = self.judgements if items is None else items
        measures = self._measures(items)
        scores = {each: self._scorer.scores(measures, each, min_frequency) for each in METHODS}
        return compare(items, scores, measures.frequencies, measures.names)

    def recommendation(self, results: "Sequence[MethodResult]", in_use: str) -> str:
        """Say in one sentence what the results of `compare` come to."""
        from mwe_explorer.engine.compositionality.recommendation import recommendation

        return recommendation(results, in_use)

    def threshold(self, method: str) -> Threshold:
        """Return the one that was set, or else the `suggested_threshold`."""
        if (chosen := self._store.preferences.get(f"threshold {method}")) is not None:
            return Threshold(chosen, "set")
        return self.suggested_threshold(method)

    def suggested_threshold(self, method: str) -> Threshold:
        """Return the best F's threshold where the gold bears it out, or else the method's own."""
        gold = self.by_key
        if method not in gold.thresholds:
            scores = flagging_points(self._gold_scores(gold, method), self._gold_names(gold))
            scored = ~np.isnan(scores)
            # Whoever loads a list means it to be used, however short it is.
            fewest = 1 if gold.counts["list"] else LABELS_TO_CALIBRATE
            otherwise = self._scorer.uncalibrated_threshold(method)
            gold.thresholds[method] = calibrated(
                scores[scored], gold.idiomatic[scored], otherwise, fewest
            )
        return gold.thresholds[method]

    def set_threshold(self, method: str, value: float | None) -> None:
        """Keep `value` for this method; None goes back to following the gold."""
        if value is not None and not math.isfinite(value):
            raise ExplorerError(f"{value} cannot be a threshold. Give a number, such as 0.2.")
        self._store.preferences.set(f"threshold {method}", value)

    def _count_votes(self, votes: dict[str, Votes], edits: Sequence[LabelEdit]) -> dict[str, Votes]:
        return votes_after(votes, edits, self._keys([edit.expression for edit in edits]))

    def _listed(self) -> Sequence[Judgement]:
        shipped = self._shipped if self.is_shipped else None
        return shipped.items if shipped else self._store.loaded_gold()

    def _gold_scores(self, gold: GoldItems, method: str) -> Floats:
        def score(expressions: Sequence[str]) -> list[float]:
            return list(self._scorer.scores(self._scorer.measure(tuple(expressions)), method))

        new = Memo(f"labels' {method} scores", self._cache, score)
        labelled = [item.judgement.expression for item in gold.labelled.values()]
        with self._computing:
            listed = gold.loaded.scores(method)[gold.in_force]
            return np.concatenate([listed, self._label_scores.setdefault(method, new)(labelled)])

    def _gold_names(self, gold: GoldItems) -> Mask:
        labelled = [item.judgement.expression for item in gold.labelled.values()]
        with self._computing:
            of_labelled = np.array(self._label_names(labelled), bool)
            return np.concatenate([gold.loaded.names[gold.in_force], of_labelled])

    def _are_names(self, expressions: Sequence[str]) -> list[float]:
        return [float(each) for each in self._scorer.measure(tuple(expressions)).names]

    def _measures(self, items: Sequence[Judgement]) -> Measures:
        return self._scorer.measure(tuple(item.expression for item in items))

    def _keys_of(self, expressions: Iterable[str]) -> list[str]:
        return [self._scorer.key(expression) for expression in expressions]
