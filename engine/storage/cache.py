"""Results that are slow to work out again, kept between commands. Losing one loses no work."""

import json
import mmap
import re
import zlib
from collections.abc import Callable
from contextlib import suppress
from functools import cache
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
_Plain = TypeVar("_Plain")

_ALIGNMENT = 16
_LENGTH_BYTES = 4


class Cache:
    """It has a file for each name. Inside a build's folder, it goes when the build does.

    A value's `stamp` says what else it was made from, and another stamp voids it.
    """

    def __init__(self, parent: Path) -> None:
        self._folder = parent / "cache"

    def get(self, name: str, stamp: str = "") -> bytes | None:
        value = self._mapped(name, stamp)
        return None if value is None else bytes(value)

    def put(self, name: str, value: bytes, stamp: str = "") -> None:
        # A full or read-only disk must not stop a command that only reads.
        with suppress(ExplorerError, OSError):
            self._folder.mkdir(exist_ok=True)
            with saving(self._path(name), overwrite=True) as draft:
                draft.write_bytes(_padded(_header(stamp, value) + b"\n") + value)

    def plain(self, name: str, stamp: str, make: Callable[[], _Plain]) -> _Plain:
        """Keep a value that comes back from JSON as it went in."""
        if (kept := self.get(name, stamp)) is not None:
            value: _Plain = json.loads(kept)
            return value
        made = make()
        self.put(name, json.dumps(made).encode(), stamp)
        return made

    def arrays(self, name: str, stamp: str, make: Callable[[], Arrays]) -> Arrays:
        """Keep some arrays. They come back mapped into memory, and so cannot be written to."""
        if (kept := self._mapped(name, stamp)) is not None:
            return _unpacked(kept)
        made = make()
        self.put(name, _packed(made), stamp)
        return made

    def record(
        self, name: str, stamp: str, kind: type[_Record], make: Callable[[], _Record]
    ) -> _Record:
        """Keep a dataclass of arrays, numbers and other such dataclasses."""
        arrays = self.arrays(name, stamp, lambda: named_arrays(make(), "."))
        return record_of(arrays, kind, ".")

    def _mapped(self, name: str, stamp: str) -> memoryview | None:
        try:
            with self._path(name).open("rb") as file:
                header = file.readline()
                data = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
        except (OSError, ValueError):  # an empty file cannot be mapped
            return None
        value = memoryview(data)[len(_padded(header)) :]
        return value if header == _header(stamp, value) + b"\n" else None

    def _path(self, name: str) -> Path:
        return self._folder / re.sub(r"\W+", "-", name)


def _header(stamp: str, value: bytes | memoryview) -> bytes:
    """The checksum makes a damaged file count as a missing one."""
    return f"{_version()} mapped {stamp} {zlib.crc32(value)}".encode()


@cache
def _version() -> str:
    return version("mwe-explorer")


def _padded(data: bytes) -> bytes:
    """Lengthen it so that an array after it is aligned."""
    return data + bytes(-len(data) % _ALIGNMENT)


def _packed(arrays: Arrays) -> bytes:
    """Give the length of a table of the arrays' types and shapes, that table, and their bytes."""
    table = json.dumps({name: (each.dtype.str, each.shape) for name, each in arrays.items()})
    start = len(table).to_bytes(_LENGTH_BYTES) + table.encode()
    return b"".join(map(_padded, [start, *(each.tobytes() for each in arrays.values())]))


def _unpacked(data: memoryview) -> Arrays:
    end = _LENGTH_BYTES + int.from_bytes(data[:_LENGTH_BYTES])
    arrays: Arrays = {}
    for name, (dtype, shape) in json.loads(bytes(data[_LENGTH_BYTES:end])).items():
        start = end + -end % _ALIGNMENT
        arrays[name] = np.ndarray(shape, dtype, data, start)
        end = start + arrays[name].nbytes
    return arrays
