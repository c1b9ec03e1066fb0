"""A fitted model is a frozen dataclass of arrays, and its file is those arrays in an .npz."""

from importlib.resources import files
from pathlib import Path
from typing import Any, TypeVar
from zlib import crc32

import numpy as np

from mwe_explorer.engine.formats.cache import cached_file
from mwe_explorer.engine.formats.saving import saving
from mwe_explorer.engine.models.named_arrays import Arrays, named_arrays, record_of

SHIPPED_FOLDER = Path(str(files("mwe_explorer.sample_data")))

_Model = TypeVar("_Model")
_loaded: dict[str, Any] = {}


def save(model: object, path: Path, *, overwrite: bool = False) -> None:
    # numpy is given an open file, since it would add .npz to a name.
    with saving(path, overwrite=overwrite) as draft, draft.open("wb") as file:
        np.savez_compressed(file, allow_pickle=False, **named_arrays(model))


def load(path: Path, kind: type[_Model]) -> _Model:
    return record_of(read_arrays(path), kind)


def read_arrays(path: Path) -> Arrays:
    with path.open("rb") as file, np.lib.npyio.NpzFile(file, allow_pickle=False) as arrays:
        return dict(arrays)


def shipped(name: str, kind: type[_Model]) -> _Model:
    """The model of this name in `sample_data`. A process reads each one once."""
    if name not in _loaded:
        _loaded[name] = load(_unpacked(model_path(name)), kind)
    model: _Model = _loaded[name]
    return model


def _unpacked(path: Path) -> Path:
    """Return a copy in the user's cache that is not compressed, and so loads faster."""

    def write(copy: Path) -> None:
        with copy.open("wb") as file:
            np.savez(file, allow_pickle=False, **read_arrays(path))

    return cached_file(f"{path.stem}-{crc32(path.read_bytes()):08x}.npz", write)


def model_path(name: str, folder: Path = SHIPPED_FOLDER) -> Path:
    return folder / f"{name}.npz"
