"""Files that take long to derive and can always be made again."""

import atexit
import mmap
import shutil
import tempfile
import zlib
from collections.abc import Callable, ItemsView, Iterator, Mapping
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
from platformdirs import user_cache_path

from mwe_explorer.engine.errors import ExplorerError
from mwe_explorer.engine.formats.saving import saving

_BUCKETS = 2**17
_Value = TypeVar("_Value")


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


class CachedTable(Mapping[str, _Value]):
    """A library's table of words, which takes it a second to load, as a hash table in a file that
    opens at once. The file has the start of each bucket, and then lines of key, tab and value."""

    def __init__(
        self, name: str, load: Callable[[], Mapping[str, _Value]], parse: Callable[[str], _Value]
    ) -> None:
        path = cached_file(f"{name}.table", lambda path: _write_table(path, load()))
        with path.open("rb") as file:
            self._data = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
        self._starts = memoryview(self._data)[: 4 * (_BUCKETS + 1)].cast("I")
        self._parse = parse

    def get(self, key: str, default: Any = None) -> Any:
        data, starts, line = self._data, self._starts, _line_start(key)
        bucket = zlib.crc32(line) % _BUCKETS
        if (at := data.find(line, starts[bucket], starts[bucket + 1])) < 0:
            return default
        return self._parse(data[at + len(line) : data.find(b"\n", at + 1)].decode())

    def __getitem__(self, key: str) -> _Value:
        value: _Value | None = self.get(key)
        if value is None:
            raise KeyError(key)
        return value

    def __contains__(self, key: object) -> bool:
        return isinstance(key, str) and self.get(key) is not None

    def __iter__(self) -> Iterator[str]:
        return (key for key, _, _ in self._rows())

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def items(self) -> ItemsView[str, _Value]:
        """Read the file through, which is far quicker than looking up each key."""
        return {key: self._parse(value) for key, _, value in self._rows()}.items()

    def _rows(self) -> Iterator[tuple[str, str, str]]:
        lines = self._data[self._starts[0] :].decode().split("\n")[1:-1]
        return (line.partition("\t") for line in lines)


def _line_start(key: str) -> bytes:
    return f"\n{key}\t".encode("utf-8", "replace")


def _write_table(path: Path, table: Mapping[str, object]) -> None:
    lines = [f"\n{key}\t{value}".encode() for key, value in table.items()]
    buckets = np.array([zlib.crc32(line[: line.index(b"\t") + 1]) for line in lines]) % _BUCKETS
    sizes = np.bincount(buckets, list(map(len, lines)), _BUCKETS)
    starts = np.cumsum(np.r_[4 * (_BUCKETS + 1), sizes]).astype(np.uint32)
    in_order = map(lines.__getitem__, np.argsort(buckets, kind="stable").tolist())
    path.write_bytes(starts.tobytes() + b"".join(in_order) + b"\n")
