from pathlib import Path

from hypothesis import given
from hypothesis import strategies as st
from textual import events

from mwe_explorer.engine.reading.findings import Reading
from mwe_explorer.tui.read.page import Blocks, Page
from tests.tui.driving import running

MARKUP = Path(__file__).parents[2] / "cases" / "markup.txt"


async def paste(user, text):
    user.app.post_message(events.Paste(text))
    await user.settle()


async def test_a_pasted_text_is_listed_hardest_first_and_follows_new_lists(toy_workspace):
    async with running(toy_workspace) as user:
        await user.press("5")
        assert "Read a text" in user.screen
        await paste(user, "An apple pie, with fiscal imprudence.")
        assert "▸apple pie" in user.screen
        session = user.app.session
        session.edit(lambda: session.workspace._contents.store.add_to_list(["fiscal imprudence"]))
        await user.settle()
        header = user.lines.index(user.line_with("uses  here it is"))
        assert "fiscal imprudence" in user.lines[header + 1]
        assert "▸apple pie" in user.lines[header + 2]
        await user.press("f", "f")
        assert "· listed" in user.screen
        assert "▸fiscal imprudence" in user.screen
        assert "with fiscal imprudence." in user.screen  # no verdict's mark: it is no known idiom
        assert "would find it hard" in user.words
        assert "If it has an idiomatic sense" in user.words


async def test_an_idiom_leads_with_its_meaning_and_its_source_and_is_not_called_easy(toy_workspace):
    async with running(toy_workspace) as user:
        await user.press("5")
        await paste(user, "Olga Brandt chose to bite the bullet.")
        assert "■ idiomatic" in user.line_with("▸bite the bullet")
        assert "its words do not give its meaning." in user.screen
        assert "As an idiom: face something" in user.screen
        assert "(model-written)" in user.screen
        await user.press("e")
        assert "A glossary" in user.screen


async def test_markup_and_control_codes_stay_text_in_the_page_and_the_editor(toy_workspace):
    async with running(toy_workspace) as user:
        await user.press("5", "p")
        await paste(user, MARKUP.read_text(encoding="utf-8"))
        assert "␛[31m" in user.screen
        await user.press("escape")
        await paste(user, MARKUP.read_text(encoding="utf-8"))
        assert "He said [sic] that red tape■ [/] is [bold]everywhere." in user.screen
        assert "\x1b" not in user.screen
        assert "use 1 of 3" in user.screen


async def test_a_typed_text_can_be_reworded(toy_workspace):
    async with running(toy_workspace) as user:
        await user.press("5", "p")
        await user.type("red tape")
        await user.press("ctrl+s", "p")
        await user.type("soup bowl or ")
        await user.press("ctrl+s")
        assert "soup bowl or red tape■" in user.screen
        await user.press("f", "f", "f")
        assert "soup bowl" in user.screen.partition("here it is")[2]


async def test_n_and_a_click_choose_a_use_however_far_down_it_is(toy_workspace, tmp_path):
    filler = "Nothing to see here.\r\n" * 500
    (tmp_path / "a.txt").write_bytes(f"First red tape.\r\n{filler}Last red tape.".encode())
    async with running(toy_workspace) as user:
        await user.press("5", "o")
        await paste(user, str(tmp_path / "a.txt"))
        await user.press("enter", "n")
        assert "▸ Last red tape■." in user.screen
        await user.press("tab", "g")
        await user.click("tape■")
        assert "▸ First red tape■." in user.screen
        assert "use 1 of 2" in user.screen


async def test_a_long_text_opens_at_its_start_with_no_threshold_or_score(toy_workspace):
    async with running(toy_workspace) as user:
        await user.press("5")
        await paste(user, "Dear class.\n" + "Nothing to see.\n" * 50 + "They gave up.")
        assert "▸give up" in user.screen
        assert "Dear class." in user.screen
        assert "score" not in user.screen
        assert "threshold" not in user.screen


async def test_free_phrases_wait_behind_the_filter(toy_workspace):
    async with running(toy_workspace) as user:
        await user.press("5")
        await paste(user, "I met Olga Brandt at the train station.")
        assert "Nothing under “known or hard”" in user.screen
        await user.press("f", "f", "f")
        assert "▸train station" in user.screen


async def test_spanish_is_read_as_spanish_in_an_english_workspace(toy_workspace):
    async with running(toy_workspace) as user:
        await user.press("5")
        await paste(user, "Mi jefe siempre me toma el pelo cuando llego tarde al trabajo.")
        assert "Your text · Spanish" in user.screen
        assert "◧ unsure" in user.line_with("▸tomar el pelo")
        await user.press("enter")
        assert "The corpus is in another language" in user.screen


async def test_an_idiom_with_uses_of_both_kinds_shows_both(toy_workspace):
    async with running(toy_workspace) as user:
        await user.press("5")
        await paste(user, "Put the pasta in hot water.\n\nHe is in hot water with his boss.")
        assert "■ 1 □ 1" in user.line_with("▸in hot water")


async def test_an_empty_text_is_an_error_that_keeps_the_last_text(toy_workspace):
    async with running(toy_workspace) as user:
        await user.press("5")
        await paste(user, " ")
        assert "Your text is empty" in user.screen
        await paste(user, "Nothing known.")
        await paste(user, " ")
        assert "Nothing known." in user.screen
        assert "No known expression" in user.screen


async def test_another_language_is_highlighted_and_told_that_complexity_is_english(built):
    workspace = built("Ein Satz.", lang="de")
    workspace._contents.store.add_to_list(["ins Wasser fallen"])
    async with running(workspace) as user:
        await user.press("5")
        await paste(user, "Das Fest fiel gestern ins Wasser.")
        assert "German" in user.line_with("complexity is English only")
        assert "▸ins Wasser fallen" in user.screen


@given(st.lists(st.sampled_from(["word " * 12, "End.", "x" * 4100, " ", "\n", "\r\n", "\r"])))
def test_the_page_shows_every_word_once_and_in_order(pieces):
    text = "".join(pieces)
    page = Page(Reading(text, (), None, None, 0.2), Blocks.of(text), "all")
    shown = "".join(page.styled(block, None).plain for block in range(len(page.blocks)))
    assert shown.replace(" ", "") == "".join(text.split())
