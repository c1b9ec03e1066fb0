import pytest

from mwe_explorer.engine import Workspace
from tests.tui.driving import running


@pytest.fixture
def red_tape(toy_workspace):
    toy_workspace.preferences.set("selection", "red tape")
    toy_workspace.preferences.set("tab", "usage")
    return toy_workspace


def saved(workspace):
    return [use.label for use in Workspace(workspace.path)._contents.judge.labels.labelled()]


async def test_the_demo_shows_results_on_first_launch(demo_copy):
    async with running(demo_copy) as user:
        await user.press("3")
        assert "model-labelled" in user.line_with("on the ground  51 uses")
        assert "majority" in user.line_with("accuracy")
        assert "of 36 drawn at random" in user.screen
        assert "idiomatic vector" in user.line_with("literal vector")
        await user.press("v", "down", "enter")
        assert user.app.session.expression == "in the field"
        assert "in the field  111 uses" in user.screen


async def test_a_visit_to_explore_leaves_a_typed_form_its_uses(demo_copy):
    async with running(demo_copy) as user:
        await user.press("3", "slash")
        await user.type("on the ground")
        await user.press("enter", "1")
        assert user.app.session.expression == "on/upon the ground"
        await user.press("3")
        assert "on the ground  51 uses" in user.screen


async def test_without_labels_the_tab_says_what_it_shows_and_predicts_but_claims_no_accuracy(
    red_tape,
):
    async with running(red_tape) as user:
        assert "mean what their words say" in user.lines[1]
        assert "needs 10 more labels" in user.line_with("accuracy")
        assert "%" not in user.line_with("accuracy")
        assert "%" in user.line_with("▸   ")


async def test_each_key_is_saved_at_once_and_can_be_undone(red_tape):
    async with running(red_tape) as user:
        await user.press("i", "l", "n")
        assert saved(red_tape) == ["idiomatic", "literal"]
        assert "○ 1 literal ● 1 idiomatic · 1 skipped" in user.screen
        assert "predicted" in user.line_with("label  ")
        await user.press("u", "u")
        assert saved(red_tape) == ["idiomatic"]
        await user.press("u", "u")
        assert "nothing to undo" in user.screen


async def test_keys_typed_ahead_label_a_use_each_and_bring_the_accuracy(red_tape):
    async with running(red_tape) as user:
        for answer in ["idiomatic", "literal"] * 5:
            user.app.tab.action_answer(answer)
        await user.settle()
        assert len(saved(red_tape)) == 10
        assert "10-fold on all 10 labels" in user.line_with("accuracy")
        assert "(least certain)" in user.screen


async def test_any_use_can_be_picked_labelled_and_unlabelled(red_tape):
    first = red_tape.corpus.concordance("red tape").line(0)
    async with running(red_tape) as user:
        await user.press("s", "s", "g")
        assert first.source in user.line_with("Literal or idiomatic?")
        await user.press("l", "g")
        assert "○ literal" in user.lines[6]
        await user.press("x")
        assert saved(red_tape) == []
        assert "○ literal" not in user.lines[6]


async def test_an_expression_that_the_corpus_lacks_says_so_and_takes_no_label(red_tape):
    async with running(red_tape) as user:
        await user.press("slash")
        await user.type("blue moon")
        await user.press("enter", "i", "u", "s", "d", "y")
        assert "The corpus has no use of “blue moon”" in user.words
        assert saved(red_tape) == []


async def test_imported_passages_that_the_corpus_lacks_are_kept_and_told(red_tape, tmp_path):
    (tmp_path / "u.tsv").write_text("1\tred tape\tliteral\tShe tied it up in <b>red tape</b> .\n")
    async with running(red_tape) as user:
        await user.press("o")
        user.app.screen.field.value = str(tmp_path / "u.tsv")
        await user.press("enter")
        assert "1 not in the corpus, kept" in user.screen


async def test_a_read_only_workspace_says_that_labels_cannot_be_saved(red_tape, monkeypatch):
    monkeypatch.setattr("os.access", lambda *_, **__: False)
    async with running(Workspace(red_tape.path)) as user:
        await user.press("i")
        assert "labels cannot be saved" in user.words
        assert "● 0 idiomatic" in user.screen


@pytest.mark.parametrize("size", [(60, 18), (200, 50), (8, 4)])
async def test_a_corpus_without_vectors_shows_its_text_as_typed_at_any_size(built, size):
    workspace = built("Cut [/] the [sic] \x1b[31m red tape.\n\nMore red tape.")
    workspace.usage.learner("red tape").answer(0, "literal")
    async with running(workspace, size) as user:
        await user.press("3", "i", "s", "s", "g")
        assert sorted(saved(workspace)) == ["idiomatic", "literal"]
        assert ("[/] the [sic]" in user.screen) == (size != (8, 4))
        assert "\x1b" not in user.screen
