"""The user's work in a workspace: labels, the loaded gold, the own list and preferences."""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from mwe_explorer.engine.formats.lists import Judgement
from mwe_explorer.engine.storage.database import Database
from mwe_explorer.engine.storage.labels import ExpressionLabelRow, LabelLog, UseLabelRow


class Store:
    def __init__(self, workspace: Path) -> None:
        self._database = database = Database(workspace)
        self.read_only = database.read_only
        self.expression_labels = LabelLog(database, "expression_labels", ExpressionLabelRow)
        self.use_labels = LabelLog(database, "use_labels", UseLabelRow)

    def preference(self, name: str) -> Any:
        """The JSON value that was last given to `prefer`, or None."""
        rows = self._database.read("SELECT value FROM preferences WHERE name = ?", name)
        return json.loads(rows[0][0]) if rows else None

    def prefer(self, name: str, value: object) -> None:
        """Remember a setting; in a read-only workspace, only while it is open."""
        with self._database.transaction(dispensable=True) as database:
            database.execute("REPLACE INTO preferences VALUES (?, ?)", (name, json.dumps(value)))

    def forget_preferences(self) -> None:
        """All but the name of the loaded gold, which belongs to that list."""
        self._database.write("DELETE FROM preferences WHERE name != 'gold'")

    def listed(self) -> list[str]:
        rows = self._database.read("SELECT expression FROM listed ORDER BY rowid")
        return [text for (text,) in rows]

    def add_to_list(self, expressions: Iterable[str]) -> None:
        self._database.write_many("INSERT OR IGNORE INTO listed VALUES (?)", zip(expressions))

    def forget_list(self) -> None:
        self._database.write("DELETE FROM listed")

    def loaded_gold(self) -> tuple[Judgement, ...]:
        rows = self._database.read("SELECT expression, idiomatic, rating FROM gold ORDER BY rowid")
        return tuple(Judgement(text, bool(idiomatic), rating) for text, idiomatic, rating in rows)

    def replace_gold(self, items: Iterable[Judgement], name: str) -> None:
        rows = [(item.expression, item.idiomatic, item.rating) for item in items]
        with self._database.transaction(dispensable=True) as database:
            database.execute("DELETE FROM gold")
            database.executemany("INSERT INTO gold VALUES (?, ?, ?)", rows)
            database.execute("REPLACE INTO preferences VALUES ('gold', json_quote(?))", (name,))
