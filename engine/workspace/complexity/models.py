"""Training, choosing and testing complexity models, on a user's files."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

from mwe_explorer.engine.complexity.error_analysis import ErrorAnalysis, analyse_errors
from mwe_explorer.engine.complexity.files import read_labelled, read_phrases
from mwe_explorer.engine.complexity.model import storage
from mwe_explorer.engine.complexity.model.model import Model
from mwe_explorer.engine.complexity.model.storage import save_model, shipped_model
from mwe_explorer.engine.complexity.phrases import Labelled, Preset
from mwe_explorer.engine.complexity.prediction import Predictions, cautions, predict
from mwe_explorer.engine.formats.saving import check_target

if TYPE_CHECKING:
    from mwe_explorer.engine.complexity.training.experiments import Experiments


def load_model(path: Path | None, preset: Preset | None) -> Model:
    """The model in `path`, or else the shipped one."""
    return storage.load_model(path) if path else shipped_model(preset or "default")


@dataclass(frozen=True)
class ComplexityFiles:
    """Methods import what loads scikit-learn themselves. With no `paths` they take MWE-CWI."""

    encoding: str | None
    note: Callable[[str], None]

    def predict(self, path: Path, model: Callable[[], Model], *, retype: bool) -> Predictions:
        """The file is read first, so that a fault in it shows before any training."""
        phrases = read_phrases(path, encoding=self.encoding, note=self.note)
        if retype:
            phrases = [replace(phrase, type=None) for phrase in phrases]
        chosen = model()
        self._notes(cautions(phrases, chosen))
        return predict(phrases, chosen)

    def errors(self, paths: Sequence[Path], model: Model) -> ErrorAnalysis:
        errors = analyse_errors(self._labelled(paths), model)
        self._notes(errors.notes)
        return errors

    def evaluate(self, paths: Sequence[Path], preset: Preset | None) -> "Experiments":
        from mwe_explorer.engine.complexity.training.experiments import Experiments

        return Experiments(self._labelled(paths), preset or "default", self.note)

    def train(self, paths: Sequence[Path], preset: Preset | None) -> Model:
        rows = self._labelled(paths)
        self.note(f"Training on {len(rows):,} rows")
        from mwe_explorer.engine.complexity.training.pipeline import train

        return train(rows, preset or "default")

    def write_model(
        self, paths: Sequence[Path], preset: Preset | None, to: Path, *, overwrite: bool
    ) -> None:
        check_target(to, overwrite=overwrite)
        save_model(self.train(paths, preset), to, overwrite=overwrite)

    def write_bundle(self, paths: Sequence[Path], to: Path, *, overwrite: bool) -> None:
        from mwe_explorer.engine.complexity.training.bundle import write_bundle

        write_bundle(self._labelled(paths), to, overwrite=overwrite, progress=self.note)

    def _labelled(self, paths: Sequence[Path]) -> Sequence[Labelled]:
        from mwe_explorer.engine.datasets.downloads import local_files

        files = paths or local_files("mwe-cwi", "cwi2018")
        labels = read_labelled(files, encoding=self.encoding)
        self._notes(labels.notes)
        return labels.rows

    def _notes(self, notes: Sequence[str]) -> None:
        for each in notes:
            self.note(each)
