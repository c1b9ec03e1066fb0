"""Dataclasses of arrays on disk: one .npy file for each array, memory-mapped when it is read."""

import json
import math
import mmap
import secrets
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import MISSING, fields, is_dataclass
from functools import cache
from pathlib import Path
from types import UnionType
from typing import Any, BinaryIO, TypeVar, Union, get_args, get_origin, get_type_hints

import numpy as np
from numpy.lib import format as npy
from numpy.typing import DTypeLike, NDArray

if sys.platform != "win32":
    import fcntl

_Record = TypeVar("_Record")
_hints_of: Callable[[type], dict[str, Any]] = cache(get_type_hints)


def save(path: Path, value: object) -> None:
    """Store an array as a file, dataclasses as folders, and anything else as JSON."""
    path.parent.mkdir(exist_ok=True)  # no further up: a cancelled build's folder must stay gone
    if isinstance(value, np.ndarray):
        with whole_file(path.with_suffix(".npy")) as file:
            np.save(file, value, allow_pickle=False)
    elif is_dataclass(value):
        for field in fields(value):
            save(path / field.name, getattr(value, field.name))
    elif isinstance(value, tuple) and value and is_dataclass(value[0]):
        for number, item in enumerate(value):
            save(path / str(number), item)
    elif value is not None:
        with whole_file(path.with_suffix(".json")) as file:
            file.write(json.dumps(value).encode())


@contextmanager
def whole_file(path: Path) -> Iterator[BinaryIO]:
    """Written aside and renamed, since a cluster may run a task again while others read it."""
    aside = path.with_name(f"{path.name}.{secrets.token_hex(4)}")
    with aside.open("wb") as file:
        yield file
    aside.replace(path)


def load(path: Path, kind: type[_Record], **unstored: object) -> _Record:
    """Read back a dataclass that `save` stored. A field with a default may be absent."""
    values = dict(unstored)
    hints = _hints_of(kind)
    for field in fields(kind):  # type: ignore[arg-type]
        place = path / field.name
        if field.name not in unstored and (field.default is MISSING or _is_stored(place)):
            values[field.name] = _load_field(place, hints[field.name])
    return kind(**values)


def _is_stored(path: Path) -> bool:
    return any(path.with_suffix(suffix).exists() for suffix in ("", ".npy", ".json"))


def _load_field(path: Path, hint: Any) -> object:
    if isinstance(hint, UnionType) or get_origin(hint) is Union:  # `X | None`
        hint = get_args(hint)[0]
    if isinstance(hint, type) and is_dataclass(hint):
        return load(path, hint)
    if get_origin(hint) is tuple and path.is_dir():
        count = len(list(path.glob("[0-9]*")))
        return tuple(load(path / str(number), get_args(hint)[0]) for number in range(count))
    if path.with_suffix(".json").exists():
        return json.loads(path.with_suffix(".json").read_bytes())
    return load_array(path)


def load_array(path: Path) -> NDArray[Any]:
    """Map an array into memory. `np.load` takes several times as long, and indexes slower too."""
    with path.with_suffix(".npy").open("rb") as file:
        npy.read_magic(file)
        shape, is_by_column, dtype = npy.read_array_header_1_0(file)
        data = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
        values = np.frombuffer(data, dtype, math.prod(shape), file.tell())
    return values.reshape(shape, order="F" if is_by_column else "C")


def allocate(path: Path, shape: tuple[int, ...], dtype: DTypeLike) -> None:
    """Make an array of zeros on disk for `write_at` to fill."""
    path.parent.mkdir(exist_ok=True)
    npy.open_memmap(path.with_suffix(".npy"), "w+", dtype, shape)


def write_at(path: Path, start: int, values: NDArray[Any]) -> None:
    """Fill an allocated array from row `start`. Plain writes, unlike a shared map, report a full
    disk as an error."""
    with path.with_suffix(".npy").open("r+b") as file:
        # An NFS client writes back whole pages, with its stale copy of a neighbour's bytes. Taking
        # the lock drops that copy, and closing the file sends the pages before it frees the lock.
        if sys.platform != "win32":
            fcntl.flock(file, fcntl.LOCK_EX)
        npy.read_magic(file)
        shape, _, dtype = npy.read_array_header_1_0(file)
        file.seek(start * math.prod(shape[1:]) * dtype.itemsize, 1)
        file.write(np.ascontiguousarray(values, dtype).data)
