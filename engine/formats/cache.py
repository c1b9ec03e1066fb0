"""Files that take long to derive and can always be made again."""

import atexit
import shutil
import tempfile
from collections.abc import Callable
from pathlib import Path

from platformdirs import user_cache_path

from mwe_explorer.engine.errors import ExplorerError
from mwe_explorer.engine.formats.saving import saving


def cached_file(name: str, write: Callable[[Path], None]) -> Path:
    """The file in the user's cache, which `write` makes on first use. `name` must change when
    the contents would. Where the cache cannot be written, the file lasts as long as the program."""
    path = user_cache_path("mwe-explorer", appauthor=False) / name
    try:
        if not path.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            with saving(path, overwrite=True) as draft:
                write(draft)
    except (OSError, ExplorerError):
        path = Path(tempfile.mkdtemp()) / name
        atexit.register(shutil.rmtree, path.parent, ignore_errors=True)
        write(path)
    return path
