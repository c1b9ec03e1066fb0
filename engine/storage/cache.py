"""Results that are slow to work out again, kept between commands. Losing one loses no work."""

import io
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from mwe_explorer.engine.errors import ExplorerError
from mwe_explorer.engine.models.named_arrays import named_arrays, record_of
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
        arrays = self.arrays(name, stamp, lambda: named_arrays(make(), "."))
        return record_of(arrays, kind, ".")
