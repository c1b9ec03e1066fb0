"""The format grows without breaking a workspace, and a labels database is never mistaken."""

import json
import shutil
import sqlite3
from contextlib import closing

import pytest

from mwe_explorer.engine import ExplorerError, Workspace
from mwe_explorer.engine.storage import database, migrations
from mwe_explorer.engine.workspace.upgrading import upgrade


def edit_manifest(workspace, change):
    file = workspace.path / "workspace.json"
    stored = json.loads(file.read_text())
    change(stored["build"])
    file.write_text(json.dumps(stored))


def test_a_manifest_may_have_keys_added_and_missing(toy_workspace):
    def change(build):
        for record in (build, build["options"], build["settings"]):
            record["unheard of"] = 1
        del build["seconds"], build["notes"], build["options"]["unit"], build["settings"]["rows"]

    edit_manifest(toy_workspace, change)
    assert Workspace(toy_workspace.path).rank() == toy_workspace.rank()


def test_files_that_are_added_to_a_build_are_no_damage(toy_workspace):
    (toy_workspace._contents.build.folder / "cache").mkdir()
    (toy_workspace._contents.build.folder / "cache" / "keys.json").write_text("[]")
    assert Workspace(toy_workspace.path).rank() == toy_workspace.rank()


@pytest.mark.parametrize("name", ["corpus/lemmas.npy", "candidates"])
def test_a_missing_array_is_reported_though_the_checksums_omit_it(toy_workspace, name):
    edit_manifest(toy_workspace, lambda build: build["checksums"].clear())
    shutil.move(
        toy_workspace.path / toy_workspace._contents.manifest.folder / name, toy_workspace.path
    )
    with pytest.raises(ExplorerError, match=f"{name}.* is damaged or missing. Build it"):
        Workspace(toy_workspace.path)


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda file: file.unlink(), "missing"),
        (lambda file: file.write_bytes(b""), "empty"),
        (lambda file: file.write_bytes(b"no database" * 99), "damaged"),
    ],
)
def test_a_lost_database_is_named_and_only_replaced_on_request(toy_workspace, damage, cause):
    gold, file = toy_workspace.gold, toy_workspace.path / "labels.sqlite"
    damage(file)
    for attempt in (lambda: gold.label("red tape", True), lambda: Workspace(toy_workspace.path)):
        with pytest.raises(ExplorerError, match=f"labels.sqlite is {cause}.*Restore it"):
            attempt()
    file.unlink(missing_ok=True)
    upgrade(toy_workspace.path)
    assert Workspace(toy_workspace.path).gold.judgements == []


def test_a_migration_that_fails_changes_nothing(toy_workspace, monkeypatch):
    toy_workspace.gold.label("red tape", True)
    steps = (*migrations.MIGRATIONS, ("DROP TABLE edits", "no statement"))
    with monkeypatch.context() as patch:
        for module in (migrations, database):
            patch.setattr(module, "MIGRATIONS", steps)
        with pytest.raises(ExplorerError):
            Workspace(toy_workspace.path)
    assert len(Workspace(toy_workspace.path).gold.judgements) == 1


def test_a_newer_database_is_refused(toy_workspace):
    with closing(sqlite3.connect(toy_workspace.path / "labels.sqlite")) as connection:
        connection.execute("PRAGMA user_version = 999")
    with pytest.raises(ExplorerError, match="newer mwe-explorer"):
        Workspace(toy_workspace.path)


def test_sqlite_is_given_a_path_and_never_a_uri(toy_workspace, monkeypatch):
    """It refuses the URI of a file on a Windows network drive, which names a host."""
    connect, given = sqlite3.connect, []
    monkeypatch.setattr(sqlite3, "connect", lambda to, **k: given.append(to) or connect(to, **k))
    Workspace(toy_workspace.path).gold.label("red tape", True)
    assert set(given) == {toy_workspace.path / "labels.sqlite"}
