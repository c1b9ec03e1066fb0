"""The SQLite file that holds the user's work: every change is on disk before its call returns."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from threading import RLock
from typing import Any
from weakref import finalize

from mwe_explorer.engine.errors import ExplorerError
from mwe_explorer.engine.formats.saving import saving
from mwe_explorer.engine.storage.manifest import LABELS, NewerFormatError
from mwe_explorer.engine.storage.migrations import MIGRATIONS, migrate, schema_version

_WAIT_SECONDS = 10


def create_database(workspace: Path) -> bool:
    """Give the workspace a database if it has none, and say whether it had none."""
    if (workspace / LABELS).exists():
        return False
    # Made aside and renamed, so that an empty file is never a new one.
    with closing(sqlite3.connect(":memory:")) as new, saving(workspace / LABELS) as draft:
        migrate(new)
        draft.write_bytes(new.serialize())
    return True


class Database:
    """Any thread may call. A read-only workspace is served from a copy in memory, which can be
    migrated, and which holds the user's settings for as long as the workspace is open."""

    def __init__(self, workspace: Path) -> None:
        self._path = workspace / LABELS
        places = [workspace, self._path] if self._path.exists() else [workspace]
        self.read_only = not all(os.access(place, os.W_OK) for place in places)
        self._copy_lock = RLock()
        self._copy = self._copy_to_memory() if self.read_only else None
        with self._connection() as database:
            if (version := schema_version(database)) > len(MIGRATIONS):
                raise NewerFormatError(f"{self._path} has version {version}")
            if version < len(MIGRATIONS):
                migrate(database)
                with suppress(sqlite3.OperationalError):  # it only gives back dropped tables' room
                    database.execute("VACUUM")

    def read(self, query: str, *values: object) -> list[Any]:
        with self._connection() as database:
            return database.execute(query, values).fetchall()

    def write(self, statement: str, *values: object) -> int:
        """Run one statement, and return the id of the row that it added."""
        with self.transaction() as database:
            return database.execute(statement, values).lastrowid or 0

    @contextmanager
    def transaction(self, *, dispensable: bool = False) -> Iterator[sqlite3.Connection]:
        """A read-only workspace refuses a change, unless it is `dispensable`, as a setting is."""
        if self.read_only and not dispensable:
            raise ExplorerError(
                "This workspace is read-only, so labels cannot be saved, nor edits. Use a copy."
            )
        with self._connection() as database, database:
            yield database

    def _copy_to_memory(self) -> sqlite3.Connection:
        copy = sqlite3.connect(":memory:", check_same_thread=False)
        finalize(self, copy.close)
        if self._path.exists():  # a corpus may be handed out without its owner's labels
            with self._file() as database:
                database.backup(copy)
        return copy

    @contextmanager
    def _connection(self) -> Iterator[sqlite3.Connection]:
        if self._copy is None:
            with self._file() as database:
                yield database
        else:
            with self._copy_lock:
                yield self._copy

    @contextmanager
    def _file(self) -> Iterator[sqlite3.Connection]:
        """Opened by its path, since SQLite refuses the URI of a file on a Windows network drive."""
        upgrade = f"'mwe-explorer upgrade -w {self._path.parent}'"
        restore = "Restore it from a backup or, to start with no labels,"
        if not self._path.exists():
            raise ExplorerError(f"{self._path} is missing. {restore} run {upgrade}.")
        remedy = f"{restore} move it away and run {upgrade}."
        try:
            with closing(sqlite3.connect(self._path, timeout=_WAIT_SECONDS)) as database:
                if not database.execute("SELECT 1 FROM sqlite_master").fetchone():
                    raise ExplorerError(f"{self._path} is empty. {remedy}")
                yield database
        except sqlite3.DatabaseError as error:
            code = getattr(error, "sqlite_errorcode", 0) & 0xFF
            if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR):
                raise ExplorerError(f"{self._path} is damaged: {error}. {remedy}") from error
            busy = code == sqlite3.SQLITE_BUSY
            advice = "Close the program that holds it" if busy else "Check the disk"
            raise ExplorerError(
                f"Cannot use {self._path}: {error}. {advice}, then try again."
            ) from error
