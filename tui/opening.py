"""The ways to come by a workspace. Each is slow, and reports the progress of a build."""

import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from mwe_explorer.engine.build.progress import Progress
from mwe_explorer.engine.storage.manifest import MANIFEST
from mwe_explorer.engine.workspace import data_folder
from mwe_explorer.engine.workspace.workspace import Workspace


def workspace_at(path: Path) -> Path | None:
    """The workspace that `path` names, if it names one and not a corpus."""
    folder = path.parent if path.name == MANIFEST else path
    return folder if os.path.isfile(folder / MANIFEST) else None  # noqa: PTH113 (never raises)


@dataclass(frozen=True)
class Source:
    """Files to build, the folder of a workspace, both, or neither for the demo."""

    paths: Sequence[Path] = ()
    folder: Path | None = None
    lang: str = "en"

    @property
    def name(self) -> str:
        first = self.paths[0] if self.paths else self.folder
        return "the demo" if first is None else first.absolute().name

    def open(self, progress: Callable[[Progress], None]) -> Workspace:
        workers = data_folder.default_workers()
        if not self.paths:
            if self.folder:
                return Workspace(self.folder)
            return data_folder.demo(workers=workers, progress=progress)
        if not self.folder:
            return data_folder.workspace_of(
                self.paths, lang=self.lang, workers=workers, progress=progress
            )
        from mwe_explorer.engine.workspace.create import build

        return build(self.paths, self.folder, lang=self.lang, workers=workers, progress=progress)
