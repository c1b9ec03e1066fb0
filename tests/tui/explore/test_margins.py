from tests.tui.driving import running


async def test_the_screen_names_the_language_and_the_signs_and_asks_for_both_labels(toy_workspace):
    async with running(toy_workspace) as user:
        assert " en · toy" in user.lines[0]
        assert " flagged*" in user.lines[-3]
        await user.press("i")
        assert "● idiomatic (your label)" in user.screen
        assert "label some ○ literal too" in user.lines[-2]
        await user.press("l")
        assert "label some ● idiomatic too" in user.lines[-2]
        await user.press("j", "i")
        assert "uncalibrated" in user.lines[-2]
        assert "calibrating takes 5 ● and 5 ○ labels" in user.lines[-2]


async def test_each_hint_goes_once_it_is_followed_and_stays_away(toy_workspace):
    async with running(toy_workspace, size=(200, 24)) as user:
        hints = {
            "↑↓ browse": ["down"],
            "←→ move the threshold": ["right"],
            "/ finds any": ["slash", "r", "escape"],
            "P ranks by": ["P"],
            "D lists those": ["D", "escape"],
        }
        for hint, keys in hints.items():
            assert hint in user.lines[1]
            await user.press(*keys)
            assert hint not in user.screen
        assert "/ search" in user.lines[1]
    async with running(toy_workspace) as user:
        assert "/ search" in user.lines[1]
        await user.press("2")
        assert user.lines[1].startswith(" Method: ")


async def test_a_search_without_hits_shows_the_typed_phrase_or_nothing(toy_workspace):
    async with running(toy_workspace) as user:
        selected = user.app.session.expression
        await user.type("/zebra")
        assert selected not in user.screen
        await user.type(" crossing")
        assert user.screen.count("zebra crossing") >= 2
        assert "Not in this corpus" in user.screen
        await user.press("escape")
        assert user.screen.count(selected) >= 2
