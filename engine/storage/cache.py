"""Results that are slow to work out again, kept between commands. Losing one loses no work."""

import io
from collections.abc import Callable
from contextlib import suppress
from dataclasses import fields, is_dataclass
from typing import Any, TypeVar, get_type_hints

import numpy as np
from numpy.typing import NDArray

from mwe_explorer.engine.errors import ExplorerError
from mwe_explorer.engine.storage.database import Database

Arrays = dict[str, NDArray[Any]]
_Record = TypeVar("_Record")


class Cache:
    """One value for each name. Its `stamp` says what it was made from, and another one voids it."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def get(self, name: str, stamp: str) -> bytes | None:
        query = "SELECT value FROM cache WHERE name = ? AND stamp = ?"
        return next((value for (value,) in self._database.read(query, name, stamp)), None)

    def put(self, name: str, stamp: str, value: bytes) -> None:
        # A full disk must not stop a command that only reads.
        with suppress(ExplorerError), self._database.transaction(dispensable=True) as database:
            database.execute("REPLACE INTO cache VALUES (?, ?, ?)", (name, stamp, value))

    def arrays(self, name: str, stamp: str, make: Callable[[], Arrays]) -> Arrays:
        if (kept := self.get(name, stamp)) is not None:
            return dict(np.load(io.BytesIO(kept)))
        made, file = make(), io.BytesIO()
        np.savez(file, **made)  # type: ignore[arg-type]
        self.put(name, stamp, file.getvalue())
        return made

    def record(
        self, name: str, stamp: str, kind: type[_Record], make: Callable[[], _Record]
    ) -> _Record:
        """A dataclass of arrays, numbers and other such dataclasses."""
        record: _Record = _unflattened(self.arrays(name, stamp, lambda: _flattened(make())), kind)
        return record


def _flattened(value: Any, path: str = "") -> Arrays:
    if not is_dataclass(value):
        return {} if value is None else {path: np.asarray(value)}
    parts = (_flattened(getattr(value, f.name), f"{path}.{f.name}") for f in fields(value))
    return {name: array for part in parts for name, array in part.items()}


def _unflattened(arrays: Arrays, kind: Any, path: str = "") -> Any:
    if not isinstance(kind, type) or not is_dataclass(kind):
        array = arrays.get(path)
        return array if array is None or array.ndim else array.item()
    hints = get_type_hints(kind)
    return kind(*(_unflattened(arrays, hints[f.name], f"{path}.{f.name}") for f in fields(kind)))
