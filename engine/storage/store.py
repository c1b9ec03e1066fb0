"""The user's work in a workspace: labels, entries, the loaded gold, the own list, preferences."""

import json
import secrets
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from mwe_explorer.engine.errors import ExplorerError
from mwe_explorer.engine.formats.gold import Judgement
from mwe_explorer.engine.formats.votes import MAJORITY, SETTLED
from mwe_explorer.engine.storage.cache import Cache
from mwe_explorer.engine.storage.database import Database
from mwe_explorer.engine.storage.dictionaries import OwnDictionaries
from mwe_explorer.engine.storage.entries import EntryLog
from mwe_explorer.engine.storage.labels import (
    DEFAULT_LABELLER,
    ExpressionLabelRow,
    LabelLog,
    UseLabelRow,
)


class Store:
    def __init__(self, workspace: Path) -> None:
        self._database = database = Database(workspace)
        self.read_only = database.read_only
        self.expression_labels = LabelLog(database, "expression_labels", ExpressionLabelRow)
        self.use_labels = LabelLog(database, "use_labels", UseLabelRow)
        self.entry_edits = EntryLog(database)
        self.dictionaries = OwnDictionaries(database)
        self.cache = Cache(database)

    def preference(self, name: str) -> Any:
        """The JSON value that was last given to `prefer`, or None."""
        rows = self._database.read("SELECT value FROM preferences WHERE name = ?", name)
        return json.loads(rows[0][0]) if rows else None

    def prefer(self, name: str, value: object) -> None:
        """Remember a setting; in a read-only workspace, only while it is open."""
        with self._database.transaction(dispensable=True) as database:
            database.execute("REPLACE INTO preferences VALUES (?, ?)", (name, json.dumps(value)))

    def listed(self) -> list[str]:
        rows = self._database.read("SELECT expression FROM listed ORDER BY rowid")
        return [text for (text,) in rows]

    def add_to_list(self, expressions: Iterable[str]) -> None:
        with self._database.transaction(dispensable=True) as database:
            database.executemany("INSERT OR IGNORE INTO listed VALUES (?)", zip(expressions))

    def forget_list(self) -> None:
        with self._database.transaction(dispensable=True) as database:
            database.execute("DELETE FROM listed")

    def labeller_named(self, name: str | None) -> str:
        """A labeller's name as it is stored: a known one is recognised in any letter case."""
        if name is None:
            return DEFAULT_LABELLER
        name = " ".join(name.split())
        if not name or not name.isprintable() or name.casefold() in (SETTLED, MAJORITY):
            raise ExplorerError(f"{name!r} cannot name a labeller. Give a name, such as Anna.")
        known = [
            DEFAULT_LABELLER,
            *self.expression_labels.labellers(),
            *self.use_labels.labellers(),
        ]
        return next((each for each in known if each.casefold() == name.casefold()), name)

    def loaded_gold(self) -> tuple[Judgement, ...]:
        rows = self._database.read("SELECT expression, idiomatic, rating FROM gold ORDER BY rowid")
        return tuple(Judgement(text, bool(idiomatic), rating) for text, idiomatic, rating in rows)

    def gold_revision(self) -> str:
        """A value that changes whenever the loaded list does, and costs nothing to ask for."""
        [(last_row,)] = self._database.read("SELECT max(rowid) FROM gold")
        return f"{self.preference('gold revision')} {last_row}"

    def replace_gold(self, items: Iterable[Judgement], name: str) -> None:
        rows = [(item.expression, item.idiomatic, item.rating) for item in items]
        facts = [("gold", json.dumps(name)), ("gold revision", json.dumps(secrets.token_hex(6)))]
        with self._database.transaction(dispensable=True) as database:
            database.execute("DELETE FROM gold")
            database.executemany("INSERT INTO gold VALUES (?, ?, ?)", rows)
            database.executemany("REPLACE INTO preferences VALUES (?, ?)", facts)
