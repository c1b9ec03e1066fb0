"""Labels and entries that the last release stored under spellings which now share a key."""

import os
import shutil
import sqlite3
from contextlib import closing

import pytest

from mwe_explorer.engine import Workspace
from mwe_explorer.engine.storage.migrations import MIGRATIONS

STEPS_OF_FORMAT_2 = 5


@pytest.fixture
def stored(demo_workspace, tmp_path):
    """Opens the demo with these rows in a `labels.sqlite` of format 2."""

    def opened(labels=(), entries=()):
        folder = shutil.copytree(demo_workspace.path, tmp_path / "w", copy_function=os.link)
        (folder / "labels.sqlite").unlink()
        with closing(sqlite3.connect(folder / "labels.sqlite")) as database, database:
            for step in MIGRATIONS[:STEPS_OF_FORMAT_2]:
                for statement in step:
                    database.execute(statement)
            database.execute(f"PRAGMA user_version = {STEPS_OF_FORMAT_2}")
            database.executemany("INSERT INTO expression_labels VALUES (NULL, ?, ?, 0, ?)", labels)
            database.executemany("INSERT INTO entry_edits VALUES (NULL, ?, ?, ?, ?, '[]')", entries)
        return Workspace(folder)

    return opened


def votes(workspace):
    rows = workspace.export.labels(by_labeller=True)
    return sorted((row.labeller, row.label == "non-compositional") for row in rows)


def test_labels_that_disagree_both_count_until_they_are_settled(stored):
    workspace = stored([("cut off", 1, "Anna"), ("cutting off", 0, "Anna")])
    assert votes(workspace) == votes(Workspace(workspace.path))
    assert votes(workspace) == [("Anna", False), ("Anna (cut off)", True)]
    assert workspace.show("cut off").label is None
    workspace.gold.settle("cuts off", True)
    assert workspace.show("cutting off").label == "non-compositional"


def test_withdrawing_the_label_of_one_spelling_leaves_the_others(stored):
    labels = [("cut off", 1, "Anna"), ("cutting off", 1, "Anna"), ("cutting off", None, "Anna")]
    assert votes(stored(labels)) == [("Anna", True)]


def test_a_correction_under_another_form_is_still_a_correction(stored):
    labels = [("Red Tapes", 0, "Anna"), ("red-tape", 1, "Anna")]
    labels += [("to lose one's temper", 1, "Ben"), ("loses his temper", None, "Ben")]
    assert votes(stored(labels)) == [("Anna", True)]


def test_two_entries_keep_both_meanings_notes_and_headwords(stored):
    workspace = stored(
        entries=[
            ("cut off", "cut sb off", "interrupt", "Of calls."),
            ("cutting off", "cut sth off", "stop the supply of", None),
            ("cutting off", None, None, "Of water."),
        ]
    )
    [entry] = workspace.entries()
    assert (entry.headword, entry.meaning) == ("cut sth off", "interrupt; stop the supply of")
    assert entry.note == "Of calls. Of water. Also cited as cut sb off."
