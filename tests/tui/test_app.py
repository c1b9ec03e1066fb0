import asyncio
import csv
import threading

from mwe_explorer.engine import ExplorerError
from mwe_explorer.engine.build.progress import Progress
from mwe_explorer.engine.ranking.lists import Lists
from mwe_explorer.engine.workspace import create
from mwe_explorer.engine.workspace.source import WorkspaceSource
from mwe_explorer.tui.app import TABS, Explorer
from tests.tui.driving import User, running


async def test_the_tab_selection_threshold_and_theme_come_back_at_the_next_launch(toy_workspace):
    async with running(toy_workspace) as user:
        await user.type("jjt0.42")
        await user.press("enter", "T", "2")
        assert "0.42 your own" in user.screen
        expression = user.app.session.expression
    async with running(toy_workspace) as user:
        assert "▸2 Threshold" in user.screen
        assert user.app.theme == "light"
        await user.click("Explore")
        assert f"▸{expression}" in user.screen
        assert "0.42 your own" in user.screen


async def test_help_explains_the_focused_pane_and_lists_its_keys(judged_workspace):
    async with running(judged_workspace, size=(120, 70)) as user:
        await user.press("2", "tab", "?")
        for text in (
            "Misses are labelled",
            "AUC is the chance",
            "b Move the threshold to the best",
        ):
            assert text in user.words
        await user.press("escape")
        assert "AUC is the chance" not in user.words


async def test_the_palette_offers_every_action_and_runs_one(toy_workspace):
    async with running(toy_workspace) as user:
        offered = {command.title for command in user.app.get_system_commands(user.app.screen)}
        assert {key.tooltip for key in user.app.tab.BINDINGS if key.tooltip} <= offered
        await user.press("ctrl+p")
        await user.type("go to thresh")
        await user.press("enter")
        assert "▸2 Threshold" in user.screen


async def test_the_footer_shows_the_keys_that_work_here_and_takes_clicks(toy_workspace):
    async with running(toy_workspace) as user:
        assert user.lines[-1].rstrip().endswith("? help  q quit")
        await user.click("filter ")
        assert "Complexity type" in user.screen
        await user.press("escape", "/")
        assert "idiomatic" not in user.lines[-1]


async def test_an_export_holds_the_filtered_list_and_never_replaces_a_file_unasked(
    toy_workspace, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    path = tmp_path / "expressions.csv"
    path.write_text("precious")
    async with running(toy_workspace) as user:
        await user.type("/apple pie")
        await user.press("down", "e", "enter", "enter")
        assert "expressions.csv exists" in user.screen
        await user.press("enter")
        assert path.read_text() == "precious"
        await user.press("enter", "down", "enter")
        assert "Wrote expressions.csv" in user.screen
        threshold = user.app.session.threshold.value
    rows = list(csv.DictReader(path.read_text("utf-8-sig").splitlines()))
    assert rows
    assert all("apple pie" in row["expression"] for row in rows)
    assert float(rows[0]["threshold"]) == threshold


async def test_an_export_that_fails_asks_again_with_the_cause(toy_workspace, tmp_path):
    async with running(toy_workspace) as user:
        await user.press("e", "enter")
        await user.type(str(tmp_path / "list.pdf"))
        await user.press("enter")
        assert "no format has this suffix" in user.words


async def test_a_row_is_copied_with_tabs_between_its_cells(toy_workspace):
    [row] = toy_workspace.rank(top=1, method="composed")
    async with running(toy_workspace) as user:
        await user.press("y")
        assert user.app.clipboard == f"{row.expression}\t{row.frequency}\t{row.score}"


async def test_a_corpus_is_built_from_inside_the_app_with_its_path_completed(
    toy_workspace, tmp_path
):
    (tmp_path / "Letters").mkdir()
    (tmp_path / "Letters" / "one.txt").write_text("Das Fest fiel ins Wasser.", encoding="utf-8")
    async with running(toy_workspace, size=(120, 35)) as user:
        await user.press("w", "enter")
        await user.type(f"{tmp_path}/let")
        await user.press("tab", "enter")
        await user.type("xx")
        await user.press("enter")
        assert "Unknown language" in user.screen
        await user.press("ctrl+u", "e", "n", "enter")
        assert "Letters · 5 words" in user.lines[0]
        assert user.app.session.workspace.corpus.notes[0] in user.words
        await user.press("w", "down", "down", "enter")
        assert user.app.session.workspace.path == toy_workspace.path


async def test_a_build_shows_its_progress_and_escape_cancels_it(tmp_path, monkeypatch):
    def endless(*_, progress, **__):
        while True:
            progress(Progress("tokenising", 0.25, 2.0, 8_000_000))
            threading.Event().wait(0.01)

    monkeypatch.setattr(create, "build", endless)
    async with Explorer(WorkspaceSource([tmp_path], tmp_path / "w")).run_test() as pilot:
        user = User(pilot)
        async with asyncio.timeout(30):
            while "tokenising · 1.00M words/s · 6 s left" not in user.screen:
                await pilot.pause(0.02)
        assert "25%" in user.screen
        await user.press("escape")
        assert "The build was cancelled" in user.words
        assert "Press w" in user.words


async def test_an_engine_error_is_a_message_and_the_next_answer_clears_it(
    toy_workspace, monkeypatch
):
    def refuse(*_, **__):
        raise ExplorerError("[b]The disk has gone.")

    async with running(toy_workspace) as user:
        with monkeypatch.context() as patch:
            patch.setattr(Lists, "ranked", refuse)
            await user.press("S")
            assert "[b]The disk has gone." in user.screen
        await user.press("S")
        assert "score▲" in user.screen


async def test_below_the_smallest_size_it_says_so_until_it_is_resized(toy_workspace):
    async with running(toy_workspace, size=(50, 12)) as user:
        assert "too small" in user.screen
        await user.pilot.resize_terminal(80, 24)
        await user.settle()
        assert "too small" not in user.screen
        assert "as a whole" in user.screen


async def test_ascii_mode_draws_every_tab_and_dialog_in_ascii(judged_workspace):
    async with running(judged_workspace, size=(120, 35), ascii=True) as user:
        tabs = [key for number in range(2, len(TABS) + 1) for key in (str(number), "?", "escape")]
        for key in ("v", "v", "c", "?", "escape", "f", "escape", ":", "escape", *tabs):
            await user.press(key)
            assert {sign for sign in user.screen if not sign.isascii()} == set(), key


async def test_the_palette_outlasts_a_window_of_any_width(toy_workspace):
    async with running(toy_workspace) as user:
        await user.press("colon")
        for width in (6, 5, 4, 1, 80):
            await user.pilot.resize_terminal(width, 24)
            await user.press("e", "backspace")
        await user.type("export")
        assert "Export" in user.screen
