import shutil
from pathlib import Path

from mwe_explorer.engine import Workspace
from tests.tui.driving import running


async def test_one_key_upgrades_an_older_workspace_and_is_then_offered_no_more(tmp_path):
    shutil.unpack_archive(Path(__file__).parents[1] / "fixtures" / "format-1.zip", tmp_path)
    old = Workspace(tmp_path)
    async with running(old) as user:
        assert "U upgrades it" in user.lines[-1]
        await user.press("U")
        new = user.app.session.workspace
        assert (new.outdated, new.gold.items) == ([], old.gold.items)
        await user.press("U")
        assert user.app.session.workspace is new
    assert old.upgrade().manifest == new.manifest
