import csv
import re
import shutil

from mwe_explorer.engine import Workspace
from mwe_explorer.engine.complexity.explanation import explain
from mwe_explorer.engine.complexity.mwe_types import type_named
from mwe_explorer.engine.complexity.result_tables import shipped_figures
from tests.tui.driving import running

LABELLED = """expression,complexity,type
apple pie,0.05,compound
red tape,0.9,compound
[/] soup bowl,0.3,compound
peter out,0.2,phrasal verb
"""


def figures(readers):
    return [row for row in shipped_figures().types if row.readers == readers]


def assert_charted(user, rows):
    assert rows
    for row, line in zip(rows, user.lines[6:], strict=False):
        name = type_named(row.type).short_name
        assert line[1:].removeprefix(name).split()[:2] == [f"{row.n:,}", f"{row.idiomatic:,}"]
        assert f"{row.paper_mean:.2f}  " in line


async def test_the_tab_opens_on_this_corpus_and_follows_the_subcorpus(dated_workspace, tmp_path):
    workspace = Workspace(shutil.copytree(dated_workspace.path, tmp_path / "copy"))
    whole, late = (workspace.complexity.types(where=where) for where in ((), "year=1999"))
    assert whole != late
    async with running(workspace) as user:
        await user.press("4")
        assert_charted(user, whole)
        assert f"{sum(row.n for row in whole)} expressions: 5+ uses" in user.screen
        user.app.session.set_subcorpus(("year=1999",))
        await user.settle()
        assert_charted(user, late)
        assert "year=1999" in user.lines[0]
        await user.press("W", "x")
        assert_charted(user, whole)


async def test_a_label_given_in_explore_moves_an_expression_to_the_idioms(toy_workspace):
    before = sum(row.idiomatic for row in toy_workspace.complexity.types())
    async with running(toy_workspace) as user:
        await user.press("4", "1", "slash")
        await user.type("soup bowl")
        await user.press("enter", "i", "4")
        after = toy_workspace.complexity.types()
        assert sum(row.idiomatic for row in after) == before + 1
        assert_charted(user, after)


async def test_the_papers_chart_orders_the_types_and_shows_their_figures_for_each_group(
    toy_workspace,
):
    async with running(toy_workspace) as user:
        await user.press("4", "v")
        for readers in ("all", "native", "non_native"):
            assert f"· {readers.replace('_', '-')} readers" in user.screen
            for row, line in zip(figures(readers), user.lines[5:18], strict=True):
                assert line[1:].startswith(type_named(row.type).short_name)
                assert f"{row.n:,}{'!' if row.few else ' '}" in line
                assert f"{row.prediction:.2f} {row.mae:.3f} {row.baseline_mae:.3f}" in line
            await user.press("r")


async def test_a_type_with_few_phrases_is_warned_of_in_words(toy_workspace):
    at, row = next((at, row) for at, row in enumerate(figures("all")) if row.few)
    async with running(toy_workspace) as user:
        await user.press("4", "v", "g", *"j" * at)
        assert f"Only {row.n} phrases" in user.words


async def test_the_idiomatic_phrasal_verbs_are_shown_as_a_floor(demo_copy):
    async with running(demo_copy) as user:
        await user.press("4")
        assert re.search(r"\d\+ ", user.line_with("phrasal verb  "))
        assert not re.search(r"\d\+ ", user.line_with("▸compound"))


async def test_enter_lists_a_types_idioms_then_the_hardest_and_escape_goes_back(toy_workspace):
    candidates = toy_workspace.lists.candidate_types()
    at, first = next((at, row) for at, row in enumerate(candidates.figures("all")) if row.idiomatic)
    members = candidates.members(first.type, "all")
    scores = [member.prediction for member in members[first.idiomatic :]]
    assert len(scores) > 2 and first.idiomatic
    assert scores == sorted(scores, reverse=True)
    async with running(toy_workspace, (120, 35)) as user:
        await user.press("4", *"j" * at, "enter", "g", "j")
        assert members[0].phrase.expression in user.lines[3]
        assert " idiomatic" in user.lines[3]
        assert f"─ {members[1].phrase.expression} ─" in user.screen
        assert user.app.session.expression == members[1].phrase.expression
        await user.press("escape")
        assert "readers" in user.line_with("hardest")


async def test_a_typed_expression_is_explained_and_one_without_words_is_refused(toy_workspace):
    said = explain("fiscal austerity")
    async with running(toy_workspace) as user:
        await user.press("4", "/", "!", "enter")
        assert "Type 1 to 12 words" in user.screen
        await user.press("backspace")
        await user.type("fiscal austerity")
        await user.press("enter")
        ends = f"{said.non_native_low:.2f} to {said.non_native_high:.2f}"
        assert f"{said.non_native:.2f} {ends}" in user.line_with("non-native readers")
        assert f"{said.likely_types[0].probability:.0%}" in user.screen
        assert f"{said.factors[0].effect:+.3f}" in user.line_with(said.factors[0].feature)


async def test_the_ablation_is_that_of_the_chosen_readers(toy_workspace):
    async with running(toy_workspace) as user:
        await user.press("4", "r")
        await user.press("a")
        by_key = user.screen
        await user.press("escape")
        await user.click("Ablation")
        assert user.screen == by_key
        for row in shipped_figures().ablation:
            if row.readers == "native":
                assert f"{row.mae:.4f}" in user.line_with(f"{row.without}  ")


async def test_a_labelled_file_is_charted_listed_worst_first_and_exported(toy_workspace, tmp_path):
    (tmp_path / "mine.csv").write_text(LABELLED)
    async with running(toy_workspace) as user:
        await user.press("4", "o")
        user.app.focused.value = str(tmp_path / "mine.csv")
        await user.press("enter")
        assert "3!" in user.line_with("▸compound")
        await user.press("enter")
        listed = [line[1:20].strip() for line in user.lines[3:6]]
        assert listed == ["red tape", "[/] soup bowl", "apple pie"]
        user.app.tab.exports()[0].write(tmp_path / "out.csv", False)
        await user.press("escape", "r")
        assert "no scores from native readers" in user.words
        await user.press("enter", "escape", "v")
        assert "MWE-CWI" in user.screen
    rows = list(csv.DictReader((tmp_path / "out.csv").read_text("utf-8-sig").splitlines()))
    assert (rows[0]["expression"], rows[0]["complexity"], len(rows)) == ("red tape", "0.9", 3)


async def test_another_language_has_the_chart_and_says_why_it_has_no_candidates(built):
    async with running(built("Ein Satz.", lang="de")) as user:
        await user.press("4")
        assert "English only" in user.lines[1]
        assert "The complexity model is English only" in user.words
        await user.press("v", "enter")
        assert "The complexity model is English only" in user.words


async def test_rows_that_the_model_was_trained_on_are_not_called_a_win(toy_workspace, shared):
    async with running(toy_workspace) as user:
        await user.press("4", "o")
        user.app.focused.value = str(shared / "data" / "published" / "mwe-cwi")
        await user.press("enter")
        user.app.clear_notifications()
        await user.settle()
        assert "its errors look too small" in user.words
        assert "below the baseline" not in user.words


async def test_the_papers_chart_opens_on_a_plain_sentence_before_any_error_figure(toy_workspace):
    async with running(toy_workspace) as user:
        await user.press("4", "v")
        assert user.words.index("share of readers who find a phrase hard") < user.words.index("MAE")


async def test_an_idiom_shows_its_signal_and_its_meaning_with_the_source(toy_workspace):
    async with running(toy_workspace) as user:
        await user.press("4", "slash")
        await user.type("bit the bullet")
        await user.press("enter")
        meaning = explain("bite the bullet").meaning
        assert f"Its words do not give its meaning: {meaning} · starter" in user.words
        assert "not MWE" not in user.words
        assert "native readers" not in user.screen
        await user.press("escape", "v")
        assert "bit the bullet: idiomatic" in user.line_with("its words do not give its meaning")
