"""The user's own tables of meanings, kept whole so that their files need not be."""

from collections.abc import Iterable

from mwe_explorer.engine.formats.dictionary_table import DictionaryEntry
from mwe_explorer.engine.storage.database import Database


class OwnDictionaries:
    """A table is known by its entries' `source`."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def entries(self) -> list[DictionaryEntry]:
        """The table that was added last comes first."""
        query = "SELECT expression, kind, meaning, source FROM dictionary ORDER BY rowid DESC"
        return [DictionaryEntry(*row) for row in self._database.read(query)]

    def replace(self, source: str, entries: Iterable[DictionaryEntry] = ()) -> None:
        rows = [(entry.expression, entry.kind, entry.meaning, source) for entry in entries]
        with self._database.transaction() as database:
            database.execute("DELETE FROM dictionary WHERE source = ?", (source,))
            database.executemany("INSERT INTO dictionary VALUES (?, ?, ?, ?)", reversed(rows))
