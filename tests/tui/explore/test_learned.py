from tests.tui.driving import running


async def test_a_new_workspace_opens_on_learned_with_the_cosine_one_key_away(
    toy_workspace, as_shipped
):
    async with running(toy_workspace) as user:
        assert "A low score suggests an idiom" in user.screen
        assert "│ cosine " in user.screen
        assert "as a whole" in user.screen
        assert "too rare in this small corpus" in user.screen
        await user.press("P")
        assert user.app.session.method == "composed"
        await user.press("P")
        assert user.app.session.method == "learned"


async def test_the_reasons_for_a_place_are_given_in_words(toy_workspace, as_shipped):
    async with running(toy_workspace) as user:
        await user.type("/red tape")
        await user.press("enter", "v")
        reason = toy_workspace.show("red tape").signals[0]
        assert f"{reason.effect:+.1f} {reason.finding[:25]}" in user.screen


async def test_a_search_for_a_word_takes_it_whole(built):
    text = "They shake hands {0}. Raymond Chandler wrote {0}. "
    workspace = built(
        "".join(map(text.format, ["oft", "well", "ill", "much", "last", "first", "late", "soon"]))
    )
    workspace._contents.store.add_to_list(["shake hands", "Raymond Chandler"])
    async with running(workspace) as user:
        await user.press("L")
        await user.type("/hand")
        assert "1 of your 2" in user.screen
        await user.type("ler")
        assert user.app.session.expression == "Raymond Chandler"


async def test_v_passes_over_the_views_that_need_a_vector(built):
    async with running(built("They went over and over it.", lang="en")) as user:
        await user.type("/over and over")
        await user.press("enter", "v")
        assert "as it is written" in user.screen
