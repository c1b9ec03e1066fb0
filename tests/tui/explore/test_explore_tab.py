import re
from itertools import dropwhile
from pathlib import Path

from rich.cells import cell_len

from mwe_explorer.engine.datasets.demo import DEMO_EXAMPLE
from mwe_explorer.engine.ranking.filters import Filter
from tests.tui.driving import running

CASES = Path(__file__).parents[2] / "cases"


def from_the_header(user):
    return list(dropwhile(lambda line: not line.startswith(" expression"), user.lines))


def listed(user):
    """The list's rows, as far as their expressions."""
    header, *lines = from_the_header(user)
    rows = [line[1 : header.index("score") - 1].strip() for line in lines[:-3]]
    return [row for row in rows if row and not row.startswith("─")]


def selected(user):
    return next(line for line in from_the_header(user) if line.startswith("▸"))


async def find(user, text):
    await user.type(f"/{text}")
    await user.press("enter")


async def test_the_demo_opens_on_an_example_that_explains_itself(demo_copy, as_shipped):
    detail = demo_copy.show(DEMO_EXAMPLE, method="composed")
    async with running(demo_copy) as user:
        assert detail.headword in selected(user)
        assert listed(user)[0] == demo_copy.rank(names="hide", min_documents=3, top=1)[0].headword
        for text in ("suggests an idiom", "↑↓ browse"):
            assert text in user.screen
        assert user.screen.count("model-labelled") == 1
        assert user.line_with("│ score ").rstrip().endswith(" flagged")
        assert f"cosine {detail.score:.2f}" in user.screen
        assert ", ".join(each.word for each in detail.substitutes[:3]) in user.screen
        await user.press("P")
        line = user.line_with(f"│ {detail.neighbours[0].word}  ")
        assert detail.composed_neighbours[0].word in line
        assert f"{detail.neighbours[0].similarity:.2f}" in line
        assert "({:z.2f} to {:z.2f})".format(*detail.interval) in user.screen
        assert f"{detail.frequency} uses in {detail.documents} documents" in user.screen
        await user.press("P", "v")
        assert f"{detail.parts[0].word} {detail.parts[0].similarity:z.2f}" in user.screen


async def test_arrows_j_k_and_the_mouse_move_the_selection(toy_workspace):
    names = [row.expression for row in toy_workspace.rank(method="composed")]
    async with running(toy_workspace) as user:
        for key, index in (("down", 1), ("j", 2), ("k", 1), ("G", -1), ("home", 0)):
            await user.press(key)
            assert names[index] in selected(user)
            assert f"│ {names[index]} " in user.screen
        await user.click(names[3])
        assert user.app.session.expression == names[3]


async def test_the_list_sorts_by_key_and_by_a_click_on_its_header(toy_workspace):
    def first(sort, reverse=False):
        return toy_workspace.lists.ranked("composed", sort=sort, reverse=reverse)[0].expression

    async with running(toy_workspace, size=(120, 35)) as user:
        await user.press("S")
        assert listed(user)[0] == first("score", reverse=True)
        await user.press("s", "down", "enter")
        assert listed(user)[0] == first("expression")
        await user.click("uses")
        assert listed(user)[0] == first("frequency")
        assert "uses▼" in user.screen


async def test_filters_apply_as_they_are_changed_and_can_be_cleared(judged_workspace):
    async with running(judged_workspace) as user:
        everything = listed(user)
        await user.press("f", *["down"] * 6, "left", "enter")
        assert len(listed(user)) == len(
            judged_workspace.lists.ranked(where=Filter(gold="compositional"), method="composed")
        )
        assert "apple pie" in listed(user)
        assert "red tape" not in listed(user)
        await user.press("f", "x", "enter", "home")
        assert listed(user) == everything


async def test_a_flagged_filter_follows_the_threshold(toy_workspace):
    scores = [row.score for row in toy_workspace.rank(method="composed")]
    async with running(toy_workspace) as user:
        await user.press("f", *["down"] * 7, "right", "enter")
        for count in (2, 3):
            await user.type(f"t{(scores[count - 1] + scores[count]) / 2}")
            await user.press("enter")
            assert len(listed(user)) == count


async def test_typing_narrows_the_list_and_escape_restores_it_with_the_selection(toy_workspace):
    async with running(toy_workspace) as user:
        await find(user, "hot pot")
        assert all("hot pot" in name for name in listed(user))
        await user.press("escape")
        assert "hot potato" in selected(user)
        assert "/ search" in user.screen
        assert not all("hot pot" in name for name in listed(user))


async def test_an_expression_that_is_no_candidate_is_scored_and_pinned(toy_workspace):
    [row] = toy_workspace.score(["red * tape"], method="composed")
    async with running(toy_workspace) as user:
        await find(user, "red * tape")
        assert "red * tape" in selected(user)
        assert f"score {row.score:z.2f}" in user.screen
        assert f"{row.frequency} uses in" in user.screen


async def test_an_absent_expression_gets_its_reason_and_suggestions_to_pick(toy_workspace):
    async with running(toy_workspace, size=(120, 35)) as user:
        await find(user, "hot potatto")
        assert "The corpus lacks 'potatto'" in user.screen
        assert "the corpus has these" in user.screen
        await user.press("tab", "enter")
        assert user.app.session.expression == "hot potato"


async def test_what_is_no_expression_gets_a_message(toy_workspace):
    async with running(toy_workspace) as user:
        await find(user, "[/] *")
        assert user.app.query("Toast")
        assert user.app.session.expression != "[/] *"


async def test_the_views_cycle_through_the_map_and_the_variants(toy_workspace):
    detail = toy_workspace.show("red tape", method="composed")
    async with running(toy_workspace, size=(120, 35)) as user:
        await find(user, "red tape")
        await user.press("v")
        for label in ("◆ red tape", "◇ red + tape", "▴ red", f"• {detail.neighbours[0].word}"):
            assert label in user.screen
        await user.press("v")
        assert re.search(rf"│ red tape .* {detail.variants[0].count}\b", user.screen)
        await user.press("v")
        assert "as a whole" in user.screen


async def test_enter_on_a_use_shows_its_passage_and_source(toy_workspace):
    async with running(toy_workspace) as user:
        lines = toy_workspace.find(user.app.session.expression)
        await user.press("enter", "down", "enter")
        assert f"use 2 of {len(lines)}" in user.screen
        assert lines[1].source in user.screen


async def test_type_and_complexity_are_columns_and_filters(toy_workspace):
    listing = toy_workspace.lists.ranked(method="composed")
    compounds = toy_workspace.lists.ranked(where=Filter(type="compound"), method="composed")
    assert 0 < len(compounds) < len(listing)
    async with running(toy_workspace, size=(130, 30)) as user:
        await user.press("c")
        rows = toy_workspace.rank(method="composed", complexity=True, top=10)
        assert {row.idiomatic for row in rows} == {True, False}
        for row in rows:
            shown = "idiomatic" if row.idiomatic else f"{row.complexity:.2f}"
            assert f" {shown}" in user.line_with(f"{row.headword}  ")[40:]
        await user.press("f", *["down"] * 8, "right", "enter")
        assert f"{len(compounds)} of {len(listing)}" in user.screen
        assert " compound " in selected(user)


async def test_another_method_reorders_the_list_and_has_its_own_threshold(toy_workspace):
    async with running(toy_workspace) as user:
        await user.type("t0.33")
        await user.press("enter", "m", "end", "up", "enter", "home")
        assert listed(user)[0] == toy_workspace.rank(method="combined")[0].expression
        assert user.lines[-2].startswith(" combined ")
        assert "uncalibrated" in user.screen
        await user.press("m", "home", "enter")
        assert "0.33 your own" in user.screen


async def test_a_loaded_list_is_scored_with_reasons_and_kept(toy_workspace, tmp_path):
    (tmp_path / "mine.txt").write_text("red tape\nblue moon\n")
    async with running(toy_workspace, size=(120, 35)) as user:
        await user.type(f"o{tmp_path / 'mine.txt'}")
        await user.press("enter", "down")
        assert listed(user) == ["red tape", "blue moon"]
        assert "lacks 'moon'" in user.screen
        await user.press("escape")
        assert "apple pie" in listed(user)
    async with running(toy_workspace) as user:
        await user.press("L")
        assert listed(user) == ["red tape", "blue moon"]


async def test_a_tiny_corpus_shows_its_markup_as_typed_and_no_control_codes(built):
    workspace = built((CASES / "markup.txt").read_text(encoding="utf-8"))
    async with running(workspace, size=(200, 50)) as user:
        assert "No candidates" in user.screen
        await find(user, "red tape")
        assert "3 uses, needs 5" in user.screen
        assert "[sic]" in user.screen
        assert "\x1b" not in user.screen
        assert {cell_len(line) for line in user.lines} == {200}
        uses = [line.partition("│")[2] for line in user.lines[-30:] if "red tape" in line]
        assert len(uses) == 3
        starts = [
            {cell_len(line[: m.start()]) for m in re.finditer("red tape", line)} for line in uses
        ]
        assert set.intersection(*starts)
        await user.press("2")
        assert "too few words for scores" in user.words
