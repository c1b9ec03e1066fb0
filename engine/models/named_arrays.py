"""Nested dataclasses of arrays as the flat, named arrays of an .npz file, with no pickle.

An array's name is the path to it, such as `layers.0.weights`.
"""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import MISSING, fields, is_dataclass
from itertools import count, takewhile
from types import NoneType, UnionType
from typing import Any, TypeVar, Union, get_args, get_origin, get_type_hints

import numpy as np
from numpy.typing import NDArray

Arrays = Mapping[str, NDArray[Any]]

_Record = TypeVar("_Record")


def named_arrays(record: Any, prefix: str = "") -> dict[str, Any]:
    """Each array under the path of its field. A tuple's items are numbered; None is left out."""
    if isinstance(record, tuple):
        parts = {str(index): item for index, item in enumerate(record)}
    else:
        parts = {field.name: getattr(record, field.name) for field in fields(record)}
    arrays: dict[str, Any] = {}
    for name, value in parts.items():
        if is_dataclass(value) or isinstance(value, tuple):
            arrays |= named_arrays(value, f"{prefix}{name}.")
        elif value is not None:
            arrays[prefix + name] = np.asarray(value)
    return arrays


def record_of(arrays: Arrays, kind: type[_Record], prefix: str = "") -> _Record:
    """The reverse of `named_arrays`, guided by the types of the dataclass's fields.

    A field that has no arrays takes its default. Without one, that is a KeyError.
    """
    hints = get_type_hints(kind)
    values = {
        field.name: _value(arrays, hints[field.name], prefix + field.name)
        for field in fields(kind)  # type: ignore[arg-type]
        if field.default is MISSING or _holds(arrays, prefix + field.name)
    }
    return kind(**values)


def _value(arrays: Arrays, hint: Any, name: str) -> Any:
    if get_origin(hint) in (Union, UnionType):
        return _one_of(arrays, get_args(hint), name)
    if get_origin(hint) is tuple:
        names = (f"{name}.{index}" for index in count())
        present = takewhile(lambda item: _holds(arrays, item), names)
        return tuple(_value(arrays, get_args(hint)[0], item) for item in present)
    if isinstance(hint, type) and is_dataclass(hint):
        return record_of(arrays, hint, f"{name}.")
    return arrays[name].item() if hint in (bool, int, float, str) else arrays[name]


def _one_of(arrays: Arrays, hints: tuple[Any, ...], name: str) -> Any:
    """The value of the first type of a union whose arrays are all there."""
    if NoneType in hints and not _holds(arrays, name):
        return None
    for hint in hints:
        if hint is not NoneType:
            with suppress(KeyError):
                return _value(arrays, hint, name)
    raise KeyError(name)


def _holds(arrays: Arrays, name: str) -> bool:
    return name in arrays or any(key.startswith(f"{name}.") for key in arrays)
