"""The `complexity` commands, for scripts."""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, get_args

from mwe_explorer.engine.complexity.error_analysis import Residual
from mwe_explorer.engine.complexity.explanation import Explanation, explain
from mwe_explorer.engine.complexity.model.model import Model
from mwe_explorer.engine.complexity.phrases import READERS, Phrase, Prediction, Preset, Readers
from mwe_explorer.engine.complexity.prediction import predict
from mwe_explorer.engine.complexity.result_tables import TypeFigures, shipped_figures
from mwe_explorer.engine.figures.plot import Plot
from mwe_explorer.engine.workspace.arguments import (
    File,
    Files,
    check_choice,
    expressions_of,
    note,
    paths_of,
)
from mwe_explorer.engine.workspace.complexity.models import ComplexityFiles, load_model

if TYPE_CHECKING:
    from mwe_explorer.engine.complexity.training.experiments import Experiments

_FILES = ComplexityFiles(None, note)


class ComplexityCommands:
    """`model` is a file that `train` wrote, and by default the model that ships."""

    def predict(
        self, expressions: Iterable[str] | Path, *, model: File | None = None
    ) -> list[Prediction]:
        if isinstance(expressions, Path):
            return list(_FILES.predict(expressions, lambda: _model(model), retype=False))
        return list(predict(expressions_of(expressions), _model(model)))

    def explain(
        self,
        expression: str,
        *,
        context: str | None = None,
        genre: str | None = None,
        type: str | None = None,
        readers: Readers = "all",
        model: File | None = None,
    ) -> Explanation:
        check_choice("readers", readers, READERS)
        return explain(Phrase(expression, context, genre, type), _model(model), readers)

    def types(
        self,
        files: Files = (),
        *,
        readers: Readers = "all",
        model: File | None = None,
        figure: File | None = None,
    ) -> list[TypeFigures]:
        check_choice("readers", readers, READERS)
        paths = paths_of(files)
        found = _FILES.errors(paths, _model(model)) if paths or model else shipped_figures()
        rows = [row for row in found.types if row.readers == readers]
        if figure:
            Plot.types(rows).write(figure)
        return rows

    def errors(
        self, files: Files, *, readers: Readers = "all", model: File | None = None
    ) -> list[Residual]:
        check_choice("readers", readers, READERS)
        return list(_FILES.errors(paths_of(files), _model(model)).worst(readers, None))

    def evaluate(self, files: Files = (), *, preset: Preset = "default") -> "Experiments":
        check_choice("preset", preset, get_args(Preset))
        return _FILES.evaluate(paths_of(files), preset)

    def train(self, files: Files = (), *, output: File, preset: Preset = "default") -> None:
        check_choice("preset", preset, get_args(Preset))
        _FILES.write_model(paths_of(files), preset, Path(output), overwrite=True)


def _model(file: File | None) -> Model:
    return load_model(Path(file) if file else None, None)
