from tests.tui.driving import running


async def test_the_screen_names_the_language_and_the_signs_and_asks_for_both_labels(toy_workspace):
    async with running(toy_workspace) as user:
        assert " en · toy" in user.lines[0]
        assert "* flagged ● idiomatic ○ literal" in user.words
        await user.press("i")
        assert "label some ○ literal too" in user.lines[-2]
        await user.press("l")
        assert "label some ● idiomatic too" in user.lines[-2]
        await user.press("j", "i")
        assert "uncalibrated" in user.lines[-2]
        assert "calibrating takes 5 ● and 5 ○ labels" in user.lines[-2]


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
