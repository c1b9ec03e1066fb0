"""Edits of dictionary entries. Like labels, they are only appended, and undone by deletion."""

import json
from dataclasses import asdict, dataclass
from typing import Any

from mwe_explorer.engine.formats.lexicon import Example
from mwe_explorer.engine.storage.database import Database

_COLUMNS = "expression, headword, meaning, note, examples"


@dataclass(frozen=True)
class EntryEdit:
    """None leaves a field as it was, and an empty text restores its default."""

    expression: str
    headword: str | None = None
    meaning: str | None = None
    note: str | None = None
    examples: tuple[Example, ...] = ()
    """Each is kept whole, so that it outlives the build, and the corpus, that it came from."""


class EntryLog:
    def __init__(self, database: Database) -> None:
        self._database = database

    def append(self, edit: EntryEdit) -> None:
        examples = json.dumps([asdict(each) for each in edit.examples])
        self._database.write(
            f"INSERT INTO entry_edits ({_COLUMNS}) VALUES (?, ?, ?, ?, ?)",
            *(edit.expression, edit.headword, edit.meaning, edit.note, examples),
        )

    def delete(self, row_id: int) -> None:
        self._database.write("DELETE FROM entry_edits WHERE id = ?", row_id)

    def revision(self) -> tuple[int, int | None]:
        """Equal for equal contents, since no id is given twice."""
        [(count, total)] = self._database.read("SELECT count(*), sum(id) FROM entry_edits")
        return count, total

    def all(self) -> dict[int, EntryEdit]:
        """Oldest first, by their ids."""
        rows = self._database.read(f"SELECT id, {_COLUMNS} FROM entry_edits ORDER BY id")
        return {
            row_id: EntryEdit(
                text, headword, meaning, note, tuple(map(_example, json.loads(marks)))
            )
            for row_id, text, headword, meaning, note, marks in rows
        }


def _example(stored: dict[str, Any]) -> Example:
    stored["parts"] = tuple(map(tuple, stored["parts"]))
    return Example(**stored)
