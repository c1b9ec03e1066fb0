"""The schema of the labels database, as the steps that lead to it.

A database's `user_version` is the number of steps that it has taken. To change the schema, append
a step; never edit one. Format 1 took the first step without counting it, hence IF NOT EXISTS.
"""

import sqlite3

MIGRATIONS: tuple[tuple[str, ...], ...] = (
    (
        """CREATE TABLE IF NOT EXISTS expression_labels (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            expression TEXT NOT NULL,
            idiomatic INTEGER,  -- NULL withdraws a label
            dealt INTEGER NOT NULL  -- drawn at random, with its score hidden
        )""",
        """CREATE TABLE IF NOT EXISTS use_labels (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            expression TEXT NOT NULL,
            left TEXT NOT NULL,
            match TEXT NOT NULL,
            right TEXT NOT NULL,
            source TEXT NOT NULL,
            label TEXT,  -- NULL withdraws a label
            origin TEXT NOT NULL
        )""",
        """CREATE TABLE IF NOT EXISTS gold (
            expression TEXT NOT NULL, idiomatic INTEGER NOT NULL, rating REAL
        )""",
        "CREATE TABLE IF NOT EXISTS listed (expression TEXT PRIMARY KEY)",
        "CREATE TABLE IF NOT EXISTS preferences (name TEXT PRIMARY KEY, value TEXT NOT NULL)",
    ),
    (
        "ALTER TABLE expression_labels ADD COLUMN labeller TEXT NOT NULL DEFAULT 'default'",
        "ALTER TABLE use_labels ADD COLUMN labeller TEXT NOT NULL DEFAULT 'default'",
    ),
    ("CREATE TABLE cache (name TEXT PRIMARY KEY, stamp TEXT NOT NULL, value BLOB NOT NULL)",),
    (
        """CREATE TABLE entry_edits (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            expression TEXT NOT NULL,
            headword TEXT,  -- NULL leaves a field as it was, and '' restores its default
            meaning TEXT,
            note TEXT,
            examples TEXT NOT NULL  -- JSON: the sentences that were picked, rejected or unmarked
        )""",
    ),
    (
        """CREATE TABLE dictionary (
            expression TEXT NOT NULL, kind TEXT, meaning TEXT, source TEXT NOT NULL
        )""",
    ),
    (
        """CREATE TABLE edits (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            kind TEXT NOT NULL,  -- label, use, entry or undo
            labeller TEXT NOT NULL,
            details TEXT NOT NULL  -- JSON: the other fields of its class in edits.py
        )""",
        """INSERT INTO edits (kind, labeller, details)
            SELECT 'label', labeller, json_object(
                'expression', expression, 'idiomatic', idiomatic, 'dealt', dealt
            ) FROM expression_labels ORDER BY id""",
        """INSERT INTO edits (kind, labeller, details)
            SELECT 'use', labeller, json_object(
                'expression', expression, 'left', "left", 'match', "match", 'right', "right",
                'source', source, 'label', label, 'origin', origin
            ) FROM use_labels ORDER BY id""",
        """INSERT INTO edits (kind, labeller, details)
            SELECT 'entry', 'default', json_object(
                'expression', expression, 'headword', headword, 'meaning', meaning, 'note', note,
                'examples', json(examples)
            ) FROM entry_edits ORDER BY id""",
        "INSERT INTO preferences SELECT 'unmerged edits', 'true' FROM edits LIMIT 1",
        "DROP TABLE expression_labels",
        "DROP TABLE use_labels",
        "DROP TABLE entry_edits",
        "DROP TABLE cache",
    ),
    (
        # Its scale has changed. A workspace converts it on opening, with both builds' scores.
        """UPDATE preferences SET name = 'threshold learned in format 2'
            WHERE name = 'threshold learned' AND value != 'null'""",
    ),
)


def schema_version(database: sqlite3.Connection) -> int:
    version: int = database.execute("PRAGMA user_version").fetchone()[0]
    return version


def migrate(database: sqlite3.Connection) -> None:
    """Take the steps that are left, all or none. Of two programs at once, the second finds none."""
    with database:
        database.execute("BEGIN IMMEDIATE")
        for step in MIGRATIONS[schema_version(database) :]:
            for statement in step:
                database.execute(statement)
        database.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")
