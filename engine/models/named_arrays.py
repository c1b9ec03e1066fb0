"""Nested dataclasses of arrays as the flat, named arrays of an .npz file, with no pickle."""

from collections.abc import Mapping
from dataclasses import fields, is_dataclass
from typing import Any, TypeVar, get_type_hints

import numpy as np
from numpy.typing import NDArray

_Record = TypeVar("_Record")


def named_arrays(record: Any, prefix: str = "", separator: str = ".") -> dict[str, Any]:
    """Each array under the path of its field. A tuple's items are numbered; None is left out."""
    if isinstance(record, tuple):
        parts = {str(index): item for index, item in enumerate(record)}
    else:
        parts = {field.name: getattr(record, field.name) for field in fields(record)}
    arrays: dict[str, Any] = {}
    for name, value in parts.items():
        if is_dataclass(value) or isinstance(value, tuple):
            arrays |= named_arrays(value, prefix + name + separator, separator)
        elif value is not None:
            arrays[prefix + name] = np.asarray(value)
    return arrays


def record_of(
    arrays: Mapping[str, NDArray[Any]], kind: type[_Record], prefix: str = "", separator: str = "."
) -> _Record:
    """The reverse of `named_arrays`, for a record without tuples."""

    def value(name: str, hint: Any) -> Any:
        if isinstance(hint, type) and is_dataclass(hint):
            return record_of(arrays, hint, name + separator, separator)
        array = arrays.get(name)
        return array if array is None or array.ndim else array.item()

    return kind(*(value(prefix + name, hint) for name, hint in get_type_hints(kind).items()))
