"""What the app does when a workspace has to be built again before it opens."""

import shutil
from pathlib import Path

import pytest

from mwe_explorer.engine.workspace import data_folder
from mwe_explorer.engine.workspace.source import WorkspaceSource
from tests.tui.driving import running


@pytest.fixture(autouse=True)
def one_worker(monkeypatch):
    monkeypatch.setattr(data_folder, "default_workers", lambda: 1)


async def test_an_older_workspace_is_migrated_and_the_app_says_so(tmp_path):
    shutil.unpack_archive(Path(__file__).parents[1] / "fixtures" / "format-1.zip", tmp_path)
    async with running(WorkspaceSource(folder=tmp_path), size=(120, 35)) as user:
        assert "3,031 words" in user.lines[0]
        assert "Migrated" in user.screen


@pytest.mark.parametrize("folder", [None, "w"])
async def test_whoever_edits_their_file_is_asked_which_text_to_keep(tmp_path, folder):
    (file := tmp_path / "letter.txt").write_text("He cut the red tape today.")
    source = WorkspaceSource([file], folder and tmp_path / folder)
    source.open(lambda _: None)
    file.write_text("He cut it.")
    for keys, size in [(["enter"], "6 words"), (["down", "enter"], "3 words")]:
        async with running(source, size=(120, 35)) as user:
            assert "Discard the earlier text?" in user.screen
            await user.press(*keys)
            assert size in user.lines[0]
