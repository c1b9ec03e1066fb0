"""Results that are slow to work out again, kept between commands. Losing one loses no work."""

import io
import re
import zlib
from collections.abc import Callable
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from mwe_explorer.engine.errors import ExplorerError
from mwe_explorer.engine.formats.saving import saving
from mwe_explorer.engine.models.named_arrays import named_arrays, record_of

Arrays = dict[str, NDArray[Any]]
_Record = TypeVar("_Record")


class Cache:
    """One file for each name, inside a build's folder, so that it goes when the build does.

    A value's `stamp` says what else it was made from, and another stamp voids it.
    """

    def __init__(self, build_folder: Path) -> None:
        self._folder = build_folder / "cache"

    def get(self, name: str, stamp: str = "") -> bytes | None:
        try:
            header, _, value = self._path(name).read_bytes().partition(b"\n")
        except OSError:
            return None
        return value if header == _header(stamp, value) else None

    def put(self, name: str, value: bytes, stamp: str = "") -> None:
        # A full or read-only disk must not stop a command that only reads.
        with suppress(ExplorerError, OSError):
            self._folder.mkdir(exist_ok=True)
            with saving(self._path(name), overwrite=True) as draft:
                draft.write_bytes(_header(stamp, value) + b"\n" + value)

    def arrays(self, name: str, stamp: str, make: Callable[[], Arrays]) -> Arrays:
        if (kept := self.get(name, stamp)) is not None:
            return dict(np.load(io.BytesIO(kept)))
        made = make()
        file = io.BytesIO()
        np.savez(file, **made)  # type: ignore[arg-type]
        self.put(name, file.getvalue(), stamp)
        return made

    def record(
        self, name: str, stamp: str, kind: type[_Record], make: Callable[[], _Record]
    ) -> _Record:
        """Keep a dataclass of arrays, numbers and other such dataclasses."""
        arrays = self.arrays(name, stamp, lambda: named_arrays(make(), "."))
        return record_of(arrays, kind, ".")

    def _path(self, name: str) -> Path:
        return self._folder / re.sub(r"\W+", "-", name)


def _header(stamp: str, value: bytes) -> bytes:
    """The checksum makes a damaged file count as a missing one."""
    return f"{version('mwe-explorer')} {stamp} {zlib.crc32(value)}".encode()
