"""The `usage` commands, for scripts."""

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from mwe_explorer.engine.usage.prediction import UsageEvaluation
from mwe_explorer.engine.usage.report import UsageReport
from mwe_explorer.engine.workspace.arguments import File, Files, check_choice, note, paths_of

if TYPE_CHECKING:
    from mwe_explorer.engine.workspace.workspace import Workspace


@dataclass(frozen=True)
class UsageCommands:
    workspace: "Workspace"

    def predict(
        self,
        file: File,
        *,
        train: Files = (),
        preset: str = "default",
        reverse: bool = False,
        encoding: str | None = None,
    ) -> list[Any]:
        """A label for every use in the file."""
        files = self.workspace.uses.files(note, reverse=reverse, encoding=encoding)
        return files.predict(Path(file), paths_of(train), paper=_is_paper(preset)).records()

    def evaluate(
        self,
        files: Files = (),
        *,
        train: Files = (),
        expression: str | None = None,
        preset: str = "default",
        reverse: bool = False,
        encoding: str | None = None,
    ) -> UsageEvaluation:
        """Cross-validated, unless there are both `files` and files to `train` on."""
        given = self.workspace.uses.files(note, reverse=reverse, encoding=encoding)
        return given.evaluate(paths_of(files), paths_of(train), expression, paper=_is_paper(preset))

    def show(self, expression: str, *, uses: bool = False) -> UsageReport | list[Any]:
        """Its figures; or its `uses`, the most literal first."""
        classified = self.workspace.uses.learner(expression).classified
        return classified.table().records() if uses else classified.report

    def export(self, *, by_labeller: bool = False) -> list[Any]:
        return self.workspace.uses.labels.table(by_labeller=by_labeller).records()

    def import_(
        self, file: File, *, reverse: bool = False, encoding: str | None = None
    ) -> list[str]:
        return self.workspace.uses.import_labels(Path(file), reverse=reverse, encoding=encoding)


def _is_paper(preset: str) -> bool:
    check_choice("preset", preset, ("default", "paper"))
    return preset == "paper"
