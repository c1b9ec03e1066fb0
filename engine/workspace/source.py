"""Where a workspace comes from: a folder, files to build, or the demo."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from mwe_explorer.engine.build.progress import Progress
from mwe_explorer.engine.corpus.languages import language_of
from mwe_explorer.engine.errors import ExplorerError
from mwe_explorer.engine.storage.manifest import MANIFEST, Manifest, read_manifest
from mwe_explorer.engine.storage.stored_text import given_options
from mwe_explorer.engine.workspace import data_folder
from mwe_explorer.engine.workspace.workspace import Workspace


def workspace_at(path: Path) -> Path | None:
    """The workspace that `path` names, if it names one and not a corpus."""
    folder = path.parent if path.name == MANIFEST else path
    return folder if os.path.isfile(folder / MANIFEST) else None  # noqa: PTH113 (never raises)


def workspaces_among(folders: Iterable[Path]) -> Iterator[tuple[Path, Manifest]]:
    """These and the data folder's workspaces, less any that will not open."""
    for folder in dict.fromkeys(f.resolve() for f in [*folders, *data_folder.known_workspaces()]):
        with suppress(ExplorerError, OSError):
            yield folder, read_manifest(folder)


@dataclass(frozen=True)
class WorkspaceSource:
    """Files to build, the folder of a workspace, both, or neither for the demo."""

    paths: Sequence[Path] = ()
    folder: Path | None = None
    lang: str | None = None
    """None keeps a language that an earlier build was given, or else tells it from the text."""
    replace: bool = False
    """Whether the build may drop a text of which the workspace holds the only copy."""
    labeller: str | None = None

    @property
    def name(self) -> str:
        first = self.paths[0] if self.paths else self.folder
        return "the demo" if first is None else first.absolute().name

    @property
    def target(self) -> Path:
        """The workspace that the files are built into."""
        return self.folder or data_folder.own_folder(self.paths)

    @property
    def last_language(self) -> str:
        """The language that was given to the earlier build of these files, if any was."""
        return given_options(self.target).lang or ""

    def check(self) -> None:
        """Raise what is wrong with it, as far as that is quick to see."""
        if self.paths:
            from mwe_explorer.engine.corpus.readers import find_sources

            if self.lang is not None:
                language_of(self.lang)
            find_sources(self.paths)
        elif self.folder:
            read_manifest(self.folder)

    def open(self, progress: Callable[[Progress], None]) -> Workspace:
        built = self._built(progress)
        return Workspace(built.path, labeller=self.labeller) if self.labeller else built

    def _built(self, progress: Callable[[Progress], None]) -> Workspace:
        workers = data_folder.default_workers()
        if not self.paths:
            if self.folder:
                return Workspace(self.folder, progress=progress, workers=workers)
            return data_folder.demo(workers=workers, progress=progress)
        if not self.folder:
            return data_folder.workspace_of(
                self.paths, lang=self.lang, replace=self.replace, workers=workers, progress=progress
            )
        from mwe_explorer.engine.workspace.create import build

        return build(
            self.paths,
            self.folder,
            lang=self.lang,
            replace=self.replace,
            workers=workers,
            progress=progress,
        )
