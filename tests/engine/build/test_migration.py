"""An older workspace is migrated when it is opened, and nothing that befalls that harms it."""

import json
import logging
import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from mwe_explorer.engine import ExplorerError, Workspace, build
from mwe_explorer.engine.build import migration, pipeline
from mwe_explorer.engine.storage import manifest
from mwe_explorer.engine.storage.stored_text import TEXT_FILES, given_options
from mwe_explorer.engine.workspace.upgrading import upgrade

FIXTURES = Path(__file__).parents[2] / "fixtures"
DIES_AFTER_A_CALL = """
import os, pkgutil, sys
from mwe_explorer.engine import Workspace
path, owner, name = sys.argv[1:]
owner = pkgutil.resolve_name(owner)
function = getattr(owner, name)
def call_and_die(*arguments, **keywords):
    function(*arguments, **keywords)
    os._exit(9)
setattr(owner, name, call_and_die)
Workspace(path)
"""
HOLDS_ITS_MIGRATION = """
import sys
from mwe_explorer.engine import Workspace
def hold(progress):
    if progress.stage == "keeping fields":
        print(flush=True)
        sys.stdin.read()
print(Workspace(sys.argv[1], progress=hold)._contents.manifest.folder)
"""


def unpacked(name, folder):
    shutil.unpack_archive(FIXTURES / f"{name}.zip", folder)
    return folder


@pytest.fixture
def old(tmp_path):
    return unpacked("format-2", tmp_path / "old")


@pytest.fixture
def read_only(old, tmp_path, monkeypatch):
    access = os.access  # permissions do not bind root

    def refusing(path, mode):
        return access(path, mode) and not (mode & os.W_OK and Path(path).is_relative_to(old))

    monkeypatch.setattr(os, "access", refusing)
    monkeypatch.setattr(migration, "user_cache_path", lambda *_, **__: tmp_path / "cache")
    return old


def contents(folder):
    return {file: file.read_bytes() for file in folder.rglob("*") if file.is_file()}


def format_of(path):
    return manifest.read_manifest(path).format


def is_whole(workspace):
    detail = workspace.show("red tape")
    return (detail.frequency, detail.label) == (12, "non-compositional")


def flags_this_share(workspace, share):
    rows = workspace.rank(method="learned")
    return sum(row.flagged for row in rows) == round(share * len(rows))


def set_earlier_threshold(path, value):
    with closing(sqlite3.connect(path / "labels.sqlite")) as database, database:
        database.execute(
            "UPDATE preferences SET value = ? WHERE name = 'threshold learned'", [value]
        )


def test_opening_migrates_once_with_progress_and_one_line(old, caplog):
    reports = []
    with caplog.at_level(logging.INFO, "mwe_explorer"):
        assert is_whole(Workspace(old, progress=reports.append))
        assert is_whole(Workspace(old, progress=pytest.fail))
    assert (reports[0].stage, reports[-1].done) == ("reading", 1)
    [line] = caplog.messages
    assert f"from format 2 to {manifest.FORMAT}" in line
    assert len(list(old.glob("build-*"))) == 1


def test_a_command_migrates_on_stderr_and_keeps_its_results_clean(old, run):
    result = run("find", "red tape", "-w", old, "--format", "json")
    assert len(json.loads(result.stdout)) == 12
    assert "tokenising" in result.stderr
    assert result.stderr.count("Migrated") == 1


def test_raising_the_format_is_enough_whatever_became_of_the_derived_files(
    dated_workspace, tmp_path, monkeypatch
):
    path = shutil.copytree(dated_workspace.path, tmp_path / "w")
    before = dated_workspace._contents.manifest
    for name in before.checksums:
        if not name.startswith(TEXT_FILES):
            (path / before.folder / name).unlink()
    for module in (manifest, pipeline):
        monkeypatch.setattr(module, "FORMAT", before.format + 1)
    after = Workspace(path)._contents.manifest
    assert after.format == before.format + 1
    assert (after.options, after.checksums) == (before.options, before.checksums)


@pytest.mark.parametrize(
    ("owner", "name", "is_migrated"),
    [
        ("mwe_explorer.engine.build.pipeline", "unpack_stored", False),
        ("mwe_explorer.engine.build.pipeline", "score_candidates", False),
        ("pathlib:Path", "replace", False),
        ("os", "fsync", False),
        ("mwe_explorer.engine.build.pipeline", "publish", True),
        ("mwe_explorer.engine.build.pipeline", "migrate", True),
    ],
)
def test_a_kill_leaves_the_old_workspace_or_the_new_one_whole(old, owner, name, is_migrated):
    before = contents(old)
    killed = subprocess.run([sys.executable, "-c", DIES_AFTER_A_CALL, old, owner, name])
    assert killed.returncode == 9
    assert format_of(old) == (manifest.FORMAT if is_migrated else 2)
    assert is_migrated or before.items() <= contents(old).items()
    assert is_whole(after := Workspace(old))
    assert flags_this_share(after, 2 / 40)


@pytest.mark.parametrize(("value", "flagged"), [("0.01", 0), ("0.9", 15), ("0.99", 40)])
def test_a_threshold_of_learned_flags_the_share_that_it_did(old, value, flagged):
    """`flagged` is what the release of format 2 counts among its 40 candidates."""
    set_earlier_threshold(old, value)
    first = Workspace(old)
    assert flags_this_share(first, flagged / 40)
    assert Workspace(old).gold.threshold("learned") == first.gold.threshold("learned")


def test_a_threshold_is_converted_however_often_it_was_upgraded_before_it_is_opened(old):
    set_earlier_threshold(old, "0.9")
    upgrade(old, window=20)
    upgrade(old, window=10)
    assert flags_this_share(Workspace(old), 15 / 40)


def test_a_read_only_threshold_is_converted_even_if_its_owner_has_moved_it_since(read_only):
    assert flags_this_share(Workspace(read_only), 2 / 40)
    set_earlier_threshold(read_only, "0.9")
    assert flags_this_share(Workspace(read_only, progress=pytest.fail), 15 / 40)


def test_a_threshold_keeps_its_number_if_the_earlier_scores_are_lost(old):
    [scores] = old.glob("build-*/candidates/log_odds.npy")
    scores.write_bytes(b"")
    assert Workspace(old).gold.threshold("learned").value == 0.25


def test_of_two_programs_the_second_waits_and_opens_what_the_first_made(old):
    command = [sys.executable, "-c", HOLDS_ITS_MIGRATION, old]
    stages = set()
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as first:

        def release(progress):
            stages.add(progress.stage)
            first.stdin.close()

        first.stdout.readline()
        second = Workspace(old, progress=release)
        assert first.stdout.read().split() == [second._contents.manifest.folder.encode()]
    assert (first.returncode, stages) == (0, {"waiting for another build"})
    assert is_whole(second)


def test_a_read_only_workspace_is_migrated_into_the_cache_once(read_only, tmp_path):
    before = contents(read_only)
    first, second = Workspace(read_only), Workspace(read_only, progress=pytest.fail)
    assert is_whole(first)
    assert first._contents.build.folder == second._contents.build.folder
    assert first._contents.build.folder.is_relative_to(tmp_path / "cache")
    assert not first.corpus.was_rebuilt()
    with pytest.raises(ExplorerError, match="Copy it, and upgrade"):
        upgrade(read_only)
    assert contents(read_only) == before


def test_a_damaged_copy_in_the_cache_is_made_again(read_only):
    (Workspace(read_only)._contents.build.folder / "corpus/lemmas.npy").unlink()
    assert is_whole(Workspace(read_only))


def test_a_read_only_workspace_opens_where_there_can_be_no_cache(read_only, tmp_path):
    (tmp_path / "cache").write_text("a file is in the way")
    assert is_whole(Workspace(read_only))


def test_a_migration_does_not_hide_that_the_labels_are_missing(old):
    (old / "labels.sqlite").unlink()
    with pytest.raises(ExplorerError, match=r"labels\.sqlite is missing"):
        Workspace(old)


def test_a_damaged_text_is_not_migrated(old):
    text = next(old.glob("build-*/wording/text.npy"))
    text.write_bytes(text.read_bytes().replace(b"red tape", b"rod type"))
    with pytest.raises(ExplorerError, match=r"text\.npy is damaged"):
        Workspace(old)
    assert format_of(old) == 2


@pytest.mark.parametrize(
    ("recorded", "notes", "given"),
    [
        ("fr", [], None),
        ("de", [], "de"),
        ("de", ["The text is in German (de). If it is not, give --lang."], None),
    ],
)
def test_an_older_language_counts_as_given_only_if_it_was_no_guess(
    tmp_path, recorded, notes, given
):
    file = unpacked("format-1-french", tmp_path) / "workspace.json"
    stored = json.loads(file.read_text())
    stored["build"] |= {"language": recorded, "notes": notes}
    file.write_text(json.dumps(stored))
    assert given_options(tmp_path).lang == given
    migrated = Workspace(tmp_path)._contents.manifest
    assert (migrated.language, migrated.options.lang) == (recorded, given)


@pytest.mark.parametrize("is_migrated", [False, True])
def test_an_older_text_is_dropped_only_on_request(tmp_path, is_migrated):
    folder = unpacked("format-1-french", tmp_path / "w")
    text = next(folder.glob("build-*/wording/text.npy")).read_bytes().partition(b"\n")[2]
    if is_migrated:
        Workspace(folder)
    (note := tmp_path / "note.txt").write_text("A note.")
    with pytest.raises(ExplorerError, match=r"may hold the only copy of fr\.txt.*--replace"):
        build(note, folder)
    (same := tmp_path / "same.txt").write_bytes(text)
    assert build([same, note], folder).corpus.documents == 2
