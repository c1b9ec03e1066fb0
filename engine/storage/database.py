"""The user's work, in SQLite: every change is on disk before its call returns.

Labels are only ever appended, and the latest one for a thing counts. So two apps cannot
overwrite each other, and undoing a label is deleting its row.
"""

import json
import os
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from mwe_explorer.engine.errors import ExplorerError
from mwe_explorer.engine.storage.manifest import LABELS

_SCHEMA = """
CREATE TABLE IF NOT EXISTS expression_labels (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    expression TEXT NOT NULL,
    idiomatic INTEGER,  -- NULL withdraws a label
    dealt INTEGER NOT NULL  -- drawn at random, with its score hidden
);
CREATE TABLE IF NOT EXISTS use_labels (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    expression TEXT NOT NULL,
    left TEXT NOT NULL,
    match TEXT NOT NULL,
    right TEXT NOT NULL,
    source TEXT NOT NULL,
    label TEXT,  -- NULL withdraws a label
    origin TEXT NOT NULL
);
CREATE TABLE IF NOT EXISTS gold (expression TEXT NOT NULL, idiomatic INTEGER NOT NULL, rating REAL);
CREATE TABLE IF NOT EXISTS listed (expression TEXT PRIMARY KEY);
CREATE TABLE IF NOT EXISTS preferences (name TEXT PRIMARY KEY, value TEXT NOT NULL);
"""
_WAIT_SECONDS = 10


class Store:
    def __init__(self, workspace: Path) -> None:
        self._path = workspace / LABELS
        places = [workspace, self._path] if self._path.exists() else [workspace]
        self.read_only = not all(os.access(place, os.W_OK) for place in places)
        self._unsaved: dict[str, Any] = {}
        if not self.read_only:
            with self.transaction() as database:
                database.executescript(_SCHEMA)

    def read(self, query: str, *values: object) -> list[Any]:
        if not self._path.exists():
            return []
        with self._connection("ro" if self.read_only else "rw") as database:
            return database.execute(query, values).fetchall()

    def write(self, statement: str, *values: object) -> int:
        """Run one statement, and return the id of the row that it added."""
        with self.transaction() as database:
            return database.execute(statement, values).lastrowid or 0

    def write_many(self, statement: str, rows: Iterable[Sequence[object]]) -> None:
        with self.transaction() as database:
            database.executemany(statement, rows)

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        if self.read_only:
            raise ExplorerError(
                "This workspace is read-only, so labels cannot be saved. Copy it to label."
            )
        with self._connection("rwc") as database, database:
            yield database

    def preference(self, name: str) -> Any:
        """The JSON value that was last given to `prefer`, or None."""
        if name in self._unsaved:
            return self._unsaved[name]
        rows = self.read("SELECT value FROM preferences WHERE name = ?", name)
        return json.loads(rows[0][0]) if rows else None

    def prefer(self, name: str, value: object) -> None:
        """Remember a setting; in a read-only workspace, only while it is open."""
        if self.read_only:
            self._unsaved[name] = value
        else:
            self.write("REPLACE INTO preferences VALUES (?, ?)", name, json.dumps(value))

    @contextmanager
    def _connection(self, mode: str) -> Iterator[sqlite3.Connection]:
        """A connection of its own for each call, so that any thread may call."""
        address = f"{self._path.resolve().as_uri()}?mode={mode}"
        try:
            with closing(sqlite3.connect(address, timeout=_WAIT_SECONDS, uri=True)) as database:
                yield database
        except sqlite3.OperationalError as error:
            raise ExplorerError(
                f"Cannot use {self._path}: {error}. Check the disk, then try again."
            ) from error
        except sqlite3.DatabaseError as error:
            raise ExplorerError(
                f"{self._path} is damaged: {error}. Restore it, or move it away to start afresh."
            ) from error
