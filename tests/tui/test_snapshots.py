"""Each tab at two sizes, on the seeded toy corpus. `pytest --snapshot-update` renews them."""

import pytest
from textual.events import Paste

from mwe_explorer.engine.workspace.source import WorkspaceSource
from mwe_explorer.tui.app import TABS, Explorer
from tests.tui.driving import User

TEXT = "The clerk cut the red tape, and the minister dropped the hot potato."


@pytest.mark.parametrize("size", [(80, 24), (120, 35)], ids="{0[0]}x{0[1]}".format)
@pytest.mark.parametrize("tab", TABS)
def test_each_tab_looks_as_it_did(tab, size, judged_workspace, snap_compare, monkeypatch):
    monkeypatch.delenv("NO_COLOR", raising=False)
    judged_workspace.preferences.set("selection", "red tape")

    async def visit(pilot):
        user = User(pilot)
        await user.settle()
        await user.press(str(TABS.index(tab) + 1))
        if tab == "read":
            user.app.post_message(Paste(TEXT))
            await user.settle()

    app = Explorer(WorkspaceSource(folder=judged_workspace.path))
    assert snap_compare(app, terminal_size=size, run_before=visit)
