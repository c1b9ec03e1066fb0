"""The `usage` commands, and what the Usage tab works with."""

from collections.abc import Sequence
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path
from typing import Literal

from mwe_explorer.engine.arguments import File, Files, checked, paths_of
from mwe_explorer.engine.corpus.fields.subcorpus import Where
from mwe_explorer.engine.datasets.demo import DEMO_EXAMPLE
from mwe_explorer.engine.errors import ExplorerError
from mwe_explorer.engine.formats.export import Records
from mwe_explorer.engine.labels.active_learning import ActiveLearner
from mwe_explorer.engine.labels.assessment import CorpusFacts
from mwe_explorer.engine.labels.use_labels import ExportedUse
from mwe_explorer.engine.notes import note, notes
from mwe_explorer.engine.plurals import counted
from mwe_explorer.engine.space.settings import SpaceSettings
from mwe_explorer.engine.usage import prediction
from mwe_explorer.engine.usage.labelled_use import LabelledUse
from mwe_explorer.engine.usage.prediction import UsageEvaluation, UsePrediction
from mwe_explorer.engine.usage.report import ClassifiedUse, UsageReport
from mwe_explorer.engine.usage.use_files import read_use_file
from mwe_explorer.engine.workspace.contents import Contents

Classifier = Literal["default", "paper"]


@dataclass(frozen=True)
class RepeatableUsageEvaluation(UsageEvaluation):
    """The figures, with what it takes to get them again."""

    preset: Classifier
    files: str | None
    train: str | None
    encoder: str | None
    version: str
    corpus: CorpusFacts
    settings: SpaceSettings


class UsageCommands:
    """Where no file of labelled uses is named, the workspace's own labels stand in."""

    def __init__(self, contents: Contents) -> None:
        self._contents = contents
        self._labels = contents.judge.labels

    @checked
    def predict(
        self,
        file: File,
        *,
        train: Files = (),
        preset: Classifier = "default",
        encoder: str | None = None,
        reverse: bool = False,
        encoding: str | None = None,
    ) -> Records[UsePrediction]:
        """Label every use in the file. Its own labels are never read."""
        opened = self._contents.encoder_for(encoder)
        asked = self._read(Path(file), reverse, encoding, labelled=False)
        known = self._labelled(paths_of(train), None, reverse, encoding)
        rows, caveats = prediction.predict(
            self._contents.judge.trainer, asked, known, paper=preset == "paper", encoder=opened
        )
        notes(caveats)
        return Records.of(rows, UsePrediction)

    @checked
    def evaluate(
        self,
        files: Files = (),
        *,
        train: Files = (),
        expression: str | None = None,
        preset: Classifier = "default",
        encoder: str | None = None,
        reverse: bool = False,
        encoding: str | None = None,
    ) -> RepeatableUsageEvaluation:
        """Cross-validate the classifier, unless there are both `files` and files to `train` on."""
        trainer, opened = self._contents.judge.trainer, self._contents.encoder_for(encoder)
        test_files, training_files = paths_of(files), paths_of(train)
        paper = preset == "paper"
        uses = self._labelled(test_files or training_files, expression, reverse, encoding)
        if test_files and training_files:
            known = self._labelled(training_files, expression, reverse, encoding)
            found = prediction.evaluate_against(trainer, uses, known, paper=paper, encoder=opened)
        else:
            found = prediction.cross_validate(trainer, uses, paper=paper, encoder=opened)
        return RepeatableUsageEvaluation(
            **vars(found),
            preset=preset,
            files=", ".join(path.name for path in test_files) or None,
            train=", ".join(path.name for path in training_files) or None,
            encoder=encoder or self._contents.encoder_source,
            version=version("mwe-explorer"),
            corpus=CorpusFacts.of(self._contents.manifest),
            settings=self._contents.manifest.settings,
        )

    @checked
    def show(
        self, expression: str, *, where: Where = (), uses: bool = False
    ) -> UsageReport | Records[ClassifiedUse]:
        """Give an expression's figures; or its `uses`, the most literal first."""
        self._contents.note_subcorpus(where)
        classified = self.learner(expression, where).classified
        report = classified.report
        if report.basis == "guess":
            note("Until both kinds of use are labelled, the order of the uses is a guess.")
        if len(classified.uses) < report.uses:
            note(f"Sorted a random {len(classified.uses):,} of the {report.uses:,} uses.")
        return classified.records() if uses else report

    @checked
    def export(
        self, *, labeller: str | None = None, by_labeller: bool = False
    ) -> Records[ExportedUse]:
        """Give the workspace's labelled uses, in a form that `import_` reads."""
        self._contents.log.refresh()
        return Records.of(self._labels.exported(labeller, by_labeller=by_labeller), ExportedUse)

    @checked
    def import_(
        self,
        file: File,
        *,
        labeller: str | None = None,
        reverse: bool = False,
        encoding: str | None = None,
    ) -> list[str]:
        """Add a file's labelled uses, and say how it went. Unnamed ones are `labeller`'s."""
        corpus = self._contents.build.corpus
        read = read_use_file(Path(file), corpus, reverse=reverse, encoding=encoding)
        return [*read.notes, self._labels.merge(read.uses, labeller)]

    def learner(self, expression: str, where: Where = ()) -> ActiveLearner:
        """Sort an expression's uses, to be labelled one at a time."""
        contents = self._contents
        contents.log.refresh()
        concordance = contents.concordancer.find(contents.scorer.parse(expression), where)
        return ActiveLearner(expression, concordance, self._labels, contents.judge.trainer)

    def labelled_expressions(self) -> list[tuple[str, int]]:
        """Return each expression that has labelled uses, with how many."""
        return self._labels.sizes()

    def opening_expression(self, selected: str | None) -> str | None:
        """Until the user has selected something, an expression with labels is the one to show."""
        if selected not in (None, DEMO_EXAMPLE) or self._contents.store.preferences.get(
            "selection"
        ):
            return selected
        labelled = [expression for expression, _ in self._labels.sizes()]
        return labelled[0] if labelled and selected not in labelled else selected

    def _labelled(
        self, files: Sequence[Path], expression: str | None, reverse: bool, encoding: str | None
    ) -> list[LabelledUse]:
        uses = [use for file in files for use in self._read(file, reverse, encoding, labelled=True)]
        self._contents.log.refresh()
        if not files and (uses := self._labels.labelled()):
            shipped = sum(use.origin == "demo" for use in uses)
            credit = f", {shipped:,} of them the demo's model-labelled ones" if shipped else ""
            note(f"Using the workspace's {counted(len(uses), 'labelled use')}{credit}.")
        if expression is None:
            return uses
        key = self._contents.scorer.key
        if own := [use for use in uses if key(use.expression) == key(expression)]:
            return own
        raise ExplorerError(f"No use of {expression!r} is labelled. Check its spelling.")

    def _read(
        self, file: Path, reverse: bool, encoding: str | None, *, labelled: bool
    ) -> list[LabelledUse]:
        corpus = self._contents.build.corpus
        read = read_use_file(file, corpus, labelled=labelled, reverse=reverse, encoding=encoding)
        notes(f"{file.name}: {each}" for each in read.notes)
        return read.uses
