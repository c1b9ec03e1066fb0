"""Dataclasses of arrays on disk: one .npy file for each array, memory-mapped when it is read."""

import json
import math
import secrets
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import MISSING, fields, is_dataclass
from pathlib import Path
from types import UnionType
from typing import Any, BinaryIO, TypeVar, Union, get_args, get_origin, get_type_hints

import numpy as np
from numpy.lib import format as npy
from numpy.typing import DTypeLike, NDArray

from mwe_explorer.engine.storage.stored_names import STORED_NAMES

if sys.platform != "win32":
    import fcntl

_Record = TypeVar("_Record")


def save(path: Path, value: object) -> None:
    """Store an array as a file, dataclasses as folders, and anything else as JSON."""
    path.parent.mkdir(exist_ok=True)  # no further up: a cancelled build's folder must stay gone
    if isinstance(value, np.ndarray):
        with whole_file(path.with_suffix(".npy")) as file:
            np.save(file, value, allow_pickle=False)
    elif is_dataclass(value):
        for field, stored in _stored_names(type(value)).items():
            save(path / stored, getattr(value, field))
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
    """Read back a dataclass that `save` stored. A field that it lacks takes its default, if any."""
    values = dict(unstored)
    hints = get_type_hints(kind)
    optional = {field.name for field in fields(kind) if field.default is not MISSING}  # type: ignore[arg-type]
    for field, stored in _stored_names(kind).items():
        if field in optional and not any(path.glob(f"{stored}.*")) and not (path / stored).exists():
            continue
        hint = hints[field]
        if isinstance(hint, UnionType) or get_origin(hint) is Union:  # `X | None`
            hint = get_args(hint)[0]
        if isinstance(hint, type) and is_dataclass(hint):
            values[field] = load(path / stored, hint)
        elif get_origin(hint) is tuple and (path / stored).is_dir():
            numbers = range(len(list((path / stored).glob("[0-9]*"))))
            values[field] = tuple(load(path / stored / str(n), get_args(hint)[0]) for n in numbers)
        elif (path / f"{stored}.json").exists():
            values[field] = json.loads((path / f"{stored}.json").read_bytes())
        else:
            values[field] = load_array(path / stored)
    return kind(**values)


def _stored_names(kind: type) -> dict[str, str]:
    """What a build keeps only while it runs needs no fixed names."""
    return STORED_NAMES.get(kind) or {field.name: field.name for field in fields(kind)}


def load_array(path: Path) -> NDArray[Any]:
    # A plain view indexes several times faster than the memmap subclass.
    return np.asarray(np.load(path.with_suffix(".npy"), mmap_mode="r"))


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
