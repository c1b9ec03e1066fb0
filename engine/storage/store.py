"""The user's work in a workspace: labels, entries, the loaded gold, the own list, preferences."""

import json
import secrets
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from mwe_explorer.engine.formats.gold import Judgement
from mwe_explorer.engine.storage.database import Database
from mwe_explorer.engine.storage.dictionaries import OwnDictionaries
from mwe_explorer.engine.storage.edits import Edit, EditTable, insert_edits


@dataclass(frozen=True)
class GoldListVersion:
    name: str
    """Empty if no list is loaded."""
    revision: str
    """It changes whenever the list does."""


class Preferences:
    """Settings by name, as JSON values. A read-only workspace keeps them only while it is open."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def get(self, name: str) -> Any:
        """Return the value that was last set, or None."""
        rows = self._database.read("SELECT value FROM preferences WHERE name = ?", name)
        return json.loads(rows[0][0]) if rows else None

    def set(self, name: str, value: object) -> None:
        with self._database.transaction(dispensable=True) as database:
            database.execute("REPLACE INTO preferences VALUES (?, ?)", (name, json.dumps(value)))

    def supersede(self, old: str, new: str, value: object) -> None:
        """Drop `old` and set `new` in one step. Of two programs, the second does nothing."""
        with self._database.transaction(dispensable=True) as database:
            if database.execute("DELETE FROM preferences WHERE name = ?", (old,)).rowcount:
                database.execute("REPLACE INTO preferences VALUES (?, ?)", (new, json.dumps(value)))


class Store:
    def __init__(self, workspace: Path) -> None:
        self._database = database = Database(workspace)
        self.read_only = database.read_only
        self.edits = EditTable(database)
        self.dictionaries = OwnDictionaries(database)
        self.preferences = Preferences(database)

    def has_unmerged_edits(self) -> bool:
        """Whether the edits come from an earlier format, and `merge_edits` has yet to run."""
        return bool(self.preferences.get("unmerged edits"))

    def merge_edits(self, restoring: Iterable[Edit]) -> None:
        """Finish their migration in one step. Of two programs at once, the second does nothing."""
        with self._database.transaction(dispensable=True) as database:
            if database.execute("DELETE FROM preferences WHERE name = 'unmerged edits'").rowcount:
                insert_edits(database, restoring)

    def listed(self) -> list[str]:
        rows = self._database.read("SELECT expression FROM listed ORDER BY rowid")
        return [text for (text,) in rows]

    def add_to_list(self, expressions: Iterable[str]) -> None:
        with self._database.transaction(dispensable=True) as database:
            database.executemany("INSERT OR IGNORE INTO listed VALUES (?)", zip(expressions))

    def forget_list(self) -> None:
        with self._database.transaction(dispensable=True) as database:
            database.execute("DELETE FROM listed")

    def loaded_gold(self) -> tuple[Judgement, ...]:
        rows = self._database.read("SELECT expression, idiomatic, rating FROM gold ORDER BY rowid")
        return tuple(Judgement(text, bool(idiomatic), rating) for text, idiomatic, rating in rows)

    def gold_list(self) -> GoldListVersion:
        """Say which list is loaded, without reading it."""
        [(name, revision, last_row)] = self._database.read(
            """SELECT (SELECT value FROM preferences WHERE name = 'gold'),
                (SELECT value FROM preferences WHERE name = 'gold revision'),
                (SELECT max(rowid) FROM gold)"""
        )
        return GoldListVersion(json.loads(name or "null") or "", f"{revision} {last_row}")

    def replace_gold(self, items: Iterable[Judgement], name: str) -> None:
        rows = [(item.expression, item.idiomatic, item.rating) for item in items]
        facts = [("gold", json.dumps(name)), ("gold revision", json.dumps(secrets.token_hex(6)))]
        with self._database.transaction(dispensable=True) as database:
            database.execute("DELETE FROM gold")
            database.executemany("INSERT INTO gold VALUES (?, ?, ?)", rows)
            database.executemany("REPLACE INTO preferences VALUES (?, ?)", facts)
