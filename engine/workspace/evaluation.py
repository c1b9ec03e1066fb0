"""Scores against judgements, as records that hold what it takes to get the figures again."""

import os
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import compress
from pathlib import Path
from typing import TYPE_CHECKING, Self

from mwe_explorer.engine.compositionality.comparison import MethodResult
from mwe_explorer.engine.compositionality.evaluation import Evaluation, ScoredGold
from mwe_explorer.engine.corpus.fields.subcorpus import Where, conditions
from mwe_explorer.engine.errors import ExplorerError
from mwe_explorer.engine.expressions.discovery.proposals import MIN_USES
from mwe_explorer.engine.figures.plot import Plot
from mwe_explorer.engine.formats.export import Cell
from mwe_explorer.engine.formats.gold import GoldList, Judgement, read_gold
from mwe_explorer.engine.formats.lists import read_scores
from mwe_explorer.engine.workspace.arguments import File, note
from mwe_explorer.engine.workspace.exports import evaluation_record

if TYPE_CHECKING:
    from mwe_explorer.engine.workspace.workspace import Workspace

Note = Callable[[str], None]
GoldArgument = File | Mapping[str, object] | None


@dataclass(frozen=True)
class GoldFile:
    """A file of judgements, and how it was read."""

    name: str
    gold: GoldList
    reverse: bool

    @classmethod
    def read(cls, path: Path, *, reverse: bool, cut: float | None, encoding: str | None) -> Self:
        return cls(path.name, read_gold(path, reverse=reverse, cut=cut, encoding=encoding), reverse)

    @property
    def choices(self) -> dict[str, Cell]:
        return {"gold": self.name, "cut": self.gold.cut, "reverse": self.reverse}

    def beside_scores(self, path: Path, encoding: str | None, note: Note) -> ScoredGold:
        """Another tool's scores, which need no workspace."""
        scores = read_scores(path, encoding=encoding)
        for each in scores.notes:
            note(each)
        return ScoredGold.from_file(self.gold.items, scores)

    def record(self, found: Evaluation, scores: Path) -> dict[str, object]:
        return evaluation_record(found, None, scores=scores.name, **self.choices)


@dataclass(frozen=True)
class Evaluator:
    """A workspace's scores against a file or, with none, against its own gold."""

    workspace: "Workspace"
    file: GoldFile | None
    note: Note
    where: tuple[str, ...] = ()
    """Only the items with enough uses in this subcorpus are judged."""

    def judged(self, method: str, min_frequency: int) -> ScoredGold:
        return self.workspace.gold.judge(self._items(min_frequency), method, min_frequency)

    def record(self, found: Evaluation, method: str, min_frequency: int) -> dict[str, object]:
        workspace = self.workspace
        if not found.scored:
            self.note("No gold item has a score. See why with 'rank --expressions'.")
        free_pairs = workspace.scorer.free_pair_quartiles(method)
        return workspace.export.evaluation(
            found,
            free_pair_median=free_pairs and free_pairs[1],
            method=method,
            min_frequency=min_frequency,
            where=", ".join(self.where) or None,
            **(self.file.choices if self.file else {"gold": None, "cut": None, "reverse": False}),
        )

    def methods(self, min_frequency: int) -> list[MethodResult]:
        return self.workspace.gold.compare(self._items(min_frequency), min_frequency)

    def _items(self, min_frequency: int) -> Sequence[Judgement]:
        items = self._all_items()
        if not self.where:
            return items
        listed = self.workspace.columns_of(item.expression for item in items)
        tally = listed.tally(self.where)
        kept = list(compress(items, tally.frequencies >= min_frequency))
        if not kept:
            raise ExplorerError(
                f"No gold item has enough uses in {tally.subcorpus.name}. Widen it."
            )
        self.note(f"{len(kept):,} of {len(items):,} items have enough uses in the subcorpus.")
        return kept

    def _all_items(self) -> Sequence[Judgement]:
        gold = self.workspace.gold
        if self.file:
            resolved = gold.resolve(replace(self.file.gold, notes=()), self.file.name)
            for each in resolved.notes:
                self.note(each)
            return resolved.items
        if not gold.items:
            cause = "only tied labels" if gold.entries.ties else "no gold yet"
            raise ExplorerError(
                f"This workspace has {cause}. Name a GOLD file, or label in the app."
            )
        self.note(f"Gold: {gold.summary()}.")
        return gold.items


@dataclass(frozen=True)
class EvaluationFlags:
    """The keywords of `Workspace.evaluate`."""

    method: str = "composed"
    threshold: float | None = None
    min_frequency: int = MIN_USES
    where: Where = ()
    scores: File | None = None
    cut: float | None = None
    reverse: bool = False
    encoding: str | None = None
    figure: File | None = None

    def evaluate(self, workspace: "Workspace", gold: GoldArgument) -> Evaluation:
        evaluator = self._evaluator(workspace, gold)
        if self.scores and evaluator.file:
            judged = evaluator.file.beside_scores(Path(self.scores), self.encoding, note)
        else:
            judged = evaluator.judged(self.method, self.min_frequency)
        found = judged.evaluate(self.threshold)
        if self.figure:
            name = Path(self.scores).name if self.scores else self.method
            Plot.threshold(judged, found.threshold, name).write(self.figure)
        return found

    def compare(self, workspace: "Workspace", gold: GoldArgument) -> list[MethodResult]:
        if self.scores:
            raise ExplorerError("Give scores or compare, not both.")
        results = self._evaluator(workspace, gold).methods(self.min_frequency)
        if self.figure:
            Plot.methods(results).write(self.figure)
        return results

    def _evaluator(self, workspace: "Workspace", gold: GoldArgument) -> Evaluator:
        if self.scores and (gold is None or self.where):
            raise ExplorerError("scores needs gold of its own, and takes no where.")
        file = None
        if isinstance(gold, str | os.PathLike):
            file = GoldFile.read(
                Path(gold), reverse=self.reverse, cut=self.cut, encoding=self.encoding
            )
        elif self.reverse or self.cut is not None:
            raise ExplorerError("cut and reverse say how a file is read. Leave them out.")
        elif gold is not None:
            file = GoldFile("The gold", workspace.gold.resolve(gold), reverse=False)
        for each in file.gold.notes if file else ():
            note(each)
        return Evaluator(workspace, file, note, conditions(self.where))
