"""Literal and idiomatic uses in a workspace: their labels, and a verdict on any other."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from mwe_explorer.engine.arrays import Floats
from mwe_explorer.engine.corpus.fields.subcorpus import Where
from mwe_explorer.engine.expressions.concordance import Concordance
from mwe_explorer.engine.labels.use_labels import LabelledUse, UseLabels
from mwe_explorer.engine.models.encoder import Encoder
from mwe_explorer.engine.usage.anchors import AnchorIndex
from mwe_explorer.engine.usage.contexts import (
    Contexts,
    Quote,
    contexts_in_corpus,
    contexts_of_quotes,
)
from mwe_explorer.engine.usage.pretrained import MANY_LABELS, PretrainedModel, pretrained_model
from mwe_explorer.engine.usage.use_files import read_use_file
from mwe_explorer.engine.usage.verdicts import Verdict
from mwe_explorer.engine.workspace import sample_data

if TYPE_CHECKING:
    # These import SciPy, which is slow, and which uses without labels have no need of.
    from mwe_explorer.engine.labels.active_learning import ActiveLearner
    from mwe_explorer.engine.usage.prediction import UseFiles
    from mwe_explorer.engine.usage.trainer import UseTrainer
    from mwe_explorer.engine.workspace.workspace import Workspace


class Usage:
    """Verdicts come from the pretrained weights, refined by labels if the expression has any.
    With neither there are none, and the methods that give them return None."""

    def __init__(self, workspace: "Workspace") -> None:
        self.workspace = workspace
        self.stored, self._pattern = workspace.stored, workspace.scorer.pattern
        self.labels = UseLabels(workspace.store, self.key, _shipped(workspace), workspace.labeller)

    def classify(
        self, expression: str, text: str, uses: Sequence[Sequence[tuple[int, int]]]
    ) -> list[Verdict] | None:
        """A verdict on each use, given as the character spans of its words in `text`."""
        contexts = contexts_of_quotes([Quote.within(text, use) for use in uses], self.stored.corpus)
        scores = self._scores(expression, contexts, self.workspace.encoder)
        return None if scores is None else list(map(Verdict.of, scores.tolist()))

    def verdicts(self, expression: str, uses: Concordance) -> list[Verdict] | None:
        """A verdict on each use in the corpus. One that is labelled has its label, for certain."""
        if (scores := self._scores(expression, contexts_in_corpus(uses.uses, uses.corpus))) is None:
            return None
        verdicts = list(map(Verdict.of, scores.tolist()))
        if labelled := self.labelled(expression):
            anchors = AnchorIndex(uses)
            for use in labelled:
                for row in anchors.find(use.quote, use.source):
                    verdicts[row] = Verdict(use.label or verdicts[row].label, 1.0)
        return verdicts

    def learner(self, expression: str, where: Where = ()) -> "ActiveLearner":
        from mwe_explorer.engine.labels.active_learning import ActiveLearner

        return ActiveLearner(self.workspace, expression, where)

    def files(
        self, note: Callable[[str], None], *, reverse: bool = False, encoding: str | None = None
    ) -> "UseFiles":
        from mwe_explorer.engine.usage.prediction import UseFiles

        return UseFiles(self, note, reverse, encoding)

    def import_labels(
        self, path: Path, *, reverse: bool = False, encoding: str | None = None
    ) -> list[str]:
        """Add a file's labelled uses, and say what was done."""
        read = read_use_file(path, self.stored.corpus, reverse=reverse, encoding=encoding)
        return [*read.notes, *self.labels.merge(read.uses)]

    def key(self, expression: str) -> str:
        return self._pattern(expression).key

    def labelled(self, expression: str) -> list[LabelledUse]:
        return [use for use in self.labels.by_key.get(self.key(expression), ()) if use.label]

    @property
    def pretrained(self) -> PretrainedModel | None:
        return pretrained_model(self.stored.corpus.language.code)

    @cached_property
    def trainer(self) -> "UseTrainer":
        from mwe_explorer.engine.usage.trainer import UseTrainer

        return UseTrainer(self.stored, self._pattern)

    def _scores(
        self, expression: str, contexts: Contexts, encoder: Encoder | None = None
    ) -> Floats | None:
        labelled = self.labels.labelled()
        if self.labelled(expression) or len(labelled) >= MANY_LABELS:
            batch = self.trainer.batch([expression] * len(contexts), contexts, encoder)
            return batch.scores(self.trainer.classifier(labelled))
        if self.pretrained:
            return self.pretrained.scores(contexts, self._pattern(expression), encoder)
        return None


def _shipped(workspace: "Workspace") -> list[LabelledUse]:
    if not workspace.is_demo:
        return []
    read = read_use_file(
        sample_data.FOLDER / "demo_uses.tsv", workspace.stored.corpus, encoding="utf-8"
    )
    return [replace(use, origin="demo") for use in read.uses]
