"""Making a workspace from files."""

import os
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from mwe_explorer.engine.build.pipeline import Execution, build_from_files
from mwe_explorer.engine.build.progress import Progress
from mwe_explorer.engine.errors import ExplorerError
from mwe_explorer.engine.storage.build_options import UNITS as UNITS
from mwe_explorer.engine.storage.build_options import BuildOptions
from mwe_explorer.engine.storage.manifest import recorded_options
from mwe_explorer.engine.workspace.workspace import Workspace

StrPath = str | os.PathLike[str]


def build(
    paths: StrPath | Iterable[StrPath],
    workspace: StrPath,
    *,
    reset: bool = False,
    workers: int = 1,
    scheduler: str | None = None,
    progress: Callable[[Progress], None] = lambda _: None,
    **options: Any,
) -> Workspace:
    """Build files and folders into the folder `workspace`, keeping any labels that it holds.

    The options are the fields of `BuildOptions`. One that is left out stays as the workspace has
    it or, with `reset`, goes back to its default. With more than one worker, a script needs the
    usual `if __name__ == "__main__":` guard. To cancel, raise from `progress`.
    """
    files = [Path(each) for each in ([paths] if isinstance(paths, str | os.PathLike) else paths)]
    if not files:
        raise ExplorerError("A build needs at least one file or folder.")
    path = Path(workspace)
    earlier = BuildOptions() if reset else recorded_options(path)
    build_from_files(
        files, path, earlier.updated(**options), Execution(workers, scheduler, progress)
    )
    return Workspace(path)


def kept_options(workspace: StrPath, **given: Any) -> dict[str, Any]:
    """The choices that a build with the `given` options takes over from the one before."""
    chosen = recorded_options(Path(workspace)).chosen()
    return {name: value for name, value in chosen.items() if given.get(name) is None}
