"""Opening a workspace, which first migrates one of an older format by building it again."""

import atexit
import hashlib
import shutil
import tempfile
import time
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from platformdirs import user_cache_path

from mwe_explorer.engine.build.progress import Progress
from mwe_explorer.engine.errors import ExplorerError
from mwe_explorer.engine.notes import note
from mwe_explorer.engine.storage.builds import is_writable, locked
from mwe_explorer.engine.storage.manifest import FORMAT, Manifest, NotBuiltError, read_manifest
from mwe_explorer.engine.storage.stored_build import StoredBuild, open_build


def current_build(
    path: Path, progress: Callable[[Progress], None] | None = None, workers: int = 1
) -> StoredBuild:
    """Open the build of the workspace at `path`, in the format that this release runs on.

    An older one is migrated in place or, if it is read-only, into the user's cache. Of two
    programs that open it at once, the second waits for the first.
    """
    try:
        manifest = read_manifest(path)
        if manifest.is_current:
            return open_build(path)
        if is_writable(path):
            return _migrated(path, path, progress, workers)
        stored = _migrated(path, _cached_copy(manifest), progress, workers)
        return replace(stored, published_as=manifest.folder)
    except OSError as error:
        raise ExplorerError(f"Cannot open {path}: {error.strerror}. Check its files.") from error


def _migrated(
    source: Path, target: Path, progress: Callable[[Progress], None] | None, workers: int
) -> StoredBuild:
    started = time.monotonic()

    def waiting() -> None:
        if progress:
            progress(Progress("waiting for another build", 0, time.monotonic() - started, 0))

    if stored := _finished(source, target):
        return stored
    with locked(target, waiting):
        if stored := _finished(source, target):
            return stored
        # The stages are slow to import, and most programs never need them.
        from mwe_explorer.engine.build.pipeline import Execution, migrate

        migrate(source, target, Execution(workers, None, progress))
        stored = open_build(target)
    note(stored.manifest.change)
    return stored


def _finished(source: Path, target: Path) -> StoredBuild | None:
    """Open the migrated build, if it is there. A damaged copy in the cache is made again."""
    try:
        return open_build(target) if read_manifest(target).is_current else None
    except NotBuiltError:
        if target == source:
            raise
        return None


def _cached_copy(manifest: Manifest) -> Path:
    """Name the folder for a read-only build's migration, which holds wherever that is mounted.

    Where the cache cannot be written, the folder lasts as long as the program.
    """
    identity = ascii((FORMAT, manifest.folder, manifest.checksums)).encode()
    cache = user_cache_path("mwe-explorer", appauthor=False) / "workspaces"
    folder = cache / hashlib.sha256(identity).hexdigest()[:16]
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError:
        folder = Path(tempfile.mkdtemp())
        atexit.register(shutil.rmtree, folder, ignore_errors=True)
    return folder
