"""Building a workspace: from files, or again from the text that it holds."""

import os
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, BinaryIO

from mwe_explorer.engine.build.pipeline import Execution, build_from_files, build_from_stored
from mwe_explorer.engine.build.progress import Progress
from mwe_explorer.engine.errors import ExplorerError
from mwe_explorer.engine.storage.build_options import BuildOptions
from mwe_explorer.engine.storage.database import create_database
from mwe_explorer.engine.storage.manifest import FORMAT, manifest_json, recorded_options
from mwe_explorer.engine.storage.parts import outdated
from mwe_explorer.engine.storage.stored_build import open_build
from mwe_explorer.engine.workspace.workspace import Workspace

StrPath = str | os.PathLike[str]


def build(
    paths: StrPath | Iterable[StrPath | BinaryIO],
    workspace: StrPath,
    *,
    reset: bool = False,
    workers: int = 1,
    scheduler: str | None = None,
    progress: Callable[[Progress], None] = lambda _: None,
    **options: Any,
) -> Workspace:
    """Build files, folders and binary streams into the folder `workspace`, keeping its labels.

    The options are the fields of `BuildOptions`. One that is left out stays as the workspace has
    it or, with `reset`, goes back to its default. With more than one worker, a script needs the
    usual `if __name__ == "__main__":` guard. To cancel, raise from `progress`.
    """
    given = [paths] if isinstance(paths, str | os.PathLike) else paths
    files = [Path(each) if isinstance(each, str | os.PathLike) else each for each in given]
    if not files:
        raise ExplorerError("A build needs at least one file or folder.")
    path = Path(workspace)
    earlier = BuildOptions() if reset else recorded_options(path)
    build_from_files(
        files, path, earlier.updated(**options), Execution(workers, scheduler, progress)
    )
    return Workspace(path)


def upgrade(
    workspace: StrPath,
    *,
    force: bool = False,
    workers: int = 1,
    scheduler: str | None = None,
    progress: Callable[[Progress], None] = lambda _: None,
    **options: Any,
) -> bool:
    """Build a workspace again from its own text, and say whether that was needed.

    It is if the workspace is of an older format or lacks a part, or if `options` change it.
    """
    path = Path(workspace)
    stored = open_build(path)
    chosen = stored.manifest.options.updated(**options)
    is_current = manifest_json(path)["format"] == FORMAT and not outdated(stored.manifest)
    is_needed = force or not is_current or chosen != stored.manifest.options
    if not os.access(path, os.W_OK):
        if is_needed:
            raise ExplorerError(f"{path} is read-only. Copy it, and upgrade the copy.")
        return False
    create_database(path)
    if is_needed:
        build_from_stored(stored, path, chosen, Execution(workers, scheduler, progress))
    return is_needed


def kept_options(workspace: StrPath, **given: Any) -> dict[str, Any]:
    """The choices that a build with the `given` options takes over from the one before."""
    chosen = recorded_options(Path(workspace)).chosen()
    return {name: value for name, value in chosen.items() if given.get(name) is None}
