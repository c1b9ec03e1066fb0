"""The `complexity` commands. Only the types of a corpus need a workspace."""

import os
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from mwe_explorer.engine.arguments import (
    Expressions,
    File,
    Files,
    checked,
    expressions_of,
    paths_of,
)
from mwe_explorer.engine.complexity.error_analysis import ErrorAnalysis, Residual, analyse_errors
from mwe_explorer.engine.complexity.explanation import Explanation, explain
from mwe_explorer.engine.complexity.files import read_labelled, read_phrases
from mwe_explorer.engine.complexity.levels import is_idiomatic_kind
from mwe_explorer.engine.complexity.model.model import Model
from mwe_explorer.engine.complexity.model.storage import load_model, save_model, shipped_model
from mwe_explorer.engine.complexity.mwe_types import TYPES, MweType, type_named, types_of_kind
from mwe_explorer.engine.complexity.phrases import Labelled, Phrase, Prediction, Preset, Readers
from mwe_explorer.engine.complexity.prediction import Allowed, cautions, language_caution, predict
from mwe_explorer.engine.complexity.result_tables import (
    FEW_PREDICTED,
    CorpusType,
    ExperimentTables,
    TypeFigures,
    row_kind,
    shipped_figures,
)
from mwe_explorer.engine.complexity.type_members import LabelledTypes, labelled_types, typed_phrase
from mwe_explorer.engine.corpus.fields.subcorpus import Where, conditions
from mwe_explorer.engine.datasets.downloads import local_files
from mwe_explorer.engine.errors import WrongCallError
from mwe_explorer.engine.expressions.dictionaries import Dictionaries
from mwe_explorer.engine.figures.plot import Plot
from mwe_explorer.engine.formats.dictionary_table import is_opaque
from mwe_explorer.engine.formats.export import Records, format_for, write_table
from mwe_explorer.engine.formats.saving import check_target
from mwe_explorer.engine.notes import note, notes

if TYPE_CHECKING:
    from mwe_explorer.engine.workspace.contents import Contents

ResultTable = Literal["test", "folds", "ablation", "types", "bands", "classifier", "intervals"]


class ComplexityCommands:
    """`model` is a file that `train` wrote, and by default the `preset`'s model that ships.

    Where labelled `files` are needed and none is named, they are those of 'data get mwe-cwi
    cwi2018'. What trains is imported late, since it loads scikit-learn.
    """

    def __init__(self, contents: "Contents | None" = None) -> None:
        self._contents = contents
        self.caution = language_caution(contents.manifest.language if contents else "en")
        """It says why the model does not suit the corpus's language, or is None."""

    @property
    def _dictionaries(self) -> Dictionaries | None:
        return self._contents.shelf.current if self._contents and not self.caution else None

    def _known(self, phrases: Sequence[Phrase]) -> tuple[list[Allowed | None], list[bool | None]]:
        """Return the types that agree with each phrase's kind in the workspace, and whether it is
        idiomatic there. Either is None where the workspace has nothing to say."""
        allowed: list[Allowed | None] = [None] * len(phrases)
        idiomatic: list[bool | None] = [None] * len(phrases)
        if not (contents := self._contents) or self.caution:
            return allowed, idiomatic
        contents.log.refresh()
        expressions = [phrase.expression for phrase in phrases]
        for row, gloss in enumerate(contents.glosses.of_attested(expressions)):
            if gloss:
                allowed[row] = types_of_kind(gloss.kind, is_entered=gloss.is_entered)
                idiomatic[row] = is_opaque(gloss.entry) and is_idiomatic_kind(gloss.kind)
            keys = contents.scorer.key(expressions[row]), contents.scorer.own_key(expressions[row])
            if item := contents.gold.by_key.of(*keys):
                idiomatic[row] = item.judgement.idiomatic
        return allowed, idiomatic

    @checked
    def predict(
        self,
        expressions: Expressions,
        *,
        train: Files = (),
        model: File | None = None,
        preset: Preset | None = None,
        predict_types: bool = False,
        encoding: str | None = None,
    ) -> Records[Prediction]:
        """Give each expression a type and a complexity. A file may add contexts and genres."""
        training_files = paths_of(train)
        if training_files and model:
            raise WrongCallError("Give train or model, not both.")
        # The file is read first, so that a fault in it shows before any training.
        if isinstance(expressions, os.PathLike):
            phrases = read_phrases(Path(expressions), encoding=encoding, note=note)
        else:
            phrases = [Phrase(expression) for expression in expressions_of(expressions)]
        if predict_types:
            phrases = [replace(phrase, type=None) for phrase in phrases]
        chosen = (
            _trained(training_files, preset, encoding) if training_files else _model(model, preset)
        )
        notes(cautions(phrases, chosen))
        predicted = predict(phrases, chosen, self._dictionaries, *self._known(phrases))
        return Records.of(predicted, Prediction)

    @checked
    def explain(
        self,
        expression: str,
        *,
        context: str | None = None,
        genre: str | None = None,
        type: str | None = None,
        readers: Readers = "all",
        model: File | None = None,
        preset: Preset | None = None,
    ) -> Explanation:
        """Give an expression's likely types, and what makes it easy or hard."""
        phrase = Phrase(expression, context, genre, type)
        [allowed], [idiomatic] = self._known([phrase])
        chosen = _model(model, preset)
        return explain(phrase, chosen, readers, self._dictionaries, allowed, idiomatic)

    @checked
    def types(
        self,
        files: Files = (),
        *,
        where: Where = (),
        describe: bool = False,
        readers: Readers = "all",
        model: File | None = None,
        preset: Preset | None = None,
        encoding: str | None = None,
        figure: File | None = None,
    ) -> Records[CorpusType] | Records[TypeFigures] | Records[MweType]:
        """List the types, hardest first: of labelled files, or else of the workspace's corpus, or
        with neither, as cross-validated on MWE-CWI."""
        paths = paths_of(files)
        if conditions(where) and (paths or describe or not self._contents):
            raise WrongCallError("A subcorpus goes only with the types of a workspace's corpus.")
        if describe and figure:
            raise WrongCallError("The descriptions have no figure. Leave one of them out.")
        if describe:
            return Records.of(TYPES, MweType)
        if paths:
            figures = _errors(paths, _model(model, preset), encoding).types
        elif model or preset == "paper":
            raise WrongCallError("A model or a preset needs a labelled file to be measured on.")
        elif self._contents:
            return self._corpus_types(self._contents, where, readers, figure)
        else:
            figures = shipped_figures().types
        rows = [row for row in figures if row.readers == readers]
        if figure:
            Plot.types(rows).write(figure)
        if few := [row.type for row in rows if row.few]:
            note(f"Too few phrases to rely on: {', '.join(few)}.")
        return Records.of(rows, TypeFigures)

    def _corpus_types(
        self, contents: "Contents", where: Where, readers: Readers, figure: File | None
    ) -> Records[CorpusType]:
        contents.note_subcorpus(where)
        candidates = contents.lists.candidate_types(where)
        rows = candidates.figures(readers)
        note(self.caution or f"{candidates.description}. {candidates.summary(readers)}")
        if figure:
            Plot.corpus_types(rows).write(figure)
        if few := [row.type for row in rows if row.few]:
            note(f"Not ranked, with under {FEW_PREDICTED} predictions: {', '.join(few)}.")
        return Records.of(rows, CorpusType)

    @checked
    def errors(
        self,
        files: Files,
        *,
        type: str | None = None,
        top: int | None = None,
        readers: Readers = "all",
        model: File | None = None,
        preset: Preset | None = None,
        encoding: str | None = None,
    ) -> Records[Residual]:
        """List labelled rows beside their predictions, the worst error first."""
        name = type_named(type).name if type else None
        errors = _errors(paths_of(files), _model(model, preset), encoding)
        return Records.of(errors.worst(readers, name)[:top], Residual)

    @checked
    def evaluate(
        self,
        files: Files = (),
        *,
        preset: Preset | None = None,
        table: ResultTable | None = None,
        rows: File | None = None,
        shipped: bool = False,
        encoding: str | None = None,
    ) -> ExperimentTables | Records[Any]:
        """Train and test, for all the tables or for one. `rows` is a file for the predictions."""
        paths = paths_of(files)
        if shipped:
            if paths or rows or preset == "paper":
                raise WrongCallError("The shipped figures take no files, rows or preset.")
            return _table(shipped_figures(), table) if table else shipped_figures()

        from mwe_explorer.engine.complexity.training.experiments import Experiments

        if rows:
            format_for(Path(rows))
            check_target(Path(rows), overwrite=True)
        experiments = Experiments(_labelled(paths, encoding), preset or "default", note)
        if rows:
            write_table(experiments.row_table(), Path(rows), overwrite=True)
        return _table(experiments, table) if table else experiments.tables()

    @checked
    def train(
        self,
        files: Files = (),
        *,
        output: File,
        preset: Preset | None = None,
        encoding: str | None = None,
    ) -> None:
        """Train a model on every row of labelled files, and write it in place of `output`."""
        check_target(Path(output), overwrite=True)
        save_model(_trained(paths_of(files), preset, encoding), Path(output), overwrite=True)
        note(f"Wrote {output}")

    def shipped_figures(self) -> ExperimentTables:
        """Give the tables that were measured when the shipped model was made."""
        return shipped_figures()

    def labelled_types(self, file: File) -> LabelledTypes:
        """Set the shipped model against a labelled file, type by type."""
        return labelled_types(Path(file))

    def typed_phrase(self, text: str) -> Phrase:
        """Take typed text as a phrase, or say why the model cannot."""
        return typed_phrase(text)


def _model(file: File | None, preset: Preset | None) -> Model:
    model = load_model(Path(file)) if file else shipped_model(preset or "default")
    if preset and preset != model.preset:
        raise WrongCallError(f"{file} was trained with the {model.preset} preset. Name no preset.")
    return model


def _trained(paths: Sequence[Path], preset: Preset | None, encoding: str | None) -> Model:
    rows = _labelled(paths, encoding)
    note(f"Training on {len(rows):,} rows")
    from mwe_explorer.engine.complexity.training.pipeline import train

    return train(rows, preset or "default")


def _errors(paths: Sequence[Path], model: Model, encoding: str | None) -> ErrorAnalysis:
    errors = analyse_errors(_labelled(paths, encoding), model)
    notes(errors.notes)
    return errors


def _labelled(paths: Sequence[Path], encoding: str | None) -> Sequence[Labelled]:
    labels = read_labelled(paths or local_files("mwe-cwi", "cwi2018"), encoding=encoding)
    notes(labels.notes)
    return labels.rows


def _table(results: object, name: ResultTable) -> Records[Any]:
    if not (rows := getattr(results, name)):
        note(f"This data has too few {'test rows' if name == 'test' else 'types'} for that table.")
    return Records.of(rows, row_kind(name))
