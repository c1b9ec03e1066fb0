"""A workspace's labelled uses, and the classifier that they teach."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from threading import RLock
from typing import TYPE_CHECKING

import numpy as np

from mwe_explorer.engine.arrays import Floats, Ints, Mask
from mwe_explorer.engine.usage.batch import UseBatch
from mwe_explorer.engine.usage.classifier import Classifier, Examples, train
from mwe_explorer.engine.usage.contexts import Contexts, Quote, contexts_of_quotes
from mwe_explorer.engine.usage.evaluation import Verdict
from mwe_explorer.engine.usage.features import Features
from mwe_explorer.engine.usage.target import Target, target_of
from mwe_explorer.engine.usage.words import Dictionary
from mwe_explorer.engine.workspace import sample_data
from mwe_explorer.engine.workspace.uses.files import read_use_file
from mwe_explorer.engine.workspace.uses.labels import LabelledUse, UseLabels

if TYPE_CHECKING:
    from mwe_explorer.engine.workspace.uses.lists import UseFiles
    from mwe_explorer.engine.workspace.uses.sorting import Sorter
    from mwe_explorer.engine.workspace.workspace import Workspace


class Usage:
    def __init__(self, workspace: "Workspace") -> None:
        self._workspace = workspace
        self.stored, self._pattern = workspace.stored, workspace.scorer.pattern
        self._dictionary = Dictionary(self.stored.corpus, self.stored.space)
        self._lock = RLock()
        self._groups: dict[str, int] = {}
        self._targets: dict[int, Target] = {}
        self._rows: dict[tuple[str, Quote], int] = {}
        self._known: tuple[Features, Floats] | None = None
        self._trained: tuple[list[LabelledUse], Classifier] | None = None
        self.labels = UseLabels(workspace.store, self.key, _shipped(workspace), workspace.labeller)

    def sorter(self, expression: str) -> "Sorter":
        from mwe_explorer.engine.workspace.uses.sorting import Sorter  # which builds on this

        return Sorter(self._workspace, expression)

    def files(
        self, note: Callable[[str], None], *, reverse: bool = False, encoding: str | None = None
    ) -> "UseFiles":
        from mwe_explorer.engine.workspace.uses.lists import UseFiles  # which builds on this

        return UseFiles(self, note, reverse, encoding)

    def classify(
        self, expression: str, text: str, uses: Sequence[Sequence[tuple[int, int]]]
    ) -> list[Verdict] | None:
        """A verdict on each use, given as the character spans of its words in `text`.

        None if no use of the expression is labelled.
        """
        if not any(use.label for use in self.labels.by_key.get(self.key(expression), ())):
            return None
        if not uses:
            return []
        batch = self.batch([expression] * len(uses), [Quote.within(text, use) for use in uses])
        return [Verdict.of(score) for score in batch.scores(self.classifier()).tolist()]

    def classifier(self) -> Classifier:
        """Trained on all labels, of which there must be some."""
        labelled, trained = self.labels.labelled(), self._trained
        if trained is None or trained[0] != labelled:
            self._trained = trained = (labelled, train(self.examples(labelled)))
        return trained[1]

    def import_labels(
        self, path: Path, *, reverse: bool = False, encoding: str | None = None
    ) -> list[str]:
        """Add a file's labelled uses, and say what was done."""
        read = read_use_file(path, self.stored.corpus, reverse=reverse, encoding=encoding)
        return [*read.notes, *self.labels.merge(read.uses)]

    def target(self, expression: str) -> Target:
        return self._targets[self.group(expression)]

    def key(self, expression: str) -> str:
        return self._pattern(expression).key

    def group(self, expression: str) -> int:
        """A number for the expression, however it is spelt."""
        pattern = self._pattern(expression)
        with self._lock:
            if pattern.key not in self._groups:
                group = len(self._groups)
                self._targets[group] = target_of(pattern, self.stored.corpus, self.stored.space)
                self._groups[pattern.key] = group
            return self._groups[pattern.key]

    def batch(self, expressions: Sequence[str], uses: Sequence[Quote] | Contexts) -> UseBatch:
        contexts = (
            uses if isinstance(uses, Contexts) else contexts_of_quotes(uses, self.stored.corpus)
        )
        groups = self._groups_of(expressions)
        targets = {group: self._targets[group] for group in np.unique(groups).tolist()}
        return UseBatch(contexts, groups, targets, self._dictionary)

    def batch_of(self, uses: Sequence[LabelledUse]) -> UseBatch:
        return self.batch([use.expression for use in uses], [use.quote for use in uses])

    def examples(self, uses: Sequence[LabelledUse]) -> Examples:
        groups = self._groups_of([use.expression for use in uses])
        return Examples(self._described(uses)[0], idiomatic_among(uses), groups)

    def vectors(self, uses: Sequence[LabelledUse]) -> Floats:
        """The uses' context vectors, for the paper's classifier."""
        return self._described(uses)[1]

    def _described(self, uses: Sequence[LabelledUse]) -> tuple[Features, Floats]:
        """Each use is described once, so that one more label costs one more row."""
        with self._lock:
            names = [(use.expression, use.quote) for use in uses]
            new = [name for name in dict.fromkeys(names) if name not in self._rows]
            if new or self._known is None:
                batch = self.batch([name[0] for name in new], [name[1] for name in new])
                features, vectors = batch.features, batch.vectors
                if self._known is not None:
                    features = self._known[0] + features
                    vectors = np.vstack([self._known[1], vectors])
                self._known = (features, vectors)
                self._rows |= {name: row for row, name in enumerate(new, len(self._rows))}
            rows = np.array([self._rows[name] for name in names], np.intp)
            return self._known[0][rows], self._known[1][rows]

    def _groups_of(self, expressions: Sequence[str]) -> Ints:
        groups = {expression: self.group(expression) for expression in dict.fromkeys(expressions)}
        return np.array([groups[expression] for expression in expressions], np.intp)


def _shipped(workspace: "Workspace") -> list[LabelledUse]:
    if not workspace.is_demo:
        return []
    read = read_use_file(
        sample_data.FOLDER / "demo_uses.tsv", workspace.stored.corpus, encoding="utf-8"
    )
    return [replace(use, origin="demo") for use in read.uses]


def idiomatic_among(uses: Sequence[LabelledUse]) -> Mask:
    return np.array([use.label == "idiomatic" for use in uses], bool)
