import os
import re

from mwe_explorer import engine
from mwe_explorer.engine import Workspace
from tests.tui.driving import running


def saved(workspace):
    """As another process would find them."""
    entries = Workspace(workspace.path).gold.by_key.values()
    return {each.judgement.expression: (each.judgement.idiomatic, each.origin) for each in entries}


async def test_a_label_is_saved_at_once_and_one_key_undoes_it(toy_workspace):
    first, second = (row.expression for row in toy_workspace.rank(top=2, method="composed"))
    async with running(toy_workspace) as user:
        await user.press("i", "down", "l")
        assert saved(toy_workspace) == {first: (True, "picked"), second: (False, "picked")}
        assert "○" in user.line_with(f"▸{second}")[:33]
        await user.press("x")
        assert list(saved(toy_workspace)) == [first]
        await user.press("u", "u", "2")
        assert list(saved(toy_workspace)) == [first]
        assert "rest on picked items" in user.screen
        assert "calibrating takes 5 of each kind" in user.screen
        await user.press("u", "u")
        assert saved(toy_workspace) == {}
        assert "no label to undo" in user.screen


async def test_keys_in_one_burst_label_the_rows_that_they_were_meant_for(toy_workspace):
    names = [row.expression for row in toy_workspace.rank(top=6, method="composed")]
    async with running(toy_workspace) as user:
        await user.type("ijljijljijl")
    assert saved(toy_workspace) == {name: (n % 2 == 0, "picked") for n, name in enumerate(names)}


async def test_dealing_hides_every_score_and_its_labels_do_not_count_as_picked(toy_workspace):
    async with running(toy_workspace) as user:
        await user.press("2", "d")
        dealt = []
        for key in "inl":
            assert not re.search(r"\d\.\d|flagged", user.screen)
            dealt.append(user.lines[2].strip("│ ").split("  ")[0])
            await user.press(key)
        assert saved(toy_workspace) == {dealt[0]: (True, "dealt"), dealt[2]: (False, "dealt")}
        await user.press("u")
        assert dealt[2] in user.lines[2]
        await user.press("escape")
        assert "Labels: 1 dealt at random" in user.screen
        assert "picked" not in user.screen


async def test_two_apps_on_one_workspace_both_keep_their_labels(toy_workspace):
    async with running(toy_workspace) as one, running(toy_workspace) as other:
        await one.press("i")
        await other.press("down", "l")
        await one.press("down", "down", "i", "u")
        assert [idiomatic for idiomatic, _ in saved(toy_workspace).values()] == [True, False]


async def test_a_rebuild_leaves_an_open_app_working_and_its_labels_in_place(
    toy_workspace, toy_corpus
):
    async with running(toy_workspace) as user:
        await user.press("i")
        assert "saved as idiomatic" in user.screen
        engine.build(toy_corpus, toy_workspace.path, dimensions=20)
        await user.press("down", "l", "v", "2")
        assert "has been rebuilt" in user.screen
        await user.press("w", "down", "down", "enter")
        assert user.app.session.workspace._contents.manifest.settings.dimensions == 20
        assert "Labels: 2 picked by you" in user.screen
        assert "rest on picked items" in user.lines[3]


async def test_a_read_only_workspace_is_explored_and_says_that_labels_cannot_be_saved(
    toy_workspace, toy_gold, monkeypatch
):
    # Permissions alone would not stop a test that runs as root.
    monkeypatch.setattr(os, "access", lambda path, mode, **_: mode != os.W_OK)
    before = (toy_workspace.path / "labels.sqlite").read_bytes()
    async with running(toy_workspace) as user:
        assert "labels cannot be saved" in user.lines[-1]
        await user.press("down", "right", "i")
        assert "read-only, so labels cannot be saved" in user.words
        await user.type(f"2o{toy_gold}")
        await user.press("enter")
        assert "Labels: 10 from" in user.screen
    assert (toy_workspace.path / "labels.sqlite").read_bytes() == before


async def test_undo_returns_to_an_expression_that_the_list_lacks(toy_workspace):
    async with running(toy_workspace) as user:
        await user.type("/red * tape")
        await user.press("enter", "i", "escape", "S", "u")
        assert "▸red * tape" in user.screen
        assert saved(toy_workspace) == {}
