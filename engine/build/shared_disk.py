"""Whether a worker on another machine sees the files that the build does."""

import json
import os
import socket
from collections.abc import Callable, Sequence
from functools import lru_cache
from pathlib import Path

from mwe_explorer.engine.build.workers import Result
from mwe_explorer.engine.errors import ExplorerError

_LISTING = "sources.json"
_REMEDY = "Put it on a disk that every worker has at the same path, or build without --scheduler."


def list_sources(files: Sequence[Path], scratch: Path) -> None:
    """Leave in the build's folder how the files look from here."""
    if pipe := next((file for file in files if not file.is_file()), None):
        raise ExplorerError(
            f"A cluster cannot read the pipe {pipe}. Give it as standard input (-)."
        )
    (scratch / _LISTING).write_text(json.dumps({str(file): _size(file) for file in files}))


def on_shared_disk(scratch: Path, task: Callable[[], Result]) -> Result:
    """Every task comes through here, since a worker may join at any time."""
    _check_once(scratch)
    return task()


@lru_cache(8)
def _check_once(scratch: Path) -> None:
    worker, folder = f"A worker on {socket.gethostname()}", scratch.parent
    # The folder's name is random, so no other disk has one like it.
    if not os.access(folder, os.R_OK | os.W_OK):
        verb = "write to" if os.access(folder, os.R_OK) else "see"
        raise ExplorerError(f"{worker} cannot {verb} the workspace {folder.parent}. {_REMEDY}")
    if not (scratch / _LISTING).exists():  # no task reads the sources
        return
    for name, size in json.loads((scratch / _LISTING).read_bytes()).items():
        if size is not None and (seen := _size(Path(name))) != size:
            fault = "cannot see or read" if seen is None else "has another file in place of"
            raise ExplorerError(f"{worker} {fault} {name}. {_REMEDY}")


def _size(file: Path) -> int | None:
    return file.stat().st_size if os.access(file, os.R_OK) else None
