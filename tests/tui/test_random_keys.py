import random

import pytest

from mwe_explorer.engine.entries import shelf as dictionaries
from mwe_explorer.engine.workspace.source import WorkspaceSource
from mwe_explorer.tui.app import TABS
from mwe_explorer.tui.keys import Key
from tests.tui.driving import running

MOVES = ["up", "down", "j", "k", "g", "G", "pageup", "pagedown", "tab", "shift+tab", "space"]
KEYS = [
    *(key.value for key in Key if key != Key.QUIT),
    *MOVES,
    *"12345[*é",
    *["enter", "escape", "escape", "backspace"] * 3,
]
SIZES = [*[(80, 24), (60, 18)] * 3, (120, 35), (200, 50), (30, 8), (3, 2)]
BURST = 25


@pytest.mark.parametrize(("seed", "presses", "tiny"), [(1, 600, False), (2, 300, True)])
async def test_random_keys_raise_nothing(
    seed, presses, tiny, judged_workspace, built, tmp_path, monkeypatch
):
    workspace = built("Red tape [sic] again.") if tiny else judged_workspace
    # Whatever the keys open or export, they stay in this folder and this workspace.
    (tmp_path / "keys").mkdir()
    monkeypatch.chdir(tmp_path / "keys")
    monkeypatch.setattr(
        WorkspaceSource, "open", lambda self, progress: type(workspace)(workspace.path)
    )
    monkeypatch.setattr(dictionaries, "fetch", lambda wanted: [])  # no key may reach the network
    dice, visited = random.Random(seed), set()
    async with running(workspace) as user:
        for burst in range(presses // BURST):
            if burst % 2 == 0:  # left to chance, the keys can stay in one text box for good
                await user.press("escape", "escape", "escape")
                await user.app.action_show_tab(TABS[burst // 2 % len(TABS)])
                visited.add(type(user.app.tab))
            for key in dice.choices(KEYS, k=BURST):
                if key == Key.SEARCH:  # a slash could begin a path outside the folder
                    await user.settle()
                    key = "a" if len(user.app.screen_stack) > 1 else key
                user.send(key)
            await user.settle()
            if dice.random() < 0.15:
                await user.pilot.resize_terminal(*dice.choice(SIZES))
            elif dice.random() < 0.5:
                width, height = user.app.size
                await user.pilot.click(offset=(dice.randrange(width), dice.randrange(height - 1)))
        assert user.app.is_running
    assert len(visited) == len(TABS)
