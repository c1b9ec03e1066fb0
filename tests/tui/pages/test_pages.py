import csv
import shutil

import pytest

from mwe_explorer.engine import Workspace
from tests.tui.driving import running


@pytest.fixture
def dated(dated_workspace, tmp_path):
    return Workspace(shutil.copytree(dated_workspace.path, tmp_path / "dated"))


async def select(user, expression):
    await user.type(f"/{expression}")
    await user.press("enter")


async def test_one_key_shows_the_time_line_and_its_rows_lead_to_their_uses(dated):
    async with running(dated) as user:
        await select(user, "anchor chain")
        await user.press("h")
        assert "30 uses" in user.screen
        assert "█" in user.screen
        await user.press("g", "down", "enter")
        assert "10 uses · decade=1910" in user.screen
        assert "1910" in user.screen and "1910, Red" not in user.screen  # a party is no source
        await user.press("escape", "v", "down", "down", "enter")
        assert user.line_with("(none)").replace("▸", "").split()[1:3] == ["(none)", "7"]


async def test_a_subcorpus_narrows_the_counts_and_is_named_in_the_header(dated):
    async with running(dated) as user:
        await select(user, "anchor chain")
        await user.type("W/1910..1913")
        assert "1913" in user.screen
        assert "1914" not in user.screen
        await user.press("enter")
        assert "year=1910..1913" in user.lines[0]
        assert "4 uses in 4 documents" in user.screen
        await user.press("W", "right", "right", "right", "down", "space", "down", "space", "enter")
        assert dated.corpus.subcorpora[user.app.session.state.subcorpus].documents == 2
        await user.type("W/bleu")
        await user.press("enter")
        assert "nearest values: Blue" in user.words
        await user.press("x")
        assert "30 uses in 30 documents" in user.screen


async def test_a_subcorpus_that_lacks_the_selection_is_read_from_its_top(dated):
    async with running(dated) as user:
        await select(user, "anchor chain")
        await user.press("escape")
        assert "anchor chain" not in user.lines[4][:34]
        await user.type("W/1950..")
        await user.press("enter")
        assert user.lines[4].startswith("▸")


async def test_two_sides_show_their_typical_expressions_and_a_meaning_that_moved(dated):
    async with running(dated) as user:
        await user.type("KW/..1929")
        await user.press("enter")
        assert "anchor chain" in user.line_with("▸") and "<0.001" in user.line_with("▸")
        assert "Beyond chance" in user.screen
        await user.press("S")
        assert "butter dish" in user.line_with("▸")
        await user.press("enter")
        assert "butter dish" in user.app.session.expression
        await select(user, "soup kettle")
        await user.press("M")
        assert "Its meaning changed" in user.words and "substitutes" in user.screen
        await user.press("v")
        assert "substitutes" not in user.screen and "neighbours" in user.screen


async def test_n_lists_the_meanings_that_changed_and_a_row_leads_to_its_sides(dated):
    async with running(dated) as user:
        await user.press("N")
        assert "soup kettle" in user.line_with("▸") and "clearly changed" in user.words
        await user.press("M")
        assert "Its meaning changed" in user.words
        await user.press("escape")
        await user.type("W/..1929")
        await user.press("enter")
        assert "year=..1929 against the rest" in user.words
        await user.press("W", "x", "enter")
        assert user.app.session.expression == "soup kettle"


async def test_s_among_the_uses_sorts_them_and_a_collocate_filters_them(dated, tmp_path):
    async with running(dated) as user:
        await select(user, "anchor chain")
        await user.press("enter", "s")
        assert "Sort the uses by" in user.screen
        await user.press("down", "enter")
        assert "30 uses · sorted by L2" in user.screen
        await user.press("tab", "enter")
        [best] = dated.collocates("anchor chain", right=0, top=1)
        assert f"{best.frequency} uses · with {best.word}" in user.screen
        await user.press("escape")
        await user.type("d5 7")
        await user.press("enter", "e", "enter", "ctrl+u")
        await user.type(str(tmp_path / "uses.csv"))
        await user.press("enter")
    rows = csv.DictReader((tmp_path / "uses.csv").read_text("utf-8-sig").splitlines())
    lines = dated.find("anchor chain", sort=["L2", "L3"], sample=5, seed=7)
    assert [row["citation"] for row in rows] == [line.citation for line in lines]


async def test_a_wide_list_has_sparklines(dated):
    async with running(dated, size=(160, 40)) as user:
        await select(user, "anchor chain")
        assert "over time" in user.screen
        assert "········" in user.line_with("▸anchor chain")


async def test_a_workspace_without_fields_says_how_to_add_them(toy_workspace):
    async with running(toy_workspace) as user:
        for key in "hWM":
            await user.press(key)
            assert "--metadata" in user.words
            await user.press("escape")
