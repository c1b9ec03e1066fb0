"""Labelling with colleagues, in the app."""

import pytest

from mwe_explorer.engine import Workspace
from mwe_explorer.engine.workspace.source import WorkspaceSource
from tests.tui.driving import running

VOTES = "expression,Anna,Ben,Cleo\nred tape,1,1,0\nhot potato,1,0,\nsoup bowl,0,0,0\n"


@pytest.fixture
def votes(tmp_path):
    (tmp_path / "votes.csv").write_text(VOTES)
    return tmp_path / "votes.csv"


async def test_disagreements_are_stepped_through_and_settled(toy_workspace, votes):
    toy_workspace.import_labels(votes)
    async with running(toy_workspace) as user:
        await user.press("2", "v", "v")
        assert f"Fleiss' kappa {toy_workspace.agreement().fleiss_kappa:.2f}" in user.screen
        assert user.line_with("Anna · Ben").split()[3:6] == ["3", "0.67", "0.40"]
        assert "1 tied and left out" in user.words
        assert "● Anna  ○ Ben" in user.line_with("▸? hot potato")
        await user.type("il")
        assert "2 disagreements: 0 tied, 2 settled" in user.screen
        await user.press("u")
        assert "settled" not in user.line_with("▸● red tape")
        await user.press("v")
        assert "kappa" not in user.screen
    gold = Workspace(toy_workspace.path).gold
    assert [gold.votes_on(text).settled for text in ("hot potato", "red tape")] == [True, None]
    assert gold.labellers == ["Anna", "Ben", "Cleo"]


async def test_a_colleagues_file_is_imported_under_a_name(toy_workspace, tmp_path):
    toy_workspace.gold.label("red tape", True)
    (tmp_path / "ben.tsv").write_text("red tape\tliteral\n")
    async with running(toy_workspace) as user:
        for typed in ("2:Import labels", str(tmp_path / "ben.tsv"), ""):
            await user.type(typed)
            await user.press("enter")
        assert "ben: 1 label, of which 1 new" in user.words
    assert Workspace(toy_workspace.path).gold.labellers == ["ben", "default"]


async def test_two_labellers_are_dealt_a_list_alike_and_blind(toy_workspace):
    toy_workspace._contents.store.add_to_list(["red tape", "blue giraffe"])
    seen = {}
    for name, key in (("Anna", "i"), ("Ben", "l")):
        async with running(WorkspaceSource(folder=toy_workspace.path, labeller=name)) as user:
            assert f"as {name}" in user.lines[0]
            await user.press("L", "d")
            for _ in range(2):
                seen.setdefault(name, []).append(user.lines[2])
                await user.press(key)
                assert "others" not in user.screen
            assert "Nothing is left to deal" in user.screen
    assert seen["Anna"] == seen["Ben"]
    assert Workspace(toy_workspace.path).agreement().ties == 2
