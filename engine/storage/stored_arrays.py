"""Dataclasses of arrays on disk: one .npy file for each array, memory-mapped when it is read."""

import json
import math
from dataclasses import fields, is_dataclass
from pathlib import Path
from typing import Any, TypeVar, get_type_hints

import numpy as np
from numpy.lib import format as npy
from numpy.typing import DTypeLike, NDArray

_Record = TypeVar("_Record")


def save(path: Path, value: object) -> None:
    """Store an array as a file, a dataclass as a folder, and anything else as JSON."""
    path.parent.mkdir(parents=True, exist_ok=True)
    if isinstance(value, np.ndarray):
        np.save(path.with_suffix(".npy"), value, allow_pickle=False)
    elif is_dataclass(value):
        for field in fields(value):
            save(path / field.name, getattr(value, field.name))
    else:
        path.with_suffix(".json").write_text(json.dumps(value), encoding="utf-8")


def load(path: Path, kind: type[_Record]) -> _Record:
    """Read back a dataclass that `save` stored."""
    values: dict[str, Any] = {}
    for name, hint in get_type_hints(kind).items():
        if isinstance(hint, type) and is_dataclass(hint):
            values[name] = load(path / name, hint)
        elif hint in (int, float, str):
            values[name] = json.loads((path / f"{name}.json").read_bytes())
        else:
            values[name] = load_array(path / name)
    return kind(**values)


def load_array(path: Path) -> NDArray[Any]:
    # A plain view indexes several times faster than the memmap subclass.
    return np.asarray(np.load(path.with_suffix(".npy"), mmap_mode="r"))


def allocate(path: Path, shape: tuple[int, ...], dtype: DTypeLike) -> None:
    """Make an array of zeros on disk for `write_at` to fill."""
    path.parent.mkdir(parents=True, exist_ok=True)
    npy.open_memmap(path.with_suffix(".npy"), "w+", dtype, shape)


def write_at(path: Path, start: int, values: NDArray[Any]) -> None:
    """Fill an allocated array from row `start`. Plain writes, unlike a shared map, are safe
    between machines and report a full disk as an error."""
    with path.with_suffix(".npy").open("r+b") as file:
        npy.read_magic(file)
        shape, _, dtype = npy.read_array_header_1_0(file)
        file.seek(start * math.prod(shape[1:]) * dtype.itemsize, 1)
        file.write(np.ascontiguousarray(values, dtype).data)
