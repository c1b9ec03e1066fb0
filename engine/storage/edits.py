"""The table of edits: labels of expressions, labels of uses, and changes to entries.

Rows are only ever appended, and a labeller's latest one for a thing counts. So two apps cannot
overwrite each other, and even an undo is a new row, which names the one that it takes back.
"""

import json
import sqlite3
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from typing import Any

from mwe_explorer.engine.formats.lexicon import Example
from mwe_explorer.engine.storage.database import Database

DEFAULT_LABELLER = "default"


@dataclass(frozen=True)
class LabelEdit:
    expression: str
    idiomatic: bool | None
    """None withdraws the label or, if the expression was dealt, skips it."""
    dealt: bool
    """Whether it was drawn at random, with its score hidden."""
    labeller: str

    @property
    def is_skip(self) -> bool:
        return self.dealt and self.idiomatic is None


@dataclass(frozen=True)
class UseEdit:
    """A use is known by its quoted context, since its position would not survive a rebuild."""

    expression: str
    left: str
    match: str
    right: str
    source: str
    label: str | None
    """None withdraws the label."""
    origin: str
    labeller: str


@dataclass(frozen=True)
class EntryEdit:
    """None leaves a field as it was, and an empty text restores its default."""

    expression: str
    labeller: str
    headword: str | None = None
    meaning: str | None = None
    note: str | None = None
    kind: str | None = None
    examples: tuple[Example, ...] = ()
    """Each is kept whole, so that it outlives the build, and the corpus, that it came from."""
    is_vetted: bool = True
    """False for an edit of version 0.2, whose examples may cite any field, even an address."""


@dataclass(frozen=True)
class Undo:
    undone: int
    """The id of the edit that no longer counts."""
    labeller: str


Edit = LabelEdit | UseEdit | EntryEdit

_KINDS = {LabelEdit: "label", UseEdit: "use", EntryEdit: "entry", Undo: "undo"}
_INSERT = "INSERT INTO edits (kind, labeller, details) VALUES (?, ?, ?)"


class EditTable:
    def __init__(self, database: Database) -> None:
        self._database = database

    def append(self, edit: Edit | Undo) -> int:
        """Save an edit, and return its id."""
        return self._database.write(_INSERT, *_row(edit))

    def extend(self, edits: Iterable[Edit]) -> None:
        """Save all of the edits, or none."""
        with self._database.transaction() as database:
            insert_edits(database, edits)

    def after(self, last_id: int) -> dict[int, Edit | Undo]:
        """Return the later rows by their ids, oldest first."""
        query = "SELECT id, kind, labeller, details FROM edits WHERE id > ? ORDER BY id"
        return {
            row_id: _edit(kind, labeller, json.loads(details))
            for row_id, kind, labeller, details in self._database.read(query, last_id)
        }


def insert_edits(database: sqlite3.Connection, edits: Iterable[Edit]) -> None:
    database.executemany(_INSERT, map(_row, edits))


def _row(edit: Edit | Undo) -> tuple[str, str, str]:
    details = asdict(edit)
    labeller = details.pop("labeller")
    return _KINDS[type(edit)], labeller, json.dumps(details)


def _edit(kind: str, labeller: str, details: dict[str, Any]) -> Edit | Undo:
    match kind:
        case "label":
            idiomatic = None if details["idiomatic"] is None else bool(details["idiomatic"])
            return LabelEdit(details["expression"], idiomatic, bool(details["dealt"]), labeller)
        case "use":
            return UseEdit(labeller=labeller, **details)
        case "entry":
            examples = tuple(map(_example, details.pop("examples")))
            details.setdefault("is_vetted", False)
            return EntryEdit(labeller=labeller, examples=examples, **details)
    return Undo(labeller=labeller, **details)


def _example(stored: dict[str, Any]) -> Example:
    stored["parts"] = tuple(map(tuple, stored["parts"]))
    return Example(**stored)
