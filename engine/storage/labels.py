"""Labels of expressions and of uses.

They are only ever appended, and a labeller's latest one for a thing counts. So two apps cannot
overwrite each other, and undoing a label is deleting its row.
"""

from collections.abc import Iterable
from typing import Generic, NamedTuple, TypeVar

from mwe_explorer.engine.formats.votes import SETTLED
from mwe_explorer.engine.storage.database import Database

DEFAULT_LABELLER = "default"


class ExpressionLabelRow(NamedTuple):
    expression: str
    idiomatic: bool | None
    dealt: bool
    labeller: str = DEFAULT_LABELLER


class UseLabelRow(NamedTuple):
    expression: str
    left: str
    match: str
    right: str
    source: str
    label: str | None
    origin: str
    labeller: str = DEFAULT_LABELLER


_Row = TypeVar("_Row", ExpressionLabelRow, UseLabelRow)


class LabelLog(Generic[_Row]):
    """One table of labels, whose columns are the fields of `kind`."""

    def __init__(self, database: Database, table: str, kind: type[_Row]) -> None:
        self._database, self._table = database, table
        self._kind: type[_Row] = kind
        self._columns = ", ".join(kind._fields)
        marks = ", ".join("?" * len(kind._fields))
        self._insert = f"INSERT INTO {table} ({self._columns}) VALUES ({marks})"

    def append(self, row: _Row) -> int:
        """Returns the id for `delete`."""
        return self._database.write(self._insert, *row)

    def extend(self, rows: Iterable[_Row]) -> None:
        self._database.write_many(self._insert, rows)

    def delete(self, row_id: int) -> None:
        self._database.write(f"DELETE FROM {self._table} WHERE id = ?", row_id)

    def labellers(self) -> list[str]:
        rows = self._database.read(f"SELECT DISTINCT labeller FROM {self._table}")
        return [name for (name,) in rows if name != SETTLED]

    def count_through(self, last_id: int) -> int:
        """How many rows are left up to `last_id`: fewer than before, if one was undone."""
        query = f"SELECT count(*) FROM {self._table} WHERE id <= ?"
        return int(self._database.read(query, last_id)[0][0])

    def ids(self) -> list[int]:
        return [
            each for (each,) in self._database.read(f"SELECT id FROM {self._table} ORDER BY id")
        ]

    def since(self, first_id: int = 0) -> dict[int, _Row]:
        """The rows from `first_id` on, oldest first, by their ids."""
        query = f"SELECT id, {self._columns} FROM {self._table} WHERE id >= ? ORDER BY id"
        return {row[0]: self._kind._make(row[1:]) for row in self._database.read(query, first_id)}
