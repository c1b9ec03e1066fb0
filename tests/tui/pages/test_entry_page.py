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
