import re

from tests.tui.driving import running


async def test_an_entry_is_written_undone_and_exported_by_keys(
    toy_workspace, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    toy_workspace.preferences.set("selection", "red tape")
    first, second = toy_workspace.entries.examples("red tape")[:2]
    async with running(toy_workspace) as user:
        await user.press("E", "x", "space", "space", "u", "h", "ctrl+u")
        await user.type("[/]tape")
        await user.press("enter")
        assert "1 picked" in user.screen and "[/]tape" in user.line_with("headword")
        assert first.text[:30] in user.line_with("✗")
        assert second.text[:30] in user.line_with("✓")
        await user.press("e", "enter", "ctrl+u")
        await user.type("e.md")
        await user.press("enter", "escape")
        assert any("[/]tape" in line[:34] for line in user.lines)
    [entry] = toy_workspace.entries
    assert [each.text for each in entry.examples] == [second.text]
    assert r"## \[/\]tape" in (tmp_path / "e.md").read_text()


async def test_a_headword_brings_its_own_examples_and_a_kind_is_chosen(toy_workspace):
    toy_workspace.preferences.set("selection", "red tape")
    async with running(toy_workspace) as user:
        await user.press("E", "h")
        await user.type(" was")
        await user.press("enter", "K", "home", "down", "enter")
        assert f"{len(toy_workspace.find('red tape was'))} uses" in user.line_with("headword")
        assert "simile" in user.line_with("Kind")
        await user.press("h")
        await user.type(" unheard")
        await user.press("enter")
        assert "has no use of 'red tape was unheard'" in user.screen
        await user.press("u", "u")
    [entry] = toy_workspace.entries
    assert entry.kind != "simile" and entry.headword == "red tape was"
    assert all(re.search("red tape (is|was)", each.text) for each in entry.examples)
